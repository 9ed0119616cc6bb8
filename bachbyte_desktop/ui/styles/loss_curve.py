"""The network's loss, drawn while it learns."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from bachbyte_desktop.generation.learnt.learning import LossPoint
from bachbyte_desktop.ui.controls import named
from bachbyte_desktop.ui.theme.colours import colours
from bachbyte_desktop.ui.theme.styling import small_font

_FEWEST_POINTS_ACROSS = 20
_Align = Qt.AlignmentFlag


class LossCurve(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.points: list[LossPoint] = []  # the learning thread appends to this
        self.setMinimumHeight(120)
        named(
            self,
            "Loss curve",
            "How surprised the network is by each note, in nats. Lower is better",
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, points = colours(), list(self.points)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.field)
            painter.drawRoundedRect(self.rect(), 6, 6)
            painter.setPen(theme.quiet_text)
            textures = list(dict.fromkeys(point.texture for point in points))
            if not textures:
                text = "The network's loss is drawn here as it learns."
                painter.drawText(self.rect(), _Align.AlignCenter, text)
            painter.setFont(small_font())
            for rank, texture in enumerate(textures):
                width = self.width() / len(textures)
                area = QRectF(rank * width, 0, width, self.height()).adjusted(38, 26, -14, -12)
                _paint_plot(painter, area, [each for each in points if each.texture == texture])


def _paint_plot(painter: QPainter, area: QRectF, points: Sequence[LossPoint]) -> None:
    theme = colours()
    curves = {
        "phrases learnt": (theme.accent, [each.training for each in points]),
        "phrases held out": (
            theme.voice(0),
            [p.held_out for p in points if p.held_out is not None],
        ),
    }
    highest = max(loss for _, losses in curves.values() for loss in losses) or 1
    spacing = area.width() / max(len(points) - 1, _FEWEST_POINTS_ACROSS)
    for loss, y in ((highest, area.top()), (0, area.bottom())):
        painter.setPen(theme.border)
        painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
        painter.setPen(theme.quiet_text)
        place = QRectF(area.left() - 36, y - 8, 30, 16)
        painter.drawText(place, _Align.AlignRight | _Align.AlignVCenter, f"{loss:.1f}")
    title = f"Loss of the {points[0].texture}"
    legend = QPointF(area.left(), area.top() - 9)
    painter.drawText(legend, title)
    for name, (colour, losses) in curves.items():
        if losses:
            legend += QPointF(painter.fontMetrics().horizontalAdvance(title) + 14, 0)
            title = f"{name} {losses[-1]:.2f}"
            painter.setPen(QPen(colour, 2))
            painter.drawText(legend, title)
            heights = (area.bottom() - area.height() * loss / highest for loss in losses)
            painter.drawPolyline(
                [QPointF(area.left() + at * spacing, y) for at, y in enumerate(heights)]
            )
