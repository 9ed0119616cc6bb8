"""The manual, in a window that can stay open beside the roll."""

from functools import cache, partial

from PySide6.QtCore import QRect, Qt, QUrl
from PySide6.QtWidgets import QComboBox, QDialog

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.locations import DOCS
from bachbyte_desktop.ui.controls import STRETCH, column, icon_button, named, row
from bachbyte_desktop.ui.manual_page import ManualPage
from bachbyte_desktop.ui.workspace import Workspace

_PAGES = ("tour", "generating", "editing", "score", "sound", "styles", "files", "models")
_WIDTH, _TALLEST = 480, 860
_BARS_HEIGHT = 96  # the menus and the toolbar, and then our own title bar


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
        self.text = ManualPage()
        self.text.sourceChanged.connect(self._name_page)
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
        self._stand_beside(workspace.window.geometry())

    def turn_to(self, page: str) -> None:
        self.text.setSource(QUrl.fromLocalFile(DOCS / f"{page}.md"))

    def _stand_beside(self, window: QRect) -> None:
        """Where the screen has no room for that, cover the tracks, which the tour does without."""
        screen = self.screen().availableGeometry()
        place = QRect(0, window.top(), _WIDTH, min(window.height(), _TALLEST))
        if window.right() + _WIDTH < screen.right():
            place.moveLeft(window.right() + 1)
        else:
            place.moveLeft(max(window.left() - _WIDTH, screen.left()))
        if place.intersects(window):
            place.setTop(window.top() + _BARS_HEIGHT)
        self.setGeometry(place)

    def _name_page(self, source: QUrl) -> None:
        self.pages.setCurrentIndex(self.pages.findData(source.fileName().removesuffix(".md")))
