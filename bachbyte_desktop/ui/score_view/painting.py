"""Puts a section's picture on screen in the theme's colours, with the selection behind it."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from bachbyte_desktop.score.notes import NoteIds
from bachbyte_desktop.ui.score_view.picture import SHADES, Picture
from bachbyte_desktop.ui.theme.colours import Colours, colours, faint
from bachbyte_desktop.ui.theme.styling import small_font

_HALO_SPACES = 1.15
_WIDEST_NUMBER = 40


def paint_picture(painter: QPainter, origin: QPointF, picture: Picture) -> None:
    height, width = picture.pixels.shape
    image = QImage(picture.pixels.data, width, height, QImage.Format.Format_Indexed8)
    image.setColorTable(_shades(colours()))
    image.setDevicePixelRatio(picture.pixel_ratio)
    painter.drawImage(origin, image)


def paint_halos(painter: QPainter, origin: QPointF, picture: Picture, ids: NoteIds) -> None:
    radius = _HALO_SPACES * picture.staff_space
    xs = picture.heads["x"] + origin.x()
    heads = picture.heads[(xs > -radius) & (xs < painter.window().width() + radius)]
    halo = _halo(colours(), radius, picture.pixel_ratio)
    for _, x, y, _ in heads[np.isin(heads["id"], ids)].tolist():
        painter.drawImage(origin + QPointF(x - radius, y - radius), halo)


def paint_bar_numbers(painter: QPainter, origin: QPointF, picture: Picture, first: int) -> None:
    painter.setFont(small_font(10))
    painter.setPen(colours().quiet_text)
    for number, x in enumerate(picture.bar_xs[:-1], first):
        if number and -_WIDEST_NUMBER < origin.x() + x < painter.window().width():
            painter.drawText(origin + QPointF(x + 1, 0), str(number))


@lru_cache(2)
def _shades(theme: Colours) -> list[int]:
    inks: tuple[QColor, ...] = (theme.text, theme.accent)
    return [faint(ink, shade / (SHADES - 1)).rgba() for ink in inks for shade in range(SHADES)]


@lru_cache(4)
def _halo(theme: Colours, radius: float, pixel_ratio: float) -> QImage:
    side = int(2 * radius * pixel_ratio) + 2
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(pixel_ratio)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faint(theme.accent, 0.5))
        painter.drawEllipse(QRectF(0, 0, 2 * radius, 2 * radius))
    return image
