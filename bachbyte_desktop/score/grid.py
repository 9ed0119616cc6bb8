"""The lines that notes snap to. They start afresh in each bar, from its first beat."""

from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bachbyte_desktop.score.piece import Score

Ticks = NDArray[np.int64]


class Grid:
    def __init__(self, score: Score, step_quarters: Fraction) -> None:
        """A step longer than the bar leaves only bar lines, and one of zero leaves every tick."""
        quarter = score.ticks_per_quarter
        self._step_ticks = max(step_quarters * quarter, Fraction(1))
        self._section_starts = np.array([change.tick for change in score.meters])
        self._section_ends = np.r_[self._section_starts[1:], np.iinfo(np.int64).max]
        self._bar_ticks = np.array([change.meter.bar_ticks(quarter) for change in score.meters])
        first_bars = np.array([change.first_bar_ticks for change in score.meters])
        self._second_bars = self._section_starts + np.where(first_bars, first_bars, self._bar_ticks)

    def around(self, ticks: ArrayLike) -> tuple[Ticks, Ticks]:
        """Return the last line at or before each tick, and the first one after it."""
        ticks = np.maximum(np.asarray(ticks, np.int64), 0)
        section = np.searchsorted(self._section_starts, ticks, side="right") - 1
        start, second_bar = self._section_starts[section], self._second_bars[section]
        bar_ticks = self._bar_ticks[section]
        bar_end = second_bar + np.maximum((ticks - second_bar) // bar_ticks + 1, 0) * bar_ticks
        downbeat = bar_end - bar_ticks
        downbeat = np.where(ticks < second_bar, np.minimum(downbeat, start), downbeat)
        # A triplet may fall between ticks, and rounding the step would drift off the beats.
        span, parts = self._step_ticks.as_integer_ratio()
        steps = ((ticks - downbeat + 1) * parts - 1) // span
        line, next_line = (downbeat + count * span // parts for count in (steps, steps + 1))
        last = np.minimum(bar_end, self._section_ends[section])
        return np.maximum(line, start), np.minimum(next_line, last)

    def nearest(self, ticks: ArrayLike) -> Ticks:
        before, after = self.around(ticks)
        return np.where(2 * np.asarray(ticks) < before + after, before, after)

    def floor(self, tick: float) -> int:
        return int(self.around(tick)[0])

    def after(self, tick: float) -> int:
        return int(self.around(tick)[1])

    def before(self, tick: int) -> int:
        return self.floor(tick - 1)
