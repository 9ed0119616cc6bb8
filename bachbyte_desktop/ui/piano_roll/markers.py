"""The cursor, the playhead and stretches of time, which cross several parts of the roll."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from bachbyte_desktop.editor.viewport import Viewport
from bachbyte_desktop.ui.piano_roll.scene import Scene
from bachbyte_desktop.ui.theme.colours import Colours

FLAG_WIDTH = 10  # of the triangle on the ruler


def stretch_rect(view: Viewport, start_tick: float, end_tick: float, height: float) -> QRectF:
    left, right = (min(max(view.x_of(t), -9), view.width + 9) for t in (start_tick, end_tick))
    return QRectF(left, 0, right - left, height)


def marker_places(scene: Scene, theme: Colours) -> list[tuple[int, QColor]]:
    """Return the x and the colour of the cursor and the playhead, if they are in view."""
    places = [(scene.document_view.x_of(scene.document.cursor_tick), theme.accent)]
    if scene.playhead_tick is not None:
        places.append((scene.view.x_of(scene.playhead_tick), theme.playhead))
    return [(round(x), colour) for x, colour in places if -FLAG_WIDTH < x < scene.view.width]


def paint_markers(painter: QPainter, scene: Scene, theme: Colours, height: int) -> None:
    for x, colour in marker_places(scene, theme):
        painter.fillRect(x, 0, 1, height, colour)


def repaint_with_playhead(widget: QWidget, scene: Scene) -> None:
    """Have a widget repaint just the strips that the playhead leaves and enters."""

    def moved(old_tick: int | None) -> None:
        for tick in (old_tick, scene.playhead_tick):
            if tick is not None and -FLAG_WIDTH < (x := scene.view.x_of(tick)) < scene.view.width:
                widget.update(QRect(round(x) - FLAG_WIDTH, 0, 2 * FLAG_WIDTH, widget.height()))

    scene.playhead_moved.connect(moved)
