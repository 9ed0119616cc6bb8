"""When each tick sounds, given the tempos and the fermatas."""

from bisect import bisect_right
from itertools import pairwise

from bachbyte_desktop.score.fermatas import fermata_spans
from bachbyte_desktop.score.piece import Score

FERMATA_STRETCH = 2


class Timing:
    def __init__(self, score: Score) -> None:
        edges = [tick for span in fermata_spans(score) for tick in span]
        tempos = {each.tick: each.microseconds_per_quarter for each in score.tempos}
        self._ticks = sorted({*tempos, *edges})
        self._ms_per_tick = []
        microseconds = 0
        for tick in self._ticks:
            microseconds = max(tempos.get(tick, microseconds), 1)
            stretch = FERMATA_STRETCH if bisect_right(edges, tick) % 2 else 1
            self._ms_per_tick.append(stretch * microseconds / 1000 / score.ticks_per_quarter)
        self._ms = [0.0]
        for (start, end), pace in zip(pairwise(self._ticks), self._ms_per_tick, strict=False):
            self._ms.append(self._ms[-1] + (end - start) * pace)

    def ms_at(self, tick: float) -> float:
        index = max(bisect_right(self._ticks, tick) - 1, 0)
        return self._ms[index] + (tick - self._ticks[index]) * self._ms_per_tick[index]

    def tick_at(self, ms: float) -> float:
        index = max(bisect_right(self._ms, ms) - 1, 0)
        return self._ticks[index] + (ms - self._ms[index]) / self._ms_per_tick[index]
