"""Draws notes one by one, from ready-made images: rounding each afresh would miss the frame."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QPainter

from bachbyte_desktop.editor.gestures.hit import NARROWEST_NOTE
from bachbyte_desktop.ui.piano_roll.note_images import (
    RADIUS,
    Label,
    bar_image,
    label_image,
    padlock_image,
)
from bachbyte_desktop.ui.piano_roll.placing import (
    OVERHANG,
    VOICE_BITS,
    Pixels,
    Placed,
    flat_colours,
    to_pixels,
)
from bachbyte_desktop.ui.piano_roll.scene import Scene
from bachbyte_desktop.ui.theme.colours import Colours

_LOWEST_NAMED_ROW = 10
_NARROWEST_NAMED_NOTE = 14
_OCTAVE = "-0123456789"


def stamp_notes(painter: QPainter, placed: Placed, scene: Scene, theme: Colours) -> None:
    """Draw with a painter that counts in pixels of the screen."""
    stamper = _Stamper(painter, placed, theme)
    stamper.bars()
    stamper.unison_stripes()
    stamper.padlocks()
    if scene.workbench.choices.shows_note_names and placed.view.row_height >= _LOWEST_NAMED_ROW:
        stamper.names(scene)


class _Stamper:
    def __init__(self, painter: QPainter, placed: Placed, theme: Colours) -> None:
        self._painter, self._theme = painter, theme
        self._view, self._scale = view, scale = placed.view, placed.scale
        pitches = placed.notes["pitch"]
        order = np.flatnonzero((pitches >= view.pitches.start) & (pitches < view.pitches.stop))
        order = order[np.argsort(placed.inks[order], kind="stable")]
        self._notes, self._inks = placed.notes.take(order), placed.inks[order]
        self._gap = max(1, int(scale))
        self._lefts = placed.lefts[order]
        shortest = self._lefts + round(NARROWEST_NOTE * scale)
        self._rights = np.maximum(placed.rights[order], shortest) - self._gap
        self._tops = to_pixels(view.y_of(self._notes["pitch"]), scale)
        self._height = max(2, int(view.row_height * scale) - self._gap)
        self._is_wide = self._rights - self._lefts >= _NARROWEST_NAMED_NOTE * scale
        self._has_padlock = self._is_wide & (self._inks & 1 == 1) & (self._height >= 8 * scale)
        self._overlaps = _overlaps(self._notes["pitch"], self._lefts, self._rights)

    def bars(self) -> None:
        draw, height, scale = self._painter.drawPixmap, self._height, self._scale
        length = round((self._view.width + 3 * OVERHANG) * scale)
        inks = self._inks.tolist()
        bars = {ink: bar_image(ink, length, height, scale, self._theme) for ink in set(inks)}
        tails = np.minimum((self._rights - self._lefts) // 2, round((RADIUS + 1) * scale))
        rows = np.column_stack([self._inks, self._tops, self._lefts, self._rights - tails, tails])
        for ink, top, left, joint, tail in rows.tolist():
            draw(left, top, bars[ink], 0, 0, joint - left, height)
            draw(joint, top, bars[ink], length - tail, 0, tail, height)

    def unison_stripes(self) -> None:
        """Where voices meet, the one beneath shows as a stripe along the other's foot."""
        stripe, gap = max(1, round(self._height / 5)), self._gap
        for under, over, left, right in self._overlaps.tolist():
            if (self._inks[under] ^ self._inks[over]) & VOICE_BITS:
                colour = QColor.fromRgb(int(flat_colours(self._theme)[self._inks[under]]))
                top = self._tops[under] + self._height - stripe + gap
                self._painter.fillRect(left + gap, top, right - left - 2 * gap, stripe, colour)

    def padlocks(self) -> None:
        rows = np.column_stack([self._inks, self._rights - self._height - self._gap, self._tops])
        for ink, left, top in rows[self._has_padlock].tolist():
            self._painter.drawPixmap(left, top, padlock_image(ink, self._height, self._theme))

    def names(self, scene: Scene) -> None:
        """Name each note that has room, if need be without its octave."""
        lefts, keys = np.maximum(self._lefts, 0), scene.keys_in_view()
        rooms = self._rights - lefts - self._height * self._has_padlock
        under, _, covered_from, _ = self._overlaps.T
        rooms[under] = np.minimum(rooms[under], covered_from - lefts[under])
        key_lefts = [scene.view.x_of(tick) * self._scale - 1 for tick, _ in keys[1:]]
        sections = np.searchsorted(key_lefts, lefts, side="right")

        @cache
        def labels(pitch: int, alter: int, section: int, ink: int) -> tuple[Label, Label]:
            name = scene.name_of(pitch, keys[section][1], alter)
            look = ink, self._height, self._scale, self._theme
            return label_image(name, *look), label_image(name.rstrip(_OCTAVE), *look)

        notes, draw = self._notes, self._painter.drawPixmap
        rows = np.column_stack(
            [notes["pitch"], notes["alter"], sections, self._inks, lefts, self._tops, rooms]
        )
        for pitch, alter, section, ink, left, top, room in rows[self._is_wide].tolist():
            for image, width in labels(pitch, alter, section, ink):
                if width <= room:
                    draw(left, top, image)
                    break


def _overlaps(pitches: NDArray[np.int16], lefts: Pixels, rights: Pixels) -> NDArray[np.int64]:
    """Return rows of a note, the one that is drawn over it, and where that starts and ends."""
    order = np.lexsort((lefts, pitches))
    first, second = order[:-1], order[1:]
    starts, ends = lefts[second], np.minimum(rights[first], rights[second])
    rows = np.column_stack([np.minimum(first, second), np.maximum(first, second), starts, ends])
    return rows.compress((pitches[first] == pitches[second]) & (ends - starts > 4), axis=0)
