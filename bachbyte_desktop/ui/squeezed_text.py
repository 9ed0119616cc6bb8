"""Text in a lane, where each label has only the room up to the next one."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

_GAP = 2.5
_NARROWEST = 0.6  # of its usual width; any narrower cannot be read


def paint_squeezed(painter: QPainter, start: QPointF, text: str, room: float) -> None:
    """Paint text narrower if it must be, or dots where even that would not fit."""
    squeeze = (room - _GAP) / max(painter.fontMetrics().horizontalAdvance(text), 1)
    if squeeze >= 1:
        painter.drawText(start, text)
    elif squeeze >= _NARROWEST:
        painter.save()
        painter.translate(start)
        painter.scale(squeeze, 1)
        painter.drawText(0, 0, text)
        painter.restore()
    else:
        painter.drawText(start, "…" if room > 4 * _GAP else ".")
