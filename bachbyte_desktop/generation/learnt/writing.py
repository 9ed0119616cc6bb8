"""Answering a request in a learnt style: plan the phrases, lay out a rhythm, and draw the notes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.development import develop
from bachbyte_desktop.generation.learnt.idiom import Idiom
from bachbyte_desktop.generation.learnt.knowledge import Knowledge
from bachbyte_desktop.generation.learnt.material import LINE, Material
from bachbyte_desktop.generation.learnt.phrases import LENGTH, QUARTER_TICKS
from bachbyte_desktop.generation.learnt.sampler import Drawn, sample, written_lines
from bachbyte_desktop.generation.learnt.seating import Seating
from bachbyte_desktop.generation.learnt.slots import Slots, lay_slots
from bachbyte_desktop.generation.markov.chain import HIGHEST_ORDER
from bachbyte_desktop.generation.phrasing import lay_out
from bachbyte_desktop.generation.plan import Plan
from bachbyte_desktop.generation.request import Request, Task
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.generation.styles import Draft
from bachbyte_desktop.progress import Progress
from bachbyte_desktop.score.notes import Notes, in_order, join
from bachbyte_desktop.score.piece import VOICE_NAMES

_SHORTEST_PHRASE_SHARE = 0.75  # of the style's usual phrase
_PLANS_TRIED, _UNFORCED_CHANCE, _SHORT_BARS = 3, 0.003, 32
_FEWEST_CONTEXT_USES = 1.2  # on average; below this a chain can only recite its phrases


def write_drafts(
    knowledge: Knowledge,
    request: Request,
    settings: Settings,
    chances: Sequence[Generator],
    progress: Progress,
) -> list[Draft]:
    seatings = list(_seatings(knowledge, request))
    notices = tuple(_notices(request, seatings, settings))
    if not seatings:
        raise BachByteError(notices[0])

    def report(rank: int, share_done: float) -> None:
        progress((rank + share_done) / len(chances))

    writer = _Writer(knowledge, request, settings, seatings)
    return [
        replace(writer.draft(chance, partial(report, rank)), notices=notices)
        for rank, chance in enumerate(chances)
    ]


@dataclass(frozen=True)
class _Writer:
    knowledge: Knowledge
    request: Request
    settings: Settings
    seatings: Sequence[Seating]

    def draft(self, chance: Generator, progress: Progress) -> Draft:
        """A quotation may not suit the style where it falls; then another plan is tried."""
        request = self.request
        bars = request.score.bars
        bar_count = bars.at(request.end_tick).number - bars.at(request.start_tick).number
        is_short = bar_count <= _SHORT_BARS
        attempts = []
        for _ in range(_PLANS_TRIED if request.task is Task.CONTINUE and is_short else 1):
            attempts.append(self._following(self._plan(chance), chance, progress))
            if attempts[-1][0] >= _UNFORCED_CHANCE:
                break
        return max(attempts, key=lambda attempt: attempt[0])[1]

    def _plan(self, chance: Generator) -> Plan:
        request = self.request
        if request.task is Task.CONTINUE:
            plan = develop(request, chance)
        elif request.task is Task.COMPOSE and not request.phrase_ends:
            plan = lay_out(request, chance)
        else:
            return Plan()
        return _phrased_like(self.knowledge.idiom(LINE), plan, request)

    def _following(self, plan: Plan, chance: Generator, progress: Progress) -> tuple[float, Draft]:
        """Return the least likely step of the leading part, and the draft."""
        request, settings = self.request, self.settings
        lines: dict[int, Notes] = {}
        drawings: list[Drawn] = []
        for seating in self.seatings:
            others = [
                in_order(join([part.line, lines.get(part.voice, part.line[:0])]))
                for part in request.parts
                if part not in seating.parts.values()
            ]
            slots = lay_slots(request, plan, seating, others, settings.temperature, chance)
            draw = partial(
                sample,
                seating,
                predictor=self.knowledge.predictor(seating, settings.model),
                rules=self.knowledge.material.rules,
                temperature=settings.temperature,
                chance=chance,
                progress=progress,
            )
            drawings.append(draw(slots))
            if plan.returns:
                returning = _with_opening_returning(slots, drawings[-1], plan, request.start_tick)
                drawings[-1] = draw(returning)
            lines |= written_lines(seating, slots, drawings[-1].chords, settings.smoothing)
        draft = Draft(lines, plan.all_phrase_ends(request), plan.fermatas, drawings[0].orders)
        return drawings[0].least_chance, draft


def _seatings(knowledge: Knowledge, request: Request) -> Iterator[Seating]:
    """Chords for as many parts as the style has voices, and a line for each of the rest."""
    together = knowledge.seat_together(request.parts, request.key)
    seated = list(together.parts.values()) if together else []
    if together and any(len(part.free) for part in seated):
        yield together
    for part in request.free_parts:
        if part not in seated and (request.task is not Task.HARMONIZE or len(part.line)):
            yield knowledge.seat_line(part, request.key)


def _notices(request: Request, seatings: Sequence[Seating], settings: Settings) -> Iterator[str]:
    written = {part.voice for seating in seatings for part in seating.parts.values()}
    if unwritten := [VOICE_NAMES[p.voice] for p in request.free_parts if p.voice not in written]:
        yield f"This style has fewer than four voices, so it left out: {', '.join(unwritten)}."
    elif len(seatings) > 1:
        yield "This style has fewer voices than the piece, so it wrote them one at a time."
    if seatings and (notice := too_small_notice(seatings[0].idiom, settings.model.order)):
        yield notice


def size_notices(material: Material) -> list[str]:
    """Name the orders for which a style is too small, the lowest first."""
    idiom = Idiom(material.phrases_in(LINE))
    notices = (too_small_notice(idiom, order) for order in range(1, HIGHEST_ORDER + 1))
    return [notice for notice in notices if notice]


def too_small_notice(idiom: Idiom, order: int) -> str | None:
    """Say so if the phrases are too few or too short for a chain of this order."""
    if not order:
        return None
    contexts = len(idiom.counts.contexts(order))
    if not contexts:
        return (
            f"This style is too small for order {order}: no phrase has more than {order} notes,"
            " so the chain backs off to a lower order."
        )
    if idiom.counts.total(order) < _FEWEST_CONTEXT_USES * contexts:
        return (
            f"This style is too small for order {order}: most contexts occur only once,"
            " so the chain either recites a phrase or backs off to a lower order."
        )
    return None


def _phrased_like(idiom: Idiom, plan: Plan, request: Request) -> Plan:
    """Fermatas belong to chorales, and so do phrases of two bars, unless the style's are."""
    if request.score.fermatas and plan.fermatas:
        return plan
    usual_ticks = np.median([phrase.rows[:, LENGTH].sum() for phrase in idiom.phrases])
    shortest = (
        _SHORTEST_PHRASE_SHARE * usual_ticks * request.score.ticks_per_quarter / QUARTER_TICKS
    )
    ends, since = [], request.start_tick
    for start_tick, end_tick in plan.phrase_ends:
        is_long = end_tick - start_tick > request.score.bars.at(start_tick).beat_ticks
        if start_tick in plan.closes or (is_long if plan.lines else end_tick - since >= shortest):
            ends.append((start_tick, end_tick))
            since = end_tick
    return replace(plan, phrase_ends=tuple(ends), fermatas=())


def _with_opening_returning(slots: Slots, drawn: Drawn, plan: Plan, first_tick: int) -> Slots:
    """Wish for the opening section as it was drawn, there and wherever it returns."""
    wished = slots.wished.copy()
    opening = (slots.ticks >= first_tick) & (slots.ticks < plan.opening_end_tick)
    for start_tick in (first_tick, *plan.returns):
        ticks = slots.ticks[opening] + start_tick - first_tick
        found = np.isin(ticks, slots.ticks)
        wished[slots.ticks.searchsorted(ticks[found])] = drawn.chords[opening][found]
    return replace(slots, wished=wished)
