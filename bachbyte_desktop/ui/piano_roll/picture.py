"""The rows, the grid and the notes as one image, which is kept until one of them changes."""

from math import ceil

import numpy as np
from PySide6.QtGui import QImage, QPainter

from bachbyte_desktop.ui.piano_roll.backdrop import ROW_EDGES, backdrop_lines
from bachbyte_desktop.ui.piano_roll.placing import Placed, Placer, flat_colours, to_pixels
from bachbyte_desktop.ui.piano_roll.raster import rasterise
from bachbyte_desktop.ui.piano_roll.scene import Scene
from bachbyte_desktop.ui.piano_roll.stamps import stamp_notes
from bachbyte_desktop.ui.theme.colours import Colours

MOST_STAMPED_NOTES = 1000
_LOWEST_EDGED_ROW = 5


class Picture:
    def __init__(self, scene: Scene, placer: Placer) -> None:
        self._scene = scene
        self._placer = placer
        self._pixels = np.zeros((0, 0), np.uint32)
        self._image = QImage()
        self._state: tuple[object, ...] = ()

    def paint(self, painter: QPainter, theme: Colours, scale: float) -> None:
        scene = self._scene
        still, held = self._placer.still(scale), self._placer.held(scale)
        is_held_on_top = len(held) <= MOST_STAMPED_NOTES
        layers = [still] if is_held_on_top else [still, held]
        state = (*layers, theme, scene.workbench.choices, scene.pitch_names)
        if state != self._state:
            self._state = state
            self._draw(layers, theme, scale)
        painter.save()
        painter.scale(1 / scale, 1 / scale)
        painter.drawImage(0, 0, self._image)
        if len(held) and is_held_on_top:
            stamp_notes(painter, held, scene, theme)
        painter.restore()

    def _draw(self, layers: list[Placed], theme: Colours, scale: float) -> None:
        view = self._scene.view
        height, width = ceil(view.height * scale), ceil(view.width * scale)
        if self._pixels.shape != (height, width):
            self._pixels = np.zeros((height, width), np.uint32)
            self._image = QImage(self._pixels.data, width, height, QImage.Format.Format_RGB32)
        lines = backdrop_lines(self._scene, theme, width, scale)

        # Each line of the screen is a copy of one of a few: find out which.
        pitches = np.array(view.pitches)
        bottoms = to_pixels(view.y_of(pitches - 1), scale)
        ys = np.arange(height)
        rows = np.maximum(len(pitches) - 1 - np.searchsorted(bottoms[::-1], ys, side="right"), 0)
        chosen = pitches[rows] % 12
        is_edge = (bottoms[rows] - ys <= int(scale)) & (view.row_height >= _LOWEST_EDGED_ROW)
        is_dense = sum(map(len, layers)) > MOST_STAMPED_NOTES
        if is_dense:
            inks = np.zeros((len(pitches), width), np.uint8)
            for placed in layers:
                rasterise(placed, inks, view.pitches)
            inked = np.where(inks, flat_colours(theme).take(inks), lines[pitches % 12])
            lines, chosen = np.concatenate([lines, inked]), len(lines) + rows
        chosen = np.where(is_edge, ROW_EDGES + pitches[rows] % 12, chosen)
        lines.take(chosen, axis=0, out=self._pixels, mode="clip")
        if not is_dense:
            with QPainter(self._image) as painter:
                stamp_notes(painter, layers[0], self._scene, theme)
