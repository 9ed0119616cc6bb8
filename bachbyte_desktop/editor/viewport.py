"""Which stretch of time and pitch the roll shows, and where on screen each lies.

Painting and clicking both go through here, so that they cannot disagree.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, floor
from typing import Any, TypeVar

from numpy.typing import NDArray

from bachbyte_desktop.score.notes import HIGHEST_PITCH
from bachbyte_desktop.score.piece import DEFAULT_TICKS_PER_QUARTER

_Numbers = TypeVar("_Numbers", float, NDArray[Any])
ROWS = HIGHEST_PITCH + 1
_QUARTER_WIDTHS = (0.005, 1200.0)
_ROW_HEIGHTS = (3.0, 40.0)
# Fitting stops here, so that a few notes do not fill the window.
_FITTED_QUARTER_WIDTH, _FITTED_ROW_HEIGHT = 56.0, 18.0
_FIT_MARGIN_ROWS = 2
_SLIVER = 1e-3  # a row that only touches the edge is not in sight


@dataclass(frozen=True)
class Viewport:
    """Sizes are in Qt's logical pixels, from the top left corner of the notes' area."""

    width: int = 1
    height: int = 1
    ticks_per_quarter: int = DEFAULT_TICKS_PER_QUARTER
    quarter_width: float = _FITTED_QUARTER_WIDTH
    row_height: float = 14.0
    scroll_x: float = 0.0
    scroll_y: float = 0.0

    def x_of(self, tick: _Numbers) -> _Numbers:
        x: _Numbers = tick * (self.quarter_width / self.ticks_per_quarter) - self.scroll_x
        return x

    def y_of(self, pitch: _Numbers) -> _Numbers:
        """Return the top of a pitch's row."""
        y: _Numbers = (HIGHEST_PITCH - pitch) * self.row_height - self.scroll_y
        return y

    def quarters_at(self, x: float) -> float:
        return (x + self.scroll_x) / self.quarter_width

    def tick_at(self, x: float) -> int:
        return max(0, floor(self.quarters_at(x) * self.ticks_per_quarter))

    def pitch_at(self, y: float) -> int:
        return min(max(HIGHEST_PITCH - floor((y + self.scroll_y) / self.row_height), 0), ROWS - 1)

    @cached_property
    def start_tick(self) -> int:
        return self.tick_at(0)

    @cached_property
    def end_tick(self) -> int:
        return ceil(self.quarters_at(self.width) * self.ticks_per_quarter)

    @cached_property
    def pitches(self) -> range:
        return range(self.pitch_at(self.height - _SLIVER), self.pitch_at(_SLIVER) + 1)

    def scrolled_to(self, x: float, y: float) -> "Viewport":
        lowest = max(0.0, ROWS * self.row_height - self.height)
        return replace(self, scroll_x=max(0.0, x), scroll_y=min(max(0.0, y), lowest))

    def scrolled_by(self, x: float, y: float) -> "Viewport":
        return self.scrolled_to(self.scroll_x + x, self.scroll_y + y)

    def resized(self, width: int, height: int) -> "Viewport":
        """Keep the same pitch in the middle, and enough height in the rows to fill the window."""
        view = replace(self, width=max(width, 1), height=max(height, 1))
        view = view.scrolled_by(0, (self.height - view.height) / 2)
        return view.zoomed(1, 1, 0, view.height / 2)

    def zoomed(self, time_factor: float, pitch_factor: float, x: float, y: float) -> "Viewport":
        """Zoom, leaving what lies at a point where it is."""
        quarter_width = _within(self.quarter_width * time_factor, _QUARTER_WIDTHS)
        row_height = max(_within(self.row_height * pitch_factor, _ROW_HEIGHTS), self.height / ROWS)
        return replace(self, quarter_width=quarter_width, row_height=row_height).scrolled_to(
            (x + self.scroll_x) * (quarter_width / self.quarter_width) - x,
            (y + self.scroll_y) * (row_height / self.row_height) - y,
        )

    def fitted(self, start_tick: int, end_tick: int, lowest: int, highest: int) -> "Viewport":
        quarters = max(end_tick - start_tick, 1) / self.ticks_per_quarter
        quarter_width = min(0.97 * self.width / quarters, _FITTED_QUARTER_WIDTH)
        rows = highest - lowest + 1 + 2 * _FIT_MARGIN_ROWS
        row_height = min(self.height / rows, _FITTED_ROW_HEIGHT)
        view = self.zoomed(quarter_width / self.quarter_width, row_height / self.row_height, 0, 0)
        middle_y = (view.y_of(highest) + view.y_of(lowest - 1)) / 2
        return view.scrolled_by(view.x_of(start_tick), middle_y - view.height / 2)

    def framing_pitches(self, lowest: int, highest: int, row_height: float) -> "Viewport":
        """Show all of some pitches, in rows of a height, or in lower ones if they would not fit."""
        row_height = min(row_height, self.height / (highest - lowest + 3))
        view = self.zoomed(1, row_height / self.row_height, 0, self.height / 2)
        return view.showing_pitches(lowest, highest)

    def showing_ticks(self, start_tick: int, end_tick: int) -> "Viewport":
        """Scroll no further than it takes to show a stretch, or its start if it is too long."""
        span = self.x_of(start_tick), self.x_of(end_tick)
        return self.scrolled_by(_scroll_to_show(*span, self.width, self.width / 12), 0)

    def showing_pitches(self, lowest: int, highest: int) -> "Viewport":
        span = self.y_of(highest), self.y_of(lowest - 1)
        return self.scrolled_by(0, _scroll_to_show(*span, self.height, self.row_height))


def _within(value: float, limits: tuple[float, float]) -> float:
    return min(max(value, limits[0]), limits[1])


def _scroll_to_show(start: float, end: float, room: float, margin: float) -> float:
    if start < 0:
        return start - margin
    return min(end - room + margin, max(start - margin, 0)) if end > room else 0
