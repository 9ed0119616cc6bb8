"""Laying a take out in time, before any pitch is drawn: a slot for each note or chord."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation.learnt.idiom import Stress, stresses_of
from bachbyte_desktop.generation.learnt.phrases import pitches_at
from bachbyte_desktop.generation.learnt.seating import Seating
from bachbyte_desktop.generation.plan import Plan
from bachbyte_desktop.generation.request import Request, Task
from bachbyte_desktop.generation.sketch import Flags, Ints
from bachbyte_desktop.generation.spans import (
    NO_SPANS,
    Spans,
    covers,
    merged,
    spans_of,
    within,
    without,
)
from bachbyte_desktop.score.notes import NO_NOTES, Notes, end_ticks, join
from bachbyte_desktop.score.piece import Score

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
    free = {
        voice: without(part.free, plan.rests.get(part.voice, NO_SPANS))
        for voice, part in parts.items()
    }
    lead = min(voice for voice, part in parts.items() if len(part.free))
    planned = plan.lines.get(parts[lead].voice, NO_NOTES)
    ends = np.array(sorted({*request.phrase_ends, *plan.phrase_ends}), np.int64).reshape(-1, 2)
    fixed = join(part.line for part in parts.values())

    room = merged(np.vstack(list(free.values())))
    settled = merged(np.vstack([spans_of(fixed), spans_of(planned), ends]))
    gaps = without(room, settled).tolist()
    around = parts[lead].line if request.task is Task.FILL else NO_NOTES
    onsets = partial(seating.idiom.rhythms.onsets, score)
    drawn = [tick for gap in gaps for tick in onsets(gap, around, temperature == 0, chance)]
    ticks = _with_returns(np.array(drawn, np.int64), plan)
    entries = [each[:, 0] for each in free.values()]
    syllables = np.array([tick for part in parts.values() for tick in part.syllables], np.int64)
    if len(syllables):  # words are handed on only to notes that start where the old ones did
        ticks = ticks[(ticks < syllables.min()) | (ticks > syllables.max())]
    held_until = within(ends, room)[:, 1]
    ticks = np.concatenate(
        [ticks, planned["start_tick"], ends[:, 0], held_until, syllables, *entries]
    )
    ticks = np.union1d(ticks[covers(room, ticks)], fixed["start_tick"])
    first, last = ticks.searchsorted([request.start_tick, request.end_tick])
    ticks = ticks if len(ticks) else np.array([request.start_tick])  # the plan may be all rests
    ticks = ticks[max(first - HEARD_BEFORE, 0) : last + _HEARD_AFTER]

    given = seating.given_at(ticks)
    writes, wished = np.zeros(given.shape, np.bool_), np.zeros_like(given)
    for voice, spans in free.items():
        writes[:, voice] = covers(spans, ticks) & (given[:, voice] == 0)
    wished[:, lead] = seating.moved_in(pitches_at(planned, ticks)) * writes[:, lead]
    end_tick = max(request.end_tick, int(end_ticks(fixed).max(initial=0)))
    stresses = _stresses(score, ticks, end_tick)
    rests = np.isin(ticks, ends[:, 0])
    closes = np.isin(ticks, plan.closes)
    if request.cadence and not plan.closes and len(ends):
        closes |= (ticks == ends[-1, 0]) & (ends[-1, 1] >= request.end_tick)
    stresses[rests | closes] = Stress.LAST
    company = np.array([seating.moved_in(pitches_at(line, ticks)) for line in others], np.int64)
    opens = openings(score, ticks, ends[:, 1], merged(np.vstack([room, spans_of(fixed)])))
    moves = plan.leanings.get(parts[0].voice, {}) if 0 in parts else {}
    leanings = {slot: moves[tick] for slot, tick in enumerate(ticks.tolist()) if tick in moves}
    company = company.reshape(-1, len(ticks)).T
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


def _stresses(score: Score, ticks: Ints, end_tick: int) -> Ints:
    bars = list(score.bars.between(int(ticks[0]), int(ticks[-1]) + 1))
    places = np.searchsorted([bar.start_tick for bar in bars], ticks, "right") - 1
    downbeats, beats = np.array([(bar.downbeat_tick, bar.beat_ticks) for bar in bars])[places].T
    return stresses_of(ticks - downbeats, np.diff(ticks, append=end_tick), beats)
