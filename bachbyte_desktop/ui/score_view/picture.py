"""A section of the score as pixels. The engraving process draws it; the window only copies."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage, QPainter

from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.engraving.drawing import STAFF_SPACE, Drawing
from bachbyte_desktop.engraving.layouts import layout_for
from bachbyte_desktop.engraving.page_setup import LayoutChoice
from bachbyte_desktop.engraving.sections import Sections
from bachbyte_desktop.formats.musicxml.writer import musicxml_bytes
from bachbyte_desktop.formats.musicxml.writing.layout import Layout
from bachbyte_desktop.progress import Progress
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.printing.ink import make_ready, paint_drawing

SHADES = 128  # of each of the two inks, so that a pixel is one byte and fits any theme
HEAD = np.dtype([("id", np.int32), ("x", np.float32), ("y", np.float32), ("tied", np.bool_)])

_INK, _TAKE_INK = "#ff0000", "#00ff00"
_STAFF_SPACES = (4.5, 9.0)  # pixels, between which the music is fitted to the panel's height
_MOST_PIXELS_ACROSS, _MOST_PIXELS = 32_000, 40_000_000


@dataclass(frozen=True)
class Order:
    """Everything that a picture depends on."""

    section: Score
    layout: Layout
    take_ids: frozenset[int]
    is_last: bool
    height: int
    zoom: float
    pixel_ratio: float


@dataclass(frozen=True, eq=False)
class Subject:
    """What is to be shown, and how."""

    sections: Sections
    take: Selection | None = None
    layout: LayoutChoice = "auto"
    height: int = 0
    zoom: float = 1.0
    pixel_ratio: float = 1.0

    def order(self, index: int) -> Order:
        section = self.sections.cut(index)
        taken = np.intersect1d(section.all_notes()["id"], self.take.ids if self.take else [])
        return Order(
            section,
            layout_for(self.sections.score, self.layout),
            frozenset(taken.astype(int).tolist()),
            index + 1 == len(self.sections),
            self.height,
            self.zoom,
            self.pixel_ratio,
        )


@dataclass(frozen=True)
class Picture:
    """Places are in logical pixels, and ticks count from the start of the section."""

    pixels: NDArray[np.uint8]  # a shade of the ink, or SHADES plus a shade of the take's
    pixel_ratio: float
    staff_space: float
    heads: NDArray[np.void]
    bar_xs: list[float]
    ticks: NDArray[np.float64]  # of bar lines and notes, rising
    xs: NDArray[np.float64]  # and where they are

    @property
    def width(self) -> int:
        return round(len(self.pixels[0]) / self.pixel_ratio)

    @property
    def height(self) -> int:
        return round(len(self.pixels) / self.pixel_ratio)


def redraw(
    subject: Subject, index: int, drawn: Order | None, progress: Progress
) -> tuple[Order, Picture] | None:
    """Draw a section, unless it would come out as the one that was drawn before."""
    order = subject.order(index)
    return None if order == drawn else (order, _draw(order))


def _draw(order: Order) -> Picture:
    from bachbyte_desktop.engraving.engraver import engrave_strip  # only this process loads verovio

    make_ready()
    musicxml = musicxml_bytes(order.section, order.layout, order.take_ids, _TAKE_INK)
    if not order.is_last:
        musicxml = musicxml.replace(b"<bar-style>light-heavy<", b"<bar-style>regular<")
    drawing = engrave_strip(musicxml, _INK)
    # In steps, or the size would change with every high note.
    fitting_space = np.floor(2 * STAFF_SPACE * order.height / drawing.height) / 2
    scale = min(
        float(np.clip(fitting_space, *_STAFF_SPACES)) * order.zoom / STAFF_SPACE,
        _MOST_PIXELS_ACROSS / drawing.width / order.pixel_ratio,
        (_MOST_PIXELS / drawing.width / drawing.height) ** 0.5 / order.pixel_ratio,
    )
    heads = np.array(
        [
            (each.note_id, each.x * scale, each.y * scale, each.is_tied_over)
            for each in drawing.heads
        ],
        HEAD,
    )
    bar_xs = [edge * scale for edge in drawing.bar_edges]
    pixels = _shades(drawing, scale * order.pixel_ratio)
    places = _places(order.section, heads, bar_xs)
    return Picture(pixels, order.pixel_ratio, scale * STAFF_SPACE, heads, bar_xs, *places)


def _shades(drawing: Drawing, scale: float) -> NDArray[np.uint8]:
    width, height = (4 * (int(side * scale) // 4 + 1) for side in (drawing.width, drawing.height))
    image = QImage(width, height, QImage.Format.Format_RGBA8888_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        paint_drawing(painter, drawing, QColor(_INK), hidden="mNum")
    red, green, _, alpha = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4).T
    shades: NDArray[np.uint8] = (alpha >> 1) + (green > red) * np.uint8(SHADES)
    return shades.reshape(height, width)


def _places(
    section: Score, heads: NDArray[np.void], bar_xs: list[float]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    first = section.bars.at(0).number
    by_tick = {section.bars.numbered(first + i).start_tick: x for i, x in enumerate(bar_xs)}
    starts = dict(section.all_notes()[["id", "start_tick"]].tolist())
    by_tick |= {starts[note_id]: x for note_id, x, _, tied in heads.tolist() if not tied}
    ticks, xs = np.array(sorted(by_tick.items()), np.float64).T
    return ticks, np.maximum.accumulate(xs)
