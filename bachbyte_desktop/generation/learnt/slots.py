"""Laying a take out in time, before any pitch is drawn: a slot for each note or chord."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation.learnt.idiom import Stress, stresses_of
from bachbyte_desktop.generation.learnt.phrases import pitches_at
from bachbyte_desktop.generation.learnt.seating import Seating
from bachbyte_desktop.generation.plan import Plan
from bachbyte_desktop.generation.request import Part, Request, Task
from bachbyte_desktop.generation.sketch import Flags, Ints
from bachbyte_desktop.generation.spans import Spans, covers, merged, spans_of, within, without
from bachbyte_desktop.score.notes import NO_NOTES, Notes, end_ticks, join
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.bar_places import places_in_bars

HEARD_BEFORE = 16  # slots; neither a chain nor so small a network remembers more
_HEARD_AFTER = 2


@dataclass(frozen=True, eq=False)
class Slots:
    ticks: Ints
    free: dict[int, Spans]  # by the idiom's voice
    writes: Flags  # (slot, voice)
    given: Ints  # (slot, voice): the idiom's pitches, or 0
    wished: Ints  # (slot, voice): where the plan quotes a pitch
    leanings: dict[int, int]  # by slot: the semitones by which the phrase moved at that point
    company: Ints  # (slot, other part): what sounds beside the seated parts
    stresses: Ints
    closes: Flags  # the phrase ends that come home to the tonic
    opens: Flags

    def __len__(self) -> int:
        return len(self.ticks)


def lay_slots(
    request: Request,
    plan: Plan,
    seating: Seating,
    others: Sequence[Notes],
    temperature: float,
    chance: Generator,
) -> Slots:
    score, parts = request.score, seating.parts
    free = {voice: plan.room_for(part) for voice, part in parts.items()}
    lead = min(voice for voice, part in parts.items() if len(part.free))
    planned = plan.lines.get(parts[lead].voice, NO_NOTES)
    ends = np.array(plan.all_phrase_ends(request), np.int64).reshape(-1, 2)
    fixed = join(part.line for part in parts.values())
    room = merged(np.vstack(list(free.values())))

    # The style's own rhythm fills whatever time the fixed notes and the plan leave open.
    gaps = without(room, merged(np.vstack([spans_of(fixed), spans_of(planned), ends]))).tolist()
    around = parts[lead].line if request.task is Task.FILL else NO_NOTES
    onsets = partial(seating.idiom.rhythms.onsets, score)
    drawn = [tick for gap in gaps for tick in onsets(gap, around, temperature == 0, chance)]
    ticks = _on_syllables(_with_returns(np.array(drawn, np.int64), plan), parts.values())
    entries = [each[:, 0] for each in free.values()]
    held_until = within(ends, room)[:, 1]
    ticks = np.concatenate([ticks, planned["start_tick"], ends[:, 0], held_until, *entries])
    ticks = _in_earshot(np.union1d(ticks[covers(room, ticks)], fixed["start_tick"]), request)

    given = seating.given_at(ticks)
    writes, wished = np.zeros(given.shape, np.bool_), np.zeros_like(given)
    for voice, spans in free.items():
        writes[:, voice] = covers(spans, ticks) & (given[:, voice] == 0)
    wished[:, lead] = seating.moved_in(pitches_at(planned, ticks)) * writes[:, lead]
    closes = _closes(request, plan, ticks, ends)
    stresses = _stresses(score, ticks, int(end_ticks(fixed).max(initial=request.end_tick)))
    stresses[np.isin(ticks, ends[:, 0]) | closes] = Stress.LAST
    opens = openings(score, ticks, ends[:, 1], merged(np.vstack([room, spans_of(fixed)])))
    leanings, company = _leanings(plan, seating, ticks), _company(others, seating, ticks)
    return Slots(ticks, free, writes, given, wished, leanings, company, stresses, closes, opens)


def openings(score: Score, ticks: Ints, phrase_end_ticks: Ints, sound: Spans) -> Flags:
    """Mark the slots that start a phrase: the first, and those after an ending or a bar's rest."""
    opens = np.zeros(len(ticks) + 1, np.bool_)
    bar_ticks = score.bars.at(int(ticks[0])).meter.bar_ticks(score.ticks_per_quarter)
    after_rests = sound[1:, 0][sound[1:, 0] - sound[:-1, 1] >= bar_ticks]
    opens[ticks.searchsorted([ticks[0], *phrase_end_ticks, *after_rests])] = True
    return opens[:-1]


def _with_returns(ticks: Ints, plan: Plan) -> Ints:
    """Give the returns of the opening section its rhythm."""
    opening = ticks[ticks < plan.opening_end_tick]
    for start_tick in plan.returns if len(opening) else ():
        delay = start_tick - opening[0]
        others = (ticks < start_tick) | (ticks >= plan.opening_end_tick + delay)
        ticks = np.append(ticks[others], opening + delay)
    return ticks


def _on_syllables(ticks: Ints, parts: Iterable[Part]) -> Ints:
    """Words are handed on only to notes that start where the old ones did."""
    syllables = [tick for part in parts for tick in part.syllables]
    if not syllables:
        return ticks
    return np.append(ticks[(ticks < min(syllables)) | (ticks > max(syllables))], syllables)


def _in_earshot(ticks: Ints, request: Request) -> Ints:
    """Keep the stretch's own slots, and as many on each side as a model can use."""
    if not len(ticks):  # the plan may be all rests
        return np.array([request.start_tick])
    first, last = ticks.searchsorted([request.start_tick, request.end_tick])
    return ticks[max(first - HEARD_BEFORE, 0) : last + _HEARD_AFTER]


def _closes(request: Request, plan: Plan, ticks: Ints, phrase_ends: Ints) -> Flags:
    closes = np.isin(ticks, plan.closes)
    if request.cadence and not plan.closes and len(phrase_ends):
        start_tick, end_tick = phrase_ends[-1]
        closes |= (ticks == start_tick) & (end_tick >= request.end_tick)
    return closes


def _stresses(score: Score, ticks: Ints, end_tick: int) -> Ints:
    places = places_in_bars(score, ticks)
    return stresses_of(places.offset_ticks, np.diff(ticks, append=end_tick), places.beat_ticks)


def _leanings(plan: Plan, seating: Seating, ticks: Ints) -> dict[int, int]:
    tune = seating.parts.get(0)
    moves = plan.leanings.get(tune.voice, {}) if tune else {}
    return {slot: moves[tick] for slot, tick in enumerate(ticks.tolist()) if tick in moves}


def _company(others: Sequence[Notes], seating: Seating, ticks: Ints) -> Ints:
    pitches = [seating.moved_in(pitches_at(line, ticks)) for line in others]
    return np.array(pitches, np.int64).reshape(-1, len(ticks)).T
