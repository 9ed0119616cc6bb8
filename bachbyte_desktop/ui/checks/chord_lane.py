"""The chord on each beat, under the roll."""

from itertools import pairwise

from PySide6.QtCore import QPointF
from PySide6.QtGui import QHideEvent, QPainter

from bachbyte_desktop.editor.viewport import Viewport
from bachbyte_desktop.ui.checks.live import LiveChecks
from bachbyte_desktop.ui.piano_roll.lane import Lane
from bachbyte_desktop.ui.piano_roll.scene import Scene
from bachbyte_desktop.ui.squeezed_text import paint_squeezed
from bachbyte_desktop.ui.theme.colours import colours

_HEIGHT, _TOP, _BASELINE = 22, 3, 16
_NARROWEST_QUARTER = 14  # pixels


class ChordLane(Lane):
    def __init__(self, scene: Scene, checks: LiveChecks) -> None:
        super().__init__(scene, "Chords", _HEIGHT, "View › Chords chooses numerals or names")
        self.shows_names = False
        self._checks = checks
        checks.chords_changed.connect(self.update)

    def labels(self, view: Viewport) -> list[tuple[int, str]]:
        chords = self._checks.analysis.chords(view.start_tick, view.end_tick)
        return [(each.tick, each.name if self.shows_names else each.numeral) for each in chords]

    def hideEvent(self, event: QHideEvent) -> None:
        self._checks.want_chords(None)

    def paint(self, painter: QPainter, view: Viewport) -> None:
        if view.quarter_width < _NARROWEST_QUARTER:
            self._checks.want_chords(None)
            painter.setPen(colours().quiet_text)
            painter.drawText(QPointF(6, _BASELINE), "Zoom in to see chords")
            return
        self._checks.want_chords((view.start_tick, view.end_tick))
        places = [(view.x_of(tick) + 2, text) for tick, text in self.labels(view)]
        for (x, text), (next_x, _) in pairwise([*places, (float("inf"), "")]):
            if next_x > 0 and x < view.width:
                paint_squeezed(painter, x, _TOP, text, next_x - x)
