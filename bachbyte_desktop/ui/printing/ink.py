"""Draws engraved music with Qt, in the window or in a process that has no display."""

import sys
from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QGuiApplication, QPainter
from PySide6.QtSvg import QSvgRenderer

from bachbyte_desktop.engraving.drawing import Drawing, Words
from bachbyte_desktop.engraving.fonts import MUSIC_FONT, text_fonts
from bachbyte_desktop.engraving.signs import SIGN_SIZE, take_signs

_SERIFS = ["Liberation Serif", "Times New Roman", "Times"]
_ANCHOR_SHARES = {"start": 0, "middle": 0.5, "end": 1}


@cache
def make_ready() -> QGuiApplication | None:
    """Load the fonts, starting Qt first if this process has no window."""
    started = None
    if not QGuiApplication.instance():
        # Windows always has a desktop, and its fonts can be had only through it.
        platform = "windows" if sys.platform == "win32" else "offscreen"
        started = QGuiApplication(["bachbyte", "-platform", platform])
    for font in text_fonts():
        QFontDatabase.addApplicationFontFromData(font)
    return started  # the cache keeps it alive


def serif(size: float, *, bold: bool = False, italic: bool = False) -> QFont:
    font = QFont(_SERIFS, italic=italic)
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setPixelSize(max(round(size), 1))
    font.setBold(bold)
    return font


def paint_drawing(painter: QPainter, drawing: Drawing, ink: QColor, hidden: str = "") -> None:
    """Paint at the origin, in the drawing's own units, leaving out one kind of words."""
    QSvgRenderer(drawing.svg).render(painter, QRectF(0, 0, drawing.width, drawing.height))
    painter.setPen(ink)
    for words in drawing.words:
        if words.kind != hidden:
            _paint_words(painter, words)


def print_drawing(painter: QPainter, drawing: Drawing, ink: QColor) -> None:
    """Paint for a printer or a PDF, with letters for signs if the system could load their font."""
    drawing, signs = take_signs(drawing) if QFontDatabase.hasFamily(MUSIC_FONT) else (drawing, [])
    paint_drawing(painter, drawing, ink)
    painter.setFont(_music_font(SIGN_SIZE))
    for sign in signs:
        painter.drawText(QPointF(sign.x, sign.y), sign.letter)


def _music_font(size: float) -> QFont:
    font = serif(size)
    font.setFamilies([MUSIC_FONT])
    return font


def _paint_words(painter: QPainter, words: Words) -> None:
    fonts = []
    for run in words.runs:
        if run.is_symbol:
            font = _music_font(run.size)
        else:
            font = serif(run.size, bold=words.kind == "tempo", italic=words.kind == "mNum")
        fonts.append((run.text, font, QFontMetricsF(font).horizontalAdvance(run.text)))
    x = words.x - _ANCHOR_SHARES[words.anchor] * sum(width for _, _, width in fonts)
    for text, font, width in fonts:
        painter.setFont(font)
        painter.drawText(QPointF(x, words.y), text)
        x += width
