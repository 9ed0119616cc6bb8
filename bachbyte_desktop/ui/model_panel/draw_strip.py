"""The candidates laid end to end from 0 to 1, with the place where a draw fell."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from bachbyte_desktop.ui.controls import named
from bachbyte_desktop.ui.theme.colours import colours
from bachbyte_desktop.ui.theme.styling import small_font

_POINTER, _BAND = 7, 22


class DrawStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shares: Sequence[tuple[str, float]] = ()
        self._draw = 0.0
        self.setFixedHeight(_POINTER + _BAND)
        named(self, "The draw", "The chances laid end to end from 0 to 1. The draw picks one")

    def show_draw(self, shares: Sequence[tuple[str, float]], draw: float) -> None:
        self._shares, self._draw = shares, draw
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, start = colours(), 0.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(small_font())
            painter.fillRect(0, _POINTER, self.width(), _BAND, theme.field)
            for name, share in self._shares:
                place = QRectF(start * self.width(), _POINTER, share * self.width() - 1, _BAND)
                is_drawn = start <= self._draw < start + share
                if place.width() > 0:
                    painter.fillRect(place, theme.voice(0) if is_drawn else theme.accent_wash)
                if place.width() > painter.fontMetrics().horizontalAdvance(name):
                    painter.setPen(theme.note_text if is_drawn else theme.text)
                    painter.drawText(place, Qt.AlignmentFlag.AlignCenter, name)
                start += share
            x = self._draw * self.width()
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.text)
            painter.drawPolygon([QPointF(x - 5, 0), QPointF(x + 5, 0), QPointF(x, _POINTER + 2)])
