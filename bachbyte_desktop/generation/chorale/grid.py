"""Laying a model's steps over real time, so that any metre and rhythm looks like a chorale's.

A compound beat becomes a strong and a weak beat, of two eighths and of one, as a jig is a swung
march. The notes of a triplet take over steps of their beat, and the rest of them last no time.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from bachbyte_desktop.generation.sketch import STEPS_PER_BEAT, Beat, Flags, Ints
from bachbyte_desktop.score.bars import Bar
from bachbyte_desktop.score.piece import Score

_PLACES = np.arange(STEPS_PER_BEAT)
_OFF_BEAT = 2
_LEEWAY_TICKS = 1  # for resolutions that a beat does not divide


@dataclass(frozen=True)
class Grid:
    ticks: Ints  # where each step starts, and then where the last one ends
    beats: Ints  # (step): the Beat that it lies in
    open: Flags  # (step): whether a voice that is free to choose its rhythm may move there

    def __len__(self) -> int:
        return len(self.beats)

    @property
    def middles(self) -> Ints:
        """The tick that speaks for each step. One that lasts no time goes with the step before."""
        return (self.ticks[:-1] + self.ticks[1:] - 1) // 2

    def steps_at(self, ticks: Ints) -> Ints:
        """Return the step in which each tick falls, or the number of steps for one past the end."""
        return (self.ticks.searchsorted(ticks + _LEEWAY_TICKS, "right") - 1).clip(0)

    def bent_to(self, onsets: Ints) -> "Grid":
        """Move steps onto those onsets that fall between them."""
        onsets = np.unique(onsets[(onsets > self.ticks[0]) & (onsets < self.ticks[-1])])
        steps = self.steps_at(onsets)
        beats = steps // STEPS_PER_BEAT
        irregular = np.unique(beats[abs(self.ticks[steps] - onsets) > _LEEWAY_TICKS])
        if not len(irregular):
            return self
        ticks, is_open = self.ticks.copy(), self.open.copy()
        for beat in irregular.tolist():
            first = beat * STEPS_PER_BEAT
            start, end = self.ticks[first], self.ticks[first + STEPS_PER_BEAT]
            inner = onsets[(beats == beat) & (onsets > start + _LEEWAY_TICKS)]
            placed = _placed(inner.tolist(), start, end)
            for place in reversed(range(1, STEPS_PER_BEAT)):
                ticks[first + place] = placed.get(place, ticks[first + place + 1])
                is_open[first + place] &= list(placed) == [place]
        is_eighth = (steps % STEPS_PER_BEAT == _OFF_BEAT) & ~np.isin(beats, irregular)
        if not is_eighth.any():
            # Music in triplets throughout should not be accompanied in plain eighths.
            is_plain = ~np.isin(np.arange(len(self)) // STEPS_PER_BEAT, irregular)
            is_open &= ~is_plain | (np.arange(len(self)) % STEPS_PER_BEAT == 0)
        return Grid(ticks, self.beats, is_open)


def lay_grid(score: Score, start_tick: int, end_tick: int, quarters_per_beat: int = 1) -> Grid:
    """Return even steps for the whole beats that cover a stretch."""
    cells = [
        cell
        for bar in score.bars.between(start_tick, end_tick)
        for cell in _beats_of(bar, score.ticks_per_quarter * quarters_per_beat)
        if cell[1] > start_tick and cell[0] < end_tick
    ]
    starts, ends, beats, is_whole = np.array(cells).T
    ticks = starts[:, None] + (ends - starts)[:, None] * _PLACES // STEPS_PER_BEAT
    is_open = (is_whole[:, None] > 0) | (_PLACES == 0)
    return Grid(np.append(ticks, ends[-1]), beats.repeat(STEPS_PER_BEAT), is_open.ravel())


def _beats_of(bar: Bar, beat_ticks: int) -> list[tuple[int, int, Beat, bool]]:
    """Return the model's beats in a bar: start, end, kind, and whether it is a whole one."""
    bar_ticks = bar.beat_ticks * bar.meter.beats
    if bar.meter.is_compound and bar.meter.denominator >= 8:
        whole_ticks = bar.beat_ticks * 2 // 3
        pulses = range(0, bar_ticks, bar.beat_ticks)
        offsets = [pulse + part for pulse in pulses for part in (0, whole_ticks)]
        kinds = _kinds([2] * bar.meter.beats)
    else:
        whole_ticks = min(beat_ticks, bar_ticks)
        offsets = list(range(0, bar_ticks, whole_ticks))
        count = len(offsets)
        threes = count // 3 if bar.meter.numerator % 3 == 0 and count % 3 == 0 else count % 2
        kinds = (
            _kinds([3] * threes + [2] * ((count - 3 * threes) // 2)) if count > 1 else [Beat.DOWN]
        )
    # A cadenza goes round the bar's pattern again.
    rounds = range(bar.downbeat_tick, bar.end_tick, bar_ticks)
    starts = [downbeat + offset for downbeat in rounds for offset in offsets]
    cells = []
    for start, end, kind in zip(
        starts, [*starts[1:], bar.end_tick], kinds * len(rounds), strict=True
    ):
        end = min(end, bar.end_tick)
        if end > max(start, bar.start_tick):
            # Only the piece's first beat may begin before its bar does.
            start = max(start, bar.start_tick) if bar.start_tick else start
            cells.append((start, end, kind, end - start == whole_ticks))
    return cells


def _kinds(groups: list[int]) -> list[Beat]:
    kinds = []
    for rank, size in enumerate(groups):
        if size == 3:
            kinds += [Beat.FIRST_OF_THREE, Beat.SECOND_OF_THREE, Beat.THIRD_OF_THREE]
        else:
            is_last = rank == len(groups) - 1
            kinds.append(Beat.MIDDLE if rank else Beat.DOWN)
            kinds.append(Beat.BEFORE_DOWN if is_last else Beat.BEFORE_MIDDLE)
    return kinds


def _placed(onsets: list[int], start_tick: int, end_tick: int) -> dict[int, int]:
    """Give a beat's inner onsets the nearest steps, the half beat first. Three at most fit."""
    onsets = onsets[:: -(-len(onsets) // (STEPS_PER_BEAT - 1))]

    def misfit(places: tuple[int, ...]) -> float:
        shares = ((tick - start_tick) / (end_tick - start_tick) for tick in onsets)
        distance = sum(
            abs(share - at / STEPS_PER_BEAT) for share, at in zip(shares, places, strict=True)
        )
        return distance - 0.2 * (_OFF_BEAT in places) + 0.2 * (1 in places)

    best = min(combinations(range(1, STEPS_PER_BEAT), len(onsets)), key=misfit)
    return dict(zip(best, onsets, strict=True))
