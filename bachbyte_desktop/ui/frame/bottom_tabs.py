"""The drawer under the roll. Each page is built when it is first shown."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QStackedWidget, QToolButton, QWidget

from bachbyte_desktop.ui.controls import STRETCH, row


class BottomTabs(QStackedWidget):
    """The pages; the strip of tabs is apart, so that it stays when the drawer is shut."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.open_title = ""
        self.strip = QFrame()
        self.strip.setObjectName("tabs")
        self._tabs = row(STRETCH, spacing=2)
        self._tabs.setContentsMargins(6, 2, 6, 2)
        self.strip.setLayout(self._tabs)
        self._builders: dict[str, Callable[[], QWidget]] = {}
        self._pages: dict[str, QWidget] = {}
        self.hide()
        self.strip.hide()

    def add(self, title: str, tab: QToolButton, build: Callable[[], QWidget]) -> None:
        self._tabs.insertWidget(len(self._builders), tab)
        self._builders[title] = build
        self.strip.show()

    def open(self, title: str) -> None:
        """Show a page, or shut the drawer if there is none of that title."""
        self.open_title = title if title in self._builders else ""
        if self.open_title:
            if title not in self._pages:
                self._pages[title] = self._builders[title]()
                self.addWidget(self._pages[title])
            self.setCurrentWidget(self._pages[title])
        self.setVisible(bool(self.open_title))
