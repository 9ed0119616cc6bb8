"""Text in a lane, where each label has only the room up to the next one."""

from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QStaticText

from bachbyte_desktop.ui.theme.styling import small_font

_GAP = 2.5
_FONT_PIXELS = 12
_STRETCHES = (100, 87, 75, 62)  # percent of the usual width; any narrower cannot be read


def paint_squeezed(painter: QPainter, left: float, top: float, text: str, room: float) -> None:
    """Paint text narrower if it must be, or dots where even that would not fit."""
    fitting = (each for each in _STRETCHES if _width(text) * each / 100 <= room - _GAP)
    if (stretch := next(fitting, None)) is None:
        text, stretch = "…" if room > 4 * _GAP else ".", _STRETCHES[-1]
    painter.setFont(_font(stretch))
    painter.drawStaticText(QPointF(left, top), _laid_out(text, stretch))


@lru_cache
def _font(stretch: int) -> QFont:
    font = small_font(_FONT_PIXELS)
    font.setStretch(stretch)
    return font


@lru_cache(4096)
def _width(text: str) -> float:
    return QFontMetricsF(_font(_STRETCHES[0])).horizontalAdvance(text)


@lru_cache(4096)
def _laid_out(text: str, stretch: int) -> QStaticText:
    laid_out = QStaticText(text)
    laid_out.setTextFormat(Qt.TextFormat.PlainText)
    laid_out.prepare(font=_font(stretch))
    return laid_out
