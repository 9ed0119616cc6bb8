"""How hard each note is struck, as stems that can be dragged."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QMouseEvent, QPainter

from bachbyte_desktop.editor.gestures.gesture import Gesture, Pointer
from bachbyte_desktop.editor.gestures.velocity import LOUDEST, SetVelocity
from bachbyte_desktop.editor.viewport import Viewport
from bachbyte_desktop.ui.piano_roll.lane import Lane
from bachbyte_desktop.ui.piano_roll.placing import Placed, Placer, flat_colours
from bachbyte_desktop.ui.piano_roll.scene import Scene
from bachbyte_desktop.ui.theme.colours import Colours, colours

_HEIGHT, _TOP = 56, 6
_HEAD_WIDTH = 7  # and how near a stem the pointer must be


class VelocityLane(Lane):
    def __init__(self, scene: Scene, placer: Placer) -> None:
        tip = "Sweep across to set the active track's velocities, or drag a selected note's stem"
        super().__init__(scene, "Velocity", _HEIGHT, tip)
        scene.dragged.connect(self.update)
        self._placer = placer
        self._still: Placed | None = None
        self._still_heads = np.zeros((0, 0), np.uint8)

    def pitch_at(self, y: float) -> int:
        return min(max(round(LOUDEST * (_HEIGHT - y) / (_HEIGHT - _TOP)), 1), LOUDEST)

    def gesture_for(self, event: QMouseEvent, pointer: Pointer) -> Gesture | None:
        if event.button() != Qt.MouseButton.LeftButton or self.scene.take is not None:
            return None
        return SetVelocity(
            self.scene.workbench, pointer, _HEAD_WIDTH / self.scene.view.quarter_width
        )

    def paint(self, painter: QPainter, view: Viewport) -> None:
        scale = self.devicePixelRatioF()
        still, held = self._placer.still(scale), self._placer.held(scale)
        if still is not self._still:
            self._still, self._still_heads = still, _heads(still)
        inks = np.maximum(self._still_heads, _heads(held)) if len(held) else self._still_heads
        pixels = _palette(colours()).take(_with_stems(inks, scale))
        height, width = pixels.shape
        image = QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)
        painter.drawImage(QRectF(0, _TOP, width / scale, height), image)


def _heads(placed: Placed) -> NDArray[np.uint8]:
    """Return the ink at the top of each stem, in rows of logical and columns of real pixels."""
    height, width = _HEIGHT - _TOP, round(placed.view.width * placed.scale)
    heads = np.zeros((height, width + 2), np.uint8)
    rows = (LOUDEST - placed.notes["velocity"].astype(np.int32)) * (height - 1) // LOUDEST
    cells = rows * (width + 2) + placed.lefts.clip(-1, width) + 1
    np.maximum.at(heads.ravel(), cells, placed.inks)
    return heads[:, 1:-1]


def _with_stems(heads: NDArray[np.uint8], scale: float) -> NDArray[np.uint16]:
    stems = heads.copy()
    for row in range(1, len(stems)):
        np.maximum(stems[row], stems[row - 1], out=stems[row])
    heads = _widened(heads, round(_HEAD_WIDTH * scale))
    heads[1:] = np.maximum(heads[1:], heads[:-1])
    return np.where(heads, heads + np.uint16(256), _widened(stems, round(1.5 * scale)))


@cache
def _palette(theme: Colours) -> NDArray[np.uint32]:
    """Return each ink's colour for a stem, which is half transparent, and then for a head."""
    solid = flat_colours(theme)
    return np.concatenate([solid >> 1 & np.uint32(0x7F7F7F7F), solid], dtype=np.uint32)


def _widened(inks: NDArray[np.uint8], width: int) -> NDArray[np.uint8]:
    wide = inks.copy()
    for shift in range(1, width):
        np.maximum(wide[:, shift:], inks[:, :-shift], out=wide[:, shift:])
    return wide
