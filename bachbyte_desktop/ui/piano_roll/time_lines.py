"""Which bar lines, beats and snap lines are far enough apart to be drawn."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.editor.snap import Snap
from bachbyte_desktop.editor.viewport import Viewport
from bachbyte_desktop.score.bars import Bar, Bars
from bachbyte_desktop.score.piece import Score

_CLOSEST_BAR_LINES = 36  # pixels, which leaves room for a number
_CLOSEST_LINES = 9


def numbered_bars(score: Score, view: Viewport) -> list[Bar]:
    """Return every bar in view, or when they are narrow every second, fourth or eighth."""
    return _numbered_bars(score.bars, view)


@lru_cache(1)  # the ruler and the grid both ask
def _numbered_bars(bars: Bars, view: Viewport) -> list[Bar]:
    first, last = (bars.at(tick).number for tick in (view.start_tick, view.end_tick))
    stride = 1
    while (last - first - 1) * _CLOSEST_BAR_LINES > stride * view.width:
        stride *= 2
    numbers = range(first - (first - 1) % stride, last + 1, stride)
    return [bars.numbered(number) for number in numbers if number > 0 or stride == 1]


def lines_within(bars: list[Bar], view: Viewport, snap: Snap | None = None) -> NDArray[np.float64]:
    """Return the x of each beat in the bars, or of each line of a snap."""
    ticks: list[float] = []
    if len(bars) < 2 or bars[0].end_tick == bars[1].start_tick:
        closest_ticks = _CLOSEST_LINES * view.ticks_per_quarter / view.quarter_width
        for bar in bars:
            step = float(snap.quarters) * view.ticks_per_quarter if snap else bar.beat_ticks
            if step >= closest_ticks:
                first = int((max(bar.start_tick, view.start_tick) - bar.downbeat_tick) // step) + 1
                count = -int((bar.downbeat_tick - min(bar.end_tick, view.end_tick)) // step)
                ticks += (bar.downbeat_tick + index * step for index in range(first, count))
    return view.x_of(np.array(ticks, np.float64))
