"""The sections laid end to end: where each lies, and where on them a tick or a note head is."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from bachbyte_desktop.ui.score_view.picture import Picture
from bachbyte_desktop.ui.score_view.pictures import Pictures

_MARGIN = 8
_GUESSED_WIDTH = 3000
_REACH_SPACES = 1.4  # how far from a head a click may be


class Strip:
    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        self._widths: list[int] = []
        self._lefts = [_MARGIN]
        self.measure()

    @property
    def width(self) -> int:
        return self._lefts[-1] + _MARGIN

    def measure(self) -> None:
        """Take in new pictures. A section that was never drawn has a guessed width."""
        count = len(self._pictures.subject.sections)
        known = (self._widths + [_GUESSED_WIDTH] * count)[:count]
        self._widths = [
            picture.width if (picture := self._pictures.get(index)) else width
            for index, width in enumerate(known)
        ]
        self._lefts = list(accumulate(self._widths, initial=_MARGIN))

    def left_of(self, index: int) -> int:
        return self._lefts[min(index, len(self._widths))]

    def index_at(self, x: float) -> int:
        return min(max(bisect_right(self._lefts, x) - 1, 0), len(self._widths) - 1)

    def between(self, left: float, right: float) -> range:
        return range(self.index_at(left), self.index_at(right) + 1)

    def drawn_between(self, left: float, right: float) -> Iterator[tuple[int, Picture]]:
        for index in self.between(left, right):
            if picture := self._pictures.get(index):
                yield index, picture

    def x_of(self, tick: int) -> float:
        sections = self._pictures.subject.sections
        index = sections.index_at(tick)
        start_tick, end_tick = sections.ticks_of(index)
        if picture := self._pictures.get(index):
            return self._lefts[index] + float(
                np.interp(tick - start_tick, picture.ticks, picture.xs)
            )
        share = min((tick - start_tick) / (end_tick - start_tick), 1)
        return self._lefts[index] + share * self._widths[index]

    def tick_near(self, x: float) -> int | None:
        """Return the start of the nearest note or bar."""
        for index, picture in self.drawn_between(x, x):
            nearest = abs(picture.xs - (x - self._lefts[index])).argmin()
            return self._pictures.subject.sections.ticks_of(index)[0] + int(picture.ticks[nearest])
        return None

    def notes_at(self, x: float, y: float) -> list[int]:
        """Return the id of the nearest head, or the ids of those that share it in unison."""
        for index, picture in self.drawn_between(x, x):
            heads = picture.heads
            distances = np.hypot(heads["x"] + self._lefts[index] - x, heads["y"] - y)
            nearest = distances.min(initial=_REACH_SPACES * picture.staff_space)
            return list(heads["id"][distances <= nearest + 0.01].tolist())
        return []
