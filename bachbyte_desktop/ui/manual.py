"""The manual, in a window that can stay open beside the roll."""

from functools import cache, partial

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QTextCursor, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QComboBox, QDialog, QTextBrowser

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.locations import DOCS
from bachbyte_desktop.ui.controls import STRETCH, column, icon_button, named, row
from bachbyte_desktop.ui.theme.colours import colours
from bachbyte_desktop.ui.workspace import Workspace

_PAGES = ("tour", "generating", "editing", "score", "sound", "styles", "files", "models")
_SIZE = (720, 760)


def install(workspace: Workspace) -> None:
    manual = cache(lambda: workspace.provide(Manual(workspace)))

    def open_at(page: str) -> None:
        manual().turn_to(page)
        manual().show()
        manual().raise_()

    in_menu = partial(Command, menu="Help", group=-10)
    workspace.add_commands(
        [
            in_menu("help.tour", "Five-Minute Tour", partial(open_at, "tour"), keys=("F1",)),
            in_menu("help.manual", "Manual", partial(open_at, "generating")),
        ]
    )


class Manual(QDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window)
        self.setWindowTitle("BachByte Manual")
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName("Page")
        self.text.document().setDocumentMargin(16)
        self.text.anchorClicked.connect(self._follow)
        self.text.sourceChanged.connect(self._dress)
        self.pages = named(QComboBox(), "Pages")
        for page in _PAGES:
            heading = (DOCS / f"{page}.md").read_text(encoding="utf-8").partition("\n")[0]
            self.pages.addItem(heading.removeprefix("# "), page)
        self.pages.activated.connect(lambda: self.turn_to(self.pages.currentData()))
        back = icon_button("mdi6.arrow-left", "Back", self.text.backward)
        back.setEnabled(False)
        self.text.backwardAvailable.connect(back.setEnabled)
        layout = column(row(back, self.pages, STRETCH), self.text, spacing=8)
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)
        self.text.setFocus(Qt.FocusReason.OtherFocusReason)
        self.resize(_SIZE[0], min(_SIZE[1], workspace.window.height() - 40))

    def turn_to(self, page: str) -> None:
        self.text.setSource(QUrl.fromLocalFile(DOCS / f"{page}.md"))

    def _follow(self, link: QUrl) -> None:
        target = self.text.source().resolved(link)
        if target.isLocalFile() and target.path().endswith(".md"):
            self.text.setSource(target)
        else:
            QDesktopServices.openUrl(target)

    def _dress(self, source: QUrl) -> None:
        """Qt sets Markdown without air, and its tables in heavy boxes."""
        self.pages.setCurrentIndex(self.pages.findData(source.fileName().removesuffix(".md")))
        document = self.text.document()
        block = document.begin()
        while block.isValid():
            cursor, form = QTextCursor(block), block.blockFormat()
            if form.headingLevel():
                form.setTopMargin(18)
                form.setBottomMargin(6)
                cursor.setBlockFormat(form)
            block = block.next()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                table = frame.format()
                table.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                table.setBorderBrush(colours().border)
                table.setCellPadding(5)
                frame.setFormat(table)
