"""The bar numbers, with the chosen bars, the loop, the cursor and the playhead."""

from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from bachbyte_desktop.editor.gestures.bar_range import BarRange
from bachbyte_desktop.editor.gestures.gesture import Gesture, Pointer
from bachbyte_desktop.ui.piano_roll.area import Area
from bachbyte_desktop.ui.piano_roll.markers import (
    FLAG_WIDTH,
    marker_places,
    repaint_with_playhead,
    stretch_rect,
)
from bachbyte_desktop.ui.piano_roll.scene import Scene
from bachbyte_desktop.ui.piano_roll.time_lines import lines_within, numbered_bars
from bachbyte_desktop.ui.theme.colours import colours
from bachbyte_desktop.ui.theme.styling import small_font

_HEIGHT = 22


class Ruler(Area):
    menu_wanted = Signal(QPoint)

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.setFixedHeight(_HEIGHT)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.repaint_when(self._looks)
        repaint_with_playhead(self, scene)

    def gesture_for(self, event: QMouseEvent, pointer: Pointer) -> Gesture | None:
        if event.button() == Qt.MouseButton.LeftButton:
            return BarRange(self.scene.workbench, pointer)
        self.scene.workbench.aim_at(pointer.tick_in(self.scene.document.score))
        self.menu_wanted.emit(event.globalPosition().toPoint())
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, view, theme = self.scene, self.scene.view, colours()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.panel)
            if bar_ticks := scene.selection.bar_ticks:
                chosen = stretch_rect(scene.document_view, *bar_ticks, _HEIGHT)
                painter.fillRect(chosen, theme.accent_wash)
            if scene.loop_ticks:
                painter.fillRect(
                    stretch_rect(scene.document_view, *scene.loop_ticks, 3), theme.playhead
                )
            painter.fillRect(0, _HEIGHT - 1, self.width(), 1, theme.border)
            bars = numbered_bars(scene.score, view)
            for x in lines_within(bars, view).tolist():
                painter.fillRect(round(x), _HEIGHT - 4, 1, 3, theme.bar_line)
            painter.setFont(small_font())
            painter.setPen(theme.quiet_text)
            for bar in bars:
                x = round(max(view.x_of(bar.start_tick), -99))
                painter.fillRect(x, 4, 1, _HEIGHT - 4, theme.bar_line)
                if view.x_of(bar.end_tick) - x > 14 or not bar.is_upbeat:
                    painter.drawText(x + 6, 15, str(bar.number))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for x, colour in marker_places(scene, theme):
                painter.setBrush(colour)
                corners = ((-FLAG_WIDTH / 2, -7), (FLAG_WIDTH / 2, -7), (0, 0))
                painter.drawPolygon([QPointF(x + 0.5 + dx, _HEIGHT + dy) for dx, dy in corners])

    def _looks(self) -> object:
        scene = self.scene
        stretches = scene.selection.bar_ticks, scene.loop_ticks
        return scene.view, scene.showing, scene.document.cursor_tick, stretches
