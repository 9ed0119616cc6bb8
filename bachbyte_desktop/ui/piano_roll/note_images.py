"""The ready-made images of notes, their names and their padlocks."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetrics, QPainter, QPen, QPixmap

from bachbyte_desktop.ui.piano_roll.placing import Look, parts_of
from bachbyte_desktop.ui.theme.colours import Colours, mixed
from bachbyte_desktop.ui.theme.icons import icon
from bachbyte_desktop.ui.theme.styling import small_font

Label = tuple[QPixmap, int]  # with its width
RADIUS = 3
_LARGEST_TEXT = 11


@lru_cache(128)
def bar_image(ink: int, length: int, height: int, scale: float, theme: Colours) -> QPixmap:
    """Return a note as long as the window. Shorter ones take its start and its end."""
    look, colour, is_locked = parts_of(ink, theme)
    fill, outline = colour, mixed(colour, theme.note_text, 0.3)
    if look == Look.DIMMED:
        fill = outline = mixed(colour, theme.row_in_scale, 0.68)
    elif look == Look.TAKE:
        fill, outline = mixed(colour, theme.row_in_scale, 0.68), colour
    elif look == Look.SELECTED:
        fill, outline = colour.lighter(112), theme.selected_outline
    thickness = max(1, int(scale)) * (1.5 if look >= Look.TAKE and height >= 8 * scale else 1)
    image = _blank(length, height)
    radius = min(RADIUS * scale, height / 5)
    shape = QRectF(thickness / 2, thickness / 2, length - thickness, height - thickness)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(outline, thickness))
        painter.setBrush(fill)
        painter.drawRoundedRect(shape, radius, radius)
        if is_locked:
            painter.setBrush(QBrush(mixed(fill, theme.note_text, 0.3), Qt.BrushStyle.BDiagPattern))
            painter.drawRoundedRect(shape, radius, radius)
    return image


@lru_cache(1024)
def label_image(name: str, ink: int, height: int, scale: float, theme: Colours) -> Label:
    font = small_font(round(min(_LARGEST_TEXT * scale, max(0.75 * height, 9 * scale))))
    metrics, margin = QFontMetrics(font), round(3 * scale)
    image = _blank(metrics.horizontalAdvance(name) + margin + 1, height)
    with QPainter(image) as painter:
        painter.setFont(font)
        painter.setPen(_text_colour(ink, theme))
        painter.drawText(QPointF(margin, round((height + metrics.capHeight()) / 2)), name)
    return image, image.width()


@lru_cache(64)
def padlock_image(ink: int, size: int, theme: Colours) -> QPixmap:
    image = _blank(size, size)
    with QPainter(image) as painter:
        icon("mdi6.lock").paint(painter, QRect(1, 1, size - 2, size - 2))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), _text_colour(ink, theme))
    return image


def _text_colour(ink: int, theme: Colours) -> QColor:
    look = parts_of(ink, theme)[0]
    return {Look.DIMMED: theme.quiet_text, Look.TAKE: theme.text}.get(look, theme.note_text)


def _blank(width: int, height: int) -> QPixmap:
    image = QPixmap(width, height)
    image.fill(Qt.GlobalColor.transparent)
    return image
