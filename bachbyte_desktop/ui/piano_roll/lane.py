"""A strip under the notes that shares their time, for velocities, chords or words."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from bachbyte_desktop.editor.viewport import Viewport
from bachbyte_desktop.ui.controls import named
from bachbyte_desktop.ui.piano_roll.area import Area
from bachbyte_desktop.ui.piano_roll.scene import Scene
from bachbyte_desktop.ui.theme.colours import colours
from bachbyte_desktop.ui.theme.styling import small_font


class Lane(Area):
    """Subclass it, give it a paint(), and hand it to PianoRoll.add_lane."""

    def __init__(self, scene: Scene, title: str, height: int, tooltip: str = "") -> None:
        super().__init__(scene)
        self.heading = named(_Heading(title), title, tooltip)
        named(self, f"{title} lane", tooltip)
        self.setFixedHeight(height)
        scene.changed.connect(self.update)

    def paint(self, painter: QPainter, view: Viewport) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _paint_ground(painter, self)
            painter.setFont(small_font(12))
            painter.setPen(colours().text)
            self.paint(painter, self.scene.view)

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        if self.heading.parent():
            self.heading.setVisible(visible)


class _Heading(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _paint_ground(painter, self)
            painter.fillRect(self.width() - 1, 0, 1, self.height(), colours().border)
            painter.setFont(small_font())
            painter.setPen(colours().quiet_text)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self._title)


def _paint_ground(painter: QPainter, widget: QWidget) -> None:
    painter.fillRect(widget.rect(), colours().panel)
    painter.fillRect(0, 0, widget.width(), 1, colours().border)
