"""Faults as marks over the roll's notes, which explain themselves under the pointer."""

from bisect import bisect_left
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF
from PySide6.QtGui import QHelpEvent, QPainter, QPen
from PySide6.QtWidgets import QToolTip

from bachbyte_desktop.editor.viewport import Viewport
from bachbyte_desktop.theory.faults import Fault, FaultyNote, Rule
from bachbyte_desktop.ui.checks.live import LiveChecks
from bachbyte_desktop.ui.controls import plain_tooltip
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.theme.colours import colours

_MOVES = (Rule.FIFTHS, Rule.OCTAVES, Rule.DIRECT, Rule.AUGMENTED)
_MOST_DRAWN = 120  # beyond that they are specks, and a tick at the top edge does as well
_TICK_HEIGHT = 5
_REACH_QUARTERS = 8  # how far from where it is heard a fault's notes are looked for


class FaultMarks(QObject):
    def __init__(self, roll: PianoRoll, checks: LiveChecks) -> None:
        super().__init__(roll)
        self.is_shown = True
        self._scene, self._checks = roll.scene, checks
        self._canvas = roll.canvas
        self._painted: list[Fault] = []
        roll.add_overlay(self._paint)
        roll.canvas.installEventFilter(self)
        checks.changed.connect(self._repaint_if_different)

    def _repaint_if_different(self) -> None:
        if self._in_view(self._scene.view) != self._painted:
            self._canvas.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return False
        view = self._scene.view
        sentences = [
            fault.explanation
            for fault in self._in_view(view)
            if any(_box(note, view).contains(event.pos()) for line in fault.lines for note in line)
        ]
        QToolTip.showText(
            event.globalPos(), plain_tooltip("\n".join(sentences)) if sentences else ""
        )
        return bool(sentences)

    def _in_view(self, view: Viewport) -> list[Fault]:
        if (
            not self.is_shown
            or self._scene.pitch_names  # a raga does not answer to a choir's rules
            or view.ticks_per_quarter != self._checks.analysis.score.ticks_per_quarter
        ):
            return []
        faults, reach = self._checks.faults, _REACH_QUARTERS * view.ticks_per_quarter
        first, last = (
            bisect_left(faults, tick, key=lambda fault: fault.tick)
            for tick in (view.start_tick - reach, view.end_tick + reach)
        )
        return faults[first:last]

    def _paint(self, painter: QPainter, view: Viewport) -> None:
        self._painted = faults = self._in_view(view)
        colour = colours().playhead
        for x in {round(view.x_of(fault.tick)) for fault in faults}:
            painter.fillRect(x, 0, 3, _TICK_HEIGHT, colour)
        if len(faults) > _MOST_DRAWN:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour, 1.6))
        for fault in faults:
            lines = [[_box(note, view) for note in line] for line in fault.lines]
            for boxes in lines:
                for box in boxes:
                    painter.drawRoundedRect(box, 3, 3)
                for box, following in pairwise(boxes) if fault.rule in _MOVES else ():
                    start = QPointF(box.right(), box.center().y())
                    painter.drawLine(start, QPointF(following.left(), following.center().y()))
            if len(lines) > 1 and fault.rule not in _MOVES:
                upper, lower = sorted((boxes[0] for boxes in lines), key=QRectF.top)
                left = max(upper.left(), lower.left()) + 4
                painter.drawLine(QPointF(left, upper.bottom()), QPointF(left, lower.top()))


def _box(note: FaultyNote, view: Viewport) -> QRectF:
    ticks = note.start_tick, note.start_tick + note.length_ticks
    left, right = (min(max(view.x_of(tick), -9), view.width + 9) for tick in ticks)
    return QRectF(left, view.y_of(note.pitch) - 0.5, right - left, view.row_height + 1)
