"""The keys, metres, tempos and fermatas over the bar numbers. Clicking one edits it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QPen

from bachbyte_desktop.editor.gestures.gesture import Gesture, Pointer
from bachbyte_desktop.score.marks import Change
from bachbyte_desktop.ui.piano_roll.area import Area
from bachbyte_desktop.ui.piano_roll.scene import Scene
from bachbyte_desktop.ui.theme.colours import colours
from bachbyte_desktop.ui.theme.styling import small_font

_Any = TypeVar("_Any")
_CHIP_TOP, _CHIP_HEIGHT = 2, 16
_FERMATA_WIDTH, _FERMATA_HEIGHT = 13, 9
_HEIGHT = _CHIP_TOP + _CHIP_HEIGHT + _FERMATA_HEIGHT
_PADDING, _GAP = 5, 3
_MOST_OF_A_KIND = 12  # a played file can change tempo on every beat


@dataclass(frozen=True)
class Mark:
    tick: int
    command_id: str
    text: str
    rect: QRectF


class MarkStrip(Area):
    command_wanted = Signal(str)
    menu_wanted = Signal(QPoint)

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.setFixedHeight(_HEIGHT)
        self.setMouseTracking(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._font = small_font()
        self.repaint_when(lambda: (scene.view, scene.showing))

    def marks(self) -> list[Mark]:
        """Lay out the marks in view. Fermatas have a tier of their own, under the rest."""
        return [*self._chips(), *self._fermatas()]

    def gesture_for(self, event: QMouseEvent, pointer: Pointer) -> Gesture | None:
        workbench, mark = self.scene.workbench, self._mark_at(event.position())
        if self.scene.take is not None:
            return None
        if mark:
            workbench.aim_at(mark.tick, exactly=True)
        else:
            workbench.aim_at(pointer.tick_in(workbench.document.score))
        if mark and mark.text and event.button() == Qt.MouseButton.LeftButton:
            self.command_wanted.emit(mark.command_id)
        else:
            self.menu_wanted.emit(event.globalPosition().toPoint())
        return None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        is_on_mark = self._mark_at(event.position()) is not None
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if is_on_mark else Qt.CursorShape.ArrowCursor
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.panel)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._font)
            for mark in self.marks():
                painter.setPen(Qt.PenStyle.NoPen)
                if mark.text:
                    painter.setBrush(theme.field)
                    painter.drawRoundedRect(mark.rect, 4, 4)
                    painter.setPen(theme.text)
                    painter.drawText(mark.rect, Qt.AlignmentFlag.AlignCenter, mark.text)
                else:
                    _paint_fermata(painter, mark.rect, theme.text)

    def _chips(self) -> Iterator[Mark]:
        """Those of one tick stand in a row. A later one that they crowd out is left out."""
        view, metrics = self.scene.view, QFontMetrics(self._font)
        free_x, last_tick = float("-inf"), None
        for tick, command_id, text in sorted(self._changes_in_view(), key=lambda mark: mark[0]):
            x = view.x_of(tick) + 1
            if x >= free_x or tick == last_tick:
                width = metrics.horizontalAdvance(text) + 2 * _PADDING
                rect = QRectF(round(max(x, free_x)), _CHIP_TOP, width, _CHIP_HEIGHT)
                free_x, last_tick = rect.right() + _GAP, tick
                yield Mark(tick, command_id, text, rect)

    def _fermatas(self) -> Iterator[Mark]:
        ticks, free_x = self.scene.score.fermatas, float("-inf")
        first, last = (bisect_left(ticks, tick) for tick in self._ticks_in_reach())
        for tick in _thinned(ticks[first:last], 4 * _MOST_OF_A_KIND):
            if (x := round(self.scene.view.x_of(tick))) >= free_x:
                rect = QRectF(x, _HEIGHT - _FERMATA_HEIGHT, _FERMATA_WIDTH, _FERMATA_HEIGHT)
                free_x = rect.right()
                yield Mark(tick, "piece.fermata", "", rect)

    def _changes_in_view(self) -> Iterator[tuple[int, str, str]]:
        scene, score = self.scene, self.scene.score
        for tick, key in _thinned(scene.keys_in_view()):
            is_guess = score.note_count > 0 and score.key_change_at(tick) is None
            yield tick, "piece.key", f"{key}{'?' * is_guess}"
        for meter in _thinned(self._near(score.meters)):
            if meter.tick == 0 or score.bars.at(meter.tick - 1).meter != meter.meter:
                yield meter.tick, "piece.meter", str(meter.meter)
        for tempo in _thinned(self._near(score.tempos)):
            yield tempo.tick, "piece.tempo", f"♩ = {tempo.quarters_per_minute:.0f}"

    def _ticks_in_reach(self) -> tuple[int, int]:
        return self.scene.view.tick_at(-200), self.scene.view.end_tick

    def _near(self, changes: Sequence[Change]) -> Sequence[Change]:
        ticks = self._ticks_in_reach()
        first, last = (bisect_left(changes, tick, key=lambda each: each.tick) for tick in ticks)
        return changes[first:last]

    def _mark_at(self, position: QPointF) -> Mark | None:
        return next((mark for mark in self.marks() if mark.rect.contains(position)), None)


def _paint_fermata(painter: QPainter, rect: QRectF, ink: QColor) -> None:
    foot = QPointF(rect.center().x(), rect.bottom() - 0.5)
    painter.setBrush(ink)
    painter.drawEllipse(foot - QPointF(0, 1.3), 1.3, 1.3)
    painter.setPen(QPen(ink, 1.3))
    painter.drawArc(QRectF(foot.x() - 5.5, foot.y() - 6.2, 11, 12), 0, 180 * 16)


def _thinned(marks: Sequence[_Any], most: int = _MOST_OF_A_KIND) -> Sequence[_Any]:
    return marks[:: max(1, len(marks) // most)]
