"""A row of labelled bars, any of which can be clicked or reached with the arrow keys."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from bachbyte_desktop.ui.theme.colours import colours
from bachbyte_desktop.ui.theme.styling import small_font

_LINE_HEIGHT = 16
_WIDEST_BAR = 64
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_PRESSES = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_CENTRED = Qt.AlignmentFlag.AlignCenter


class Bar(NamedTuple):
    label: str
    height: float  # from 0 to 1
    figure: str
    footnote: str = ""
    stands_out: bool = False


class BarChart(QWidget):
    clicked = Signal(int)

    def __init__(self, narrowest_bar: int) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()
        self.empty_text = ""
        self._narrowest = narrowest_bar
        self._pointed: int | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumHeight(5 * _LINE_HEIGHT)

    @property
    def room(self) -> int:
        """How many bars fit."""
        return max(1, self.width() // self._narrowest)

    def show_bars(self, bars: Sequence[Bar], empty_text: str = "") -> None:
        self.bars, self.empty_text = bars, empty_text
        described = ", ".join(f"{bar.label} {bar.figure}" for bar in bars[: self.room])
        self.setAccessibleDescription(described or empty_text)
        self.update()

    def column(self, index: int) -> QRectF:
        width = min(max(self.width() / max(len(self.bars), 1), self._narrowest), _WIDEST_BAR)
        return QRectF(index * width, 0, width, self.height())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = int(event.position().x() // self.column(0).width())
        self._point_at(index if 0 <= index < len(self.bars) else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if self._pointed is not None and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(self._pointed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS and self.bars:
            index = 0 if self._pointed is None else self._pointed + _STEPS[Qt.Key(event.key())]
            self._point_at(index % len(self.bars))
        elif event.key() in _PRESSES and self._pointed in range(len(self.bars)):
            self.clicked.emit(self._pointed)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.bars:
                painter.setPen(theme.quiet_text)
                painter.drawText(self.rect(), _CENTRED | Qt.TextFlag.TextWordWrap, self.empty_text)
            feet = _LINE_HEIGHT * (1 + any(bar.footnote for bar in self.bars))
            for index, bar in enumerate(self.bars):
                place = self.column(index)
                if place.intersects(QRectF(event.rect())):
                    if index == self._pointed:
                        _fill(painter, place, theme.hover)
                    _paint_bar(painter, place.adjusted(0, _LINE_HEIGHT, 0, -feet - 2), bar)

    def _point_at(self, index: int | None) -> None:
        if index != self._pointed:
            self._pointed = index
            shape = (
                Qt.CursorShape.ArrowCursor if index is None else Qt.CursorShape.PointingHandCursor
            )
            self.setCursor(shape)
            self.update()


def percent(chance: float) -> str:
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def _paint_bar(painter: QPainter, room: QRectF, bar: Bar) -> None:
    theme = colours()
    body = room.adjusted(4, (room.height() - 2) * (1 - bar.height), -4, 0)
    _fill(painter, body, theme.voice(0) if bar.stands_out else theme.accent)
    for text, top, colour, size in (
        (bar.figure, body.top() - _LINE_HEIGHT, theme.quiet_text, 11),
        (bar.label, room.bottom() + 2, theme.text, 12),
        (bar.footnote, room.bottom() + 2 + _LINE_HEIGHT, theme.quiet_text, 10),
    ):
        painter.setPen(colour)
        painter.setFont(small_font(size))
        painter.drawText(
            QRectF(room.left() - 4, top, room.width() + 8, _LINE_HEIGHT), _CENTRED, text
        )


def _fill(painter: QPainter, place: QRectF, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(place, 3, 3)
