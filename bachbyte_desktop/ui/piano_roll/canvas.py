"""The notes' area: it paints the picture and what lies over it, and picks the mouse's gesture."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent

from bachbyte_desktop.editor.gestures.box import Box
from bachbyte_desktop.editor.gestures.draw import Draw
from bachbyte_desktop.editor.gestures.erase import Erase
from bachbyte_desktop.editor.gestures.gesture import Gesture, Pointer
from bachbyte_desktop.editor.gestures.hit import Hit, note_at
from bachbyte_desktop.editor.gestures.move import Move
from bachbyte_desktop.editor.gestures.resize import Resize
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.viewport import Viewport
from bachbyte_desktop.ui.piano_roll.area import Area
from bachbyte_desktop.ui.piano_roll.empty_hint import paint_empty_hint
from bachbyte_desktop.ui.piano_roll.markers import (
    paint_markers,
    repaint_with_playhead,
    stretch_rect,
)
from bachbyte_desktop.ui.piano_roll.picture import Picture
from bachbyte_desktop.ui.piano_roll.placing import Placer
from bachbyte_desktop.ui.piano_roll.scene import Scene
from bachbyte_desktop.ui.theme.colours import Colours, colours, faint

Overlay = Callable[[QPainter, Viewport], None]
_Shape = Qt.CursorShape


class Canvas(Area):
    has_pitch = True
    resized = Signal(int, int)
    menu_wanted = Signal(QPoint)

    def __init__(self, scene: Scene, placer: Placer) -> None:
        super().__init__(scene)
        self.overlays: list[Overlay] = []
        self._picture = Picture(scene, placer)
        self.setMouseTracking(True)
        self.setMinimumSize(120, 60)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        scene.changed.connect(self.update)
        scene.dragged.connect(self.update)
        repaint_with_playhead(self, scene)

    def gesture_for(self, event: QMouseEvent, pointer: Pointer) -> Gesture | None:
        workbench, hit = self.scene.workbench, self._hit(event.position())
        tool, is_right = workbench.choices.tool, event.button() == Qt.MouseButton.RightButton
        if self.scene.take is not None:
            workbench.said.emit("Keep or discard the take to go on editing.")
            workbench.seek(pointer.tick_in(workbench.document.score))
            return None
        if is_right and tool != "draw":
            if hit and hit.id not in workbench.document.selection.ids:
                workbench.select(Selection.of([hit.id]))
            elif not hit:  # so that Paste goes where the user pointed
                score = workbench.document.score
                grid = workbench.choices.snap.grid(score)
                workbench.document.move_cursor(grid.floor(pointer.tick_in(score)))
            self.menu_wanted.emit(event.globalPosition().toPoint())
            return None
        if is_right or tool == "erase":
            return Erase(workbench, pointer, hit)
        if hit:
            return (Move if hit.part == "body" else Resize)(workbench, pointer, hit)
        is_double_click = event.type() == QEvent.Type.MouseButtonDblClick
        draws = (tool == "draw" or is_double_click) and not (pointer.shift or pointer.ctrl)
        return Draw(workbench, pointer) if draws else Box(workbench, pointer)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self.scene.point_at(self.pitch_at(event.position().y()))
        if not event.buttons():
            self.setCursor(self._cursor_shape(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self.scene.point_at(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit(self.width(), self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, theme = self.scene, colours()
        with QPainter(self) as painter:
            self._picture.paint(painter, theme, self.devicePixelRatioF())
            self._paint_stretches(painter, theme)
            for overlay in self.overlays:
                painter.save()
                overlay(painter, scene.view)
                painter.restore()
            paint_markers(painter, scene, theme, self.height())
            if box := scene.preview.box:
                self._paint_box(painter, box, theme)
            if not (scene.score.note_count or scene.gesture):
                paint_empty_hint(painter, scene, theme)

    def _paint_stretches(self, painter: QPainter, theme: Colours) -> None:
        scene, view, height = self.scene, self.scene.document_view, self.height()
        if bar_ticks := scene.selection.bar_ticks:
            painter.fillRect(stretch_rect(view, *bar_ticks, height), faint(theme.accent, 0.1))
        if scene.step_quarters:
            tick = scene.document.cursor_tick
            step = stretch_rect(
                view, tick, tick + scene.step_quarters * view.ticks_per_quarter, height
            )
            painter.fillRect(step, faint(theme.voice(scene.document.active_track), 0.16))
        if scene.loop_ticks:
            loop = stretch_rect(view, *scene.loop_ticks, height)
            for x in (loop.left(), loop.right()):
                painter.fillRect(round(x), 0, 1, height, faint(theme.playhead, 0.45))

    def _paint_box(
        self, painter: QPainter, corners: tuple[Pointer, Pointer], theme: Colours
    ) -> None:
        view = self.scene.view
        ticks = sorted(corner.quarters * view.ticks_per_quarter for corner in corners)
        lowest, highest = sorted(corner.pitch for corner in corners)
        box: QRectF = stretch_rect(view, ticks[0], ticks[1], 0)
        box.setTop(view.y_of(highest))
        box.setBottom(view.y_of(lowest - 1))
        painter.setPen(theme.accent)
        painter.setBrush(faint(theme.accent, 0.12))
        painter.drawRect(box.toRect())

    def _hit(self, position: QPointF) -> Hit | None:
        return note_at(self.scene.document, self.scene.document_view, position.x(), position.y())

    def _cursor_shape(self, position: QPointF) -> Qt.CursorShape:
        tool, hit = self.scene.workbench.choices.tool, self._hit(position)
        if self.scene.take is not None:
            return _Shape.ArrowCursor
        if tool == "erase":
            return _Shape.PointingHandCursor if hit else _Shape.ArrowCursor
        if hit:
            return _Shape.OpenHandCursor if hit.part == "body" else _Shape.SizeHorCursor
        return _Shape.CrossCursor if tool == "draw" else _Shape.ArrowCursor
