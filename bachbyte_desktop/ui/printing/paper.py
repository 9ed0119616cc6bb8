"""Paints pages, and sends them to a printer or into a PDF."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from bachbyte_desktop.atomic_file import write_atomically
from bachbyte_desktop.engraving.page_setup import PAPERS, PageSetup
from bachbyte_desktop.engraving.pages import (
    COMPOSER_HEIGHT,
    FOOTER_HEIGHT,
    MARGIN,
    TITLE_HEIGHT,
    Page,
    pages_of,
)
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.progress import Progress, stage, unwatched
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.printing.ink import make_ready, paint_drawing, print_drawing, serif

Align = Qt.AlignmentFlag
_INK = QColor(Qt.GlobalColor.black)
_TITLE_SIZE, _COMPOSER_SIZE, _FOOTER_SIZE, _SMALLEST_SIZE = 720, 390, 320, 220


def page_size(paper: str) -> QPageSize:
    return QPageSize(QPageSize.PageSizeId[paper])


def write_pdf(
    score: Score, path: Path, setup: PageSetup, progress: Progress = unwatched
) -> tuple[str, ...]:
    """Engrave a piece into a vector PDF. It needs no display, and has no notices to return."""
    pages = pages_of(score, setup, stage(progress, 0, 0.6))
    make_ready()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(page_size(pages[0].paper))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(score.title)
    writer.setAuthor(score.composer)
    writer.setCreator("BachByte Desktop")
    print_pages(writer, pages, stage(progress, 0.6, 1))
    write_atomically(path, bytes(buffer.data().data()))
    return ()


def print_pages(device: QPagedPaintDevice, pages: Sequence[Page], progress: Progress) -> None:
    painter = QPainter()
    if not painter.begin(device):
        raise BachByteError("The printer could not be started; check that it is connected.")
    try:
        for index, page in enumerate(pages):
            progress(index / len(pages))
            if index:
                device.newPage()
            paint_page(painter, page, QRectF(0, 0, device.width(), device.height()))
    finally:
        painter.end()


def paint_page(painter: QPainter, page: Page, sheet: QRectF) -> None:
    """Paint a page as large as a rectangle allows."""
    width, height = PAPERS[page.paper]
    scale = min(sheet.width() / width, sheet.height() / height)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(sheet.topLeft())
    painter.scale(scale, scale)
    painter.setPen(_INK)
    box = QRectF(MARGIN, MARGIN, width - 2 * MARGIN, TITLE_HEIGHT * bool(page.title))
    if page.number == 1:
        _fit_text(painter, box, page.title, _TITLE_SIZE, Align.AlignHCenter, bold=True)
        box = QRectF(box.left(), box.bottom(), box.width(), COMPOSER_HEIGHT)
        _fit_text(painter, box, page.composer, _COMPOSER_SIZE, Align.AlignRight)
    footer = QRectF(MARGIN, height - MARGIN - FOOTER_HEIGHT / 2, box.width(), FOOTER_HEIGHT)
    _fit_text(
        painter, footer, f"{page.number} / {page.page_count}", _FOOTER_SIZE, Align.AlignHCenter
    )
    if page.number > 1:  # so that a dropped sheet finds its way back
        footer.setWidth(0.42 * footer.width())
        _fit_text(painter, footer, page.title, _FOOTER_SIZE, Align.AlignLeft)
    paint = print_drawing if isinstance(painter.device(), QPagedPaintDevice) else paint_drawing
    for drawing, top, system_scale in page.systems:
        painter.save()
        painter.translate(MARGIN, top)
        painter.scale(system_scale, system_scale)
        paint(painter, drawing, _INK)
        painter.restore()
    painter.restore()


def _fit_text(
    painter: QPainter, box: QRectF, text: str, size: float, align: Align, *, bold: bool = False
) -> None:
    """Paint text in a box, wrapping it and making it smaller as need be."""
    text, flags = " ".join(text.split()), align | Align.AlignTop | Qt.TextFlag.TextWordWrap
    while size > _SMALLEST_SIZE:
        needed = QFontMetricsF(serif(size, bold=bold)).boundingRect(box, flags, text)
        if needed.height() <= box.height() and needed.width() <= box.width():
            break
        size *= 0.92
    painter.setFont(serif(size, bold=bold))
    painter.drawText(box, flags, text)
