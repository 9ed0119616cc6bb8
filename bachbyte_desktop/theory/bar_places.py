"""Where many ticks lie in their bars."""

from typing import NamedTuple

import numpy as np

from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.beat_grids import Ticks


class BarPlaces(NamedTuple):
    bar_numbers: Ticks
    offset_ticks: Ticks  # from the downbeat
    beat_ticks: Ticks


def places_in_bars(score: Score, ticks: Ticks) -> BarPlaces:
    """Take at least one tick, in order."""
    bars = np.array(
        [
            (bar.start_tick, bar.number, bar.downbeat_tick, bar.beat_ticks)
            for bar in score.bars.between(int(ticks[0]), int(ticks[-1]) + 1)
        ]
    )
    _, numbers, downbeats, beats = bars[bars[:, 0].searchsorted(ticks, "right") - 1].T
    return BarPlaces(numbers, ticks - downbeats, beats)
