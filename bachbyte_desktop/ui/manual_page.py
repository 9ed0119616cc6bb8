"""A page of Markdown, set to fit its width. Qt alone sets it without air and lets it overflow."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextImageFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from bachbyte_desktop.ui.theme.colours import colours

_MARGIN = 12


class ManualPage(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Page")
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(_MARGIN)
        self.document().setIndentWidth(20)
        self.anchorClicked.connect(self._follow)
        self.sourceChanged.connect(self._dress)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._dress()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._dress()

    def _follow(self, link: QUrl) -> None:
        target = self.source().resolved(link)
        if target.isLocalFile() and target.path().endswith(".md"):
            self.setSource(target)
        else:
            QDesktopServices.openUrl(target)

    def _dress(self) -> None:
        edit = QTextCursor(self.document())
        edit.beginEditBlock()  # so that the page is laid out once
        for block in _blocks(self.document()):
            _space(block)
            for span in block.textFormats():
                cursor = QTextCursor(block)
                cursor.setPosition(block.position() + span.start)
                cursor.setPosition(cursor.position() + span.length, QTextCursor.MoveMode.KeepAnchor)
                if span.format.isImageFormat():
                    cursor.setCharFormat(self._fitted(span.format.toImageFormat()))
                elif span.format.isAnchor():
                    span.format.setForeground(colours().accent)
                    cursor.setCharFormat(span.format)
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _rule(frame)
        edit.endEditBlock()

    def _fitted(self, form: QTextImageFormat) -> QTextImageFormat:
        """Scale a picture here, since Qt's painter would break up the small print in it."""
        url, ratio = self.document().baseUrl().resolved(form.name()), self.devicePixelRatioF()
        image = QImage(url.toLocalFile())
        if not image.isNull():
            form.setWidth(min(self.viewport().width() - 2 * _MARGIN - 1, image.width()))
            smoothly = Qt.TransformationMode.SmoothTransformation
            image = image.scaledToWidth(round(form.width() * ratio), smoothly)
            self.document().addResource(QTextDocument.ResourceType.ImageResource, url, image)
        return form


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def _space(block: QTextBlock) -> None:
    form = block.blockFormat()
    form.setNonBreakableLines(False)
    if form.headingLevel():
        form.setTopMargin(18)
        form.setBottomMargin(6)
    QTextCursor(block).setBlockFormat(form)


def _rule(table: QTextTable) -> None:
    """Give a table the page's width, and a thin line under each row in place of boxes."""
    form = table.format()
    form.setBorder(0)
    form.setBorderCollapse(True)
    form.setCellSpacing(0)
    form.setCellPadding(4)
    form.setMargin(0)
    form.setTopMargin(6)
    form.setBottomMargin(12)
    form.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    table.setFormat(form)
    for row in range(table.rows()):
        for column in range(table.columns()):
            cell = table.cellAt(row, column)
            look = cell.format().toTableCellFormat()
            look.setBottomBorder(1)
            look.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            look.setBottomBorderBrush(colours().border if row else colours().bar_line)
            cell.setFormat(look)
