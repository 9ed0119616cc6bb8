"""Draws notes one by one, from ready-made images: rounding each afresh would miss the frame."""

from bisect import bisect_right
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetrics, QPainter, QPen, QPixmap

from bachbyte_desktop.editor.gestures.hit import NARROWEST_NOTE
from bachbyte_desktop.ui.piano_roll.placing import (
    OVERHANG,
    VOICE_BITS,
    Look,
    Pixels,
    Placed,
    flat_colours,
    mixed,
    parts_of,
    to_pixels,
)
from bachbyte_desktop.ui.piano_roll.scene import Scene
from bachbyte_desktop.ui.theme.colours import Colours
from bachbyte_desktop.ui.theme.icons import icon

_RADIUS = 3
_LOWEST_NAMED_ROW = 10
_NARROWEST_NAMED_NOTE = 14
_LARGEST_TEXT = 11
_OCTAVE = "-0123456789"


def stamp_notes(painter: QPainter, placed: Placed, scene: Scene, theme: Colours) -> None:
    """Draw with a painter that counts in pixels of the screen."""
    view, scale = placed.view, placed.scale
    pitches = placed.notes["pitch"]
    order = np.flatnonzero((pitches >= view.pitches.start) & (pitches < view.pitches.stop))
    order = order[np.argsort(placed.inks[order], kind="stable")]
    notes, lefts, gap = placed.notes.take(order), placed.lefts[order], max(1, int(scale))
    widths = np.maximum(placed.rights[order] - lefts - gap, round(NARROWEST_NOTE * scale) - gap)
    tops = to_pixels(view.y_of(notes["pitch"]), scale)
    height = max(2, int(view.row_height * scale) - gap)
    length, end = round((view.width + 3 * OVERHANG) * scale), round((_RADIUS + 1) * scale)
    inks = placed.inks[order].tolist()
    bars = {ink: _bar(ink, length, height, scale, theme) for ink in set(inks)}
    is_named = scene.workbench.choices.shows_note_names and view.row_height >= _LOWEST_NAMED_ROW
    keys = scene.keys_in_view()
    key_lefts = [scene.view.x_of(tick) * scale - 1 for tick, _ in keys]
    labels: dict[tuple[int, int, int, int], list[QPixmap]] = {}  # with and without octave

    rows = notes[["pitch", "alter"]].tolist()
    for left, top, width, ink, (pitch, alter) in zip(
        lefts.tolist(), tops.tolist(), widths.tolist(), inks, rows, strict=True
    ):
        tail = min(end, width // 2)
        painter.drawPixmap(left, top, bars[ink], 0, 0, width - tail, height)
        painter.drawPixmap(left + width - tail, top, bars[ink], length - tail, 0, tail, height)
        if width < _NARROWEST_NAMED_NOTE * scale:
            continue
        room = left + width - max(left, 0)
        if ink & 1 and height >= 8 * scale:
            room -= height
            painter.drawPixmap(left + width - height - gap, top, _padlock(ink, height, theme))
        if is_named:
            section = max(bisect_right(key_lefts, left) - 1, 0)
            if (sizes := labels.get((pitch, alter, section, ink))) is None:
                name = scene.name_of(pitch, keys[section][1], alter)
                sizes = labels[pitch, alter, section, ink] = [
                    _label(text, ink, height, scale, theme) for text in (name, name.rstrip(_OCTAVE))
                ]
            label = sizes[sizes[0].width() > room]
            if label.width() <= room:
                painter.drawPixmap(max(left, 0), top, label)

    # Where voices meet in unison, the one beneath shows as a stripe along the other's foot.
    stripe = max(1, round(height / 5))
    for under, left, right in _unisons(notes["pitch"], lefts, lefts + widths, placed.inks[order]):
        colour = QColor.fromRgb(int(flat_colours(theme)[inks[under]]))
        painter.fillRect(
            left + gap, tops[under] + height - stripe + gap, right - left - 2 * gap, stripe, colour
        )


def _unisons(
    pitches: NDArray[np.int16], lefts: Pixels, rights: Pixels, inks: NDArray[np.uint8]
) -> list[list[int]]:
    """Return each note that another voice's is drawn over, with where that starts and ends."""
    order = np.lexsort((lefts, pitches))
    first, second = order[:-1], order[1:]
    starts, ends = lefts[second], np.minimum(rights[first], rights[second])
    covered = (pitches[first] == pitches[second]) & (ends - starts > 4)
    covered &= (inks[first] ^ inks[second]) & VOICE_BITS != 0
    found: list[list[int]] = np.c_[np.minimum(first, second), starts, ends][covered].tolist()
    return found


@lru_cache(128)
def _bar(ink: int, length: int, height: int, scale: float, theme: Colours) -> QPixmap:
    """Return a note as long as the window. Shorter ones take its start and its end."""
    look, colour, is_locked = parts_of(ink, theme)
    fill, outline = colour, mixed(colour, theme.note_text, 0.3)
    if look == Look.DIMMED:
        fill = outline = mixed(colour, theme.row_in_scale, 0.68)
    elif look == Look.TAKE:
        fill, outline = mixed(colour, theme.row_in_scale, 0.68), colour
    elif look == Look.SELECTED:
        fill, outline = colour.lighter(112), theme.selected_outline
    thickness = max(1, int(scale)) * (1.5 if look >= Look.TAKE and height >= 8 * scale else 1)
    image = _blank(length, height)
    radius = min(_RADIUS * scale, height / 3)
    shape = QRectF(thickness / 2, thickness / 2, length - thickness, height - thickness)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(outline, thickness))
        painter.setBrush(fill)
        painter.drawRoundedRect(shape, radius, radius)
        if is_locked:
            painter.setBrush(QBrush(mixed(fill, theme.note_text, 0.3), Qt.BrushStyle.BDiagPattern))
            painter.drawRoundedRect(shape, radius, radius)
    return image


@lru_cache(1024)
def _label(name: str, ink: int, height: int, scale: float, theme: Colours) -> QPixmap:
    font = QFont()
    font.setPixelSize(round(min(_LARGEST_TEXT * scale, max(0.75 * height, 9 * scale))))
    metrics, margin = QFontMetrics(font), round(3 * scale)
    image = _blank(metrics.horizontalAdvance(name) + margin + 1, height)
    with QPainter(image) as painter:
        painter.setFont(font)
        painter.setPen(_text_colour(ink, theme))
        painter.drawText(QPointF(margin, round((height + metrics.capHeight()) / 2)), name)
    return image


@lru_cache(64)
def _padlock(ink: int, size: int, theme: Colours) -> QPixmap:
    image = _blank(size, size)
    with QPainter(image) as painter:
        icon("mdi6.lock").paint(painter, QRect(1, 1, size - 2, size - 2))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), _text_colour(ink, theme))
    return image


def _text_colour(ink: int, theme: Colours) -> QColor:
    look = parts_of(ink, theme)[0]
    return {Look.DIMMED: theme.quiet_text, Look.TAKE: theme.text}.get(look, theme.note_text)


def _blank(width: int, height: int) -> QPixmap:
    image = QPixmap(width, height)
    image.fill(Qt.GlobalColor.transparent)
    return image
