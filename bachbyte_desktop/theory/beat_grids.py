"""Which subdivision of each beat best explains where its notes start."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.meter import Meter
from bachbyte_desktop.score.piece import Score

Ticks = NDArray[np.int64]
Flags = NDArray[np.bool_]

# Programs that cannot divide a beat exactly are out by up to this share of it.
_ROUNDING_BEATS = 1 / 300
# What choosing each subdivision costs, in beats of timing error. Players never get the last ones.
_GRIDS = np.array([1, 2, 4, 3, 6, 8, 5, 7, 12, 16, 9, 10])
_NEVER = [np.inf] * 6
_SIMPLE_COSTS = [0, 0.03, 0.09, 0.125, 0.3, 0.36, *_NEVER]
_COMPOUND_COSTS = [0, 0.1, 0.3, 0.03, 0.09, np.inf, np.inf, np.inf, 0.3, *_NEVER[:3]]
_COLLISION_COST = 0.2  # of two successive notes that land on one point
_CHORD_SPREAD_BEATS = 1 / 12


@dataclass(frozen=True)
class Places:
    """Ticks as places in their beats, which are quarter notes wherever the metre allows."""

    ticks: Ticks
    beat_start: Ticks
    beat_ticks: Ticks
    is_compound: Flags

    @classmethod
    def of(cls, score: Score, ticks: Ticks) -> "Places":
        sections = [
            (each.tick, each.first_bar_ticks, _beat_ticks(each.meter, score.ticks_per_quarter))
            for each in score.meters
        ]
        first_ticks, first_bar_ticks, beat_ticks = np.array(sections, np.int64).T
        section = np.searchsorted(first_ticks, ticks, "right") - 1
        beat_ticks = beat_ticks[section]
        into_beat = (ticks - (first_ticks + first_bar_ticks)[section]) % beat_ticks
        is_compound = (beat_ticks * 16 % (3 * score.ticks_per_quarter) == 0) & (beat_ticks > 2)
        return cls(ticks, ticks - into_beat, beat_ticks, is_compound)

    @property
    def share(self) -> NDArray[np.float64]:
        return (self.ticks - self.beat_start) / self.beat_ticks

    def snapped(self, grid: Ticks | int) -> Ticks:
        return self._at(np.rint(self.share * grid), grid)

    def after(self, grid: Ticks | int) -> Ticks:
        """Return the next point of the grid, which is never the tick itself."""
        return self._at(np.floor((self.share + 0.5 / self.beat_ticks) * grid) + 1, grid)

    def lie_on(self, grid: Ticks | int) -> Flags:
        errors: Ticks = np.abs(self.snapped(grid) - self.ticks)
        return errors <= self.beat_ticks * _ROUNDING_BEATS

    def are_plain(self) -> Flags:
        """Mark the ticks that fall on a sixteenth note or a triplet eighth."""
        return self.lie_on(np.where(self.is_compound, 6, 4)) | self.lie_on(3)

    def _at(self, steps: NDArray[np.float64], grid: Ticks | int) -> Ticks:
        return self.beat_start + np.rint(steps * self.beat_ticks / grid).astype(np.int64)


def choose_grids(starts: Places, end_ticks: Ticks) -> Ticks:
    """Return the subdivision of each note's beat. The starts are one track's, in order."""
    is_first = np.r_[True, np.diff(starts.beat_start) != 0]
    firsts, beat = np.flatnonzero(is_first), np.cumsum(is_first) - 1
    steps = starts.share[:, None] * _GRIDS  # (note, grid)
    errors = np.abs(steps - np.rint(steps)) / _GRIDS

    # A chord counts once, however many notes it has.
    gaps = np.diff(starts.ticks) / starts.beat_ticks[1:]
    follows = (gaps > _CHORD_SPREAD_BEATS) | (end_ticks[:-1] <= starts.ticks[1:])
    chord = np.cumsum(np.r_[True, follows]) - 1
    costs = errors / np.bincount(chord)[chord, None]
    collides = (np.diff(np.rint(steps), axis=0) == 0) & (follows & ~is_first[1:])[:, None]
    costs[1:] += _COLLISION_COST * collides
    totals = np.add.reduceat(costs, firsts)  # (beat, grid)
    totals += np.where(starts.is_compound[firsts, None], _COMPOUND_COSTS, _SIMPLE_COSTS)

    # A player hits a fine grid exactly only by chance, and never three times in a beat.
    fits = np.maximum.reduceat(errors, firsts) <= _ROUNDING_BEATS
    inner_starts = np.add.reduceat(np.r_[True, gaps > 0] & (starts.share > 0), firsts)
    is_written = fits.any(axis=1)
    if starts.are_plain().mean() < 0.5 and not is_written.all():
        is_written &= inner_starts >= 3
    coarsest = np.where(fits, _GRIDS, _GRIDS.max()).min(axis=1)
    grids: Ticks = np.where(is_written, coarsest, _GRIDS[totals.argmin(axis=1)])[beat]
    return grids


def _beat_ticks(meter: Meter, ticks_per_quarter: int) -> int:
    if meter.denominator <= 4:
        return ticks_per_quarter
    if meter.is_compound or meter.numerator * 4 % meter.denominator:
        return meter.beat_ticks(ticks_per_quarter)
    return ticks_per_quarter
