"""File > Open Chorale: a list to search by title or BWV number."""

from PySide6.QtWidgets import (
    QDialog,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from bachbyte_desktop.formats.chorales import Chorale, all_chorales, matching
from bachbyte_desktop.ui.controls import button, column, dialog_buttons, label, row
from bachbyte_desktop.ui.search_field import SearchField

_CREDIT = "From music21’s corpus, as edited by Margaret Greentree."


class ChoraleFinder(QDialog):
    def __init__(self, chorales: list[Chorale], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Open Chorale")
        self._chorales = self._found = chorales
        self.list = QTreeWidget(columnCount=2)
        self.query = SearchField("Title or BWV number", self.list)
        self.query.textChanged.connect(self._search)
        self.list.setRootIsDecorated(False)
        self.list.setHeaderHidden(True)
        self.list.setAccessibleName("Chorales")
        self.list.setColumnWidth(0, 140)
        self.list.itemDoubleClicked.connect(self.accept)
        self._open = button("Open", "Open the chosen chorale", self.accept)
        cancel = button("Cancel", "Open nothing", self.reject)
        layout = column(
            self.query,
            self.list,
            row(label(_CREDIT, "quiet"), dialog_buttons(self._open, cancel)),
            spacing=10,
        )
        layout.setContentsMargins(14, 14, 14, 12)
        self.setLayout(layout)
        self.resize(620, 480)
        self.query.setFocus()
        self._search("")

    @property
    def chosen(self) -> Chorale:
        return self._found[self.list.currentIndex().row()]

    def _search(self, query: str) -> None:
        self._found = matching(self._chorales, query)
        items = [QTreeWidgetItem([f"BWV {each.bwv}", each.title]) for each in self._found]
        self.list.clear()
        self.list.addTopLevelItems(items)
        if items:
            self.list.setCurrentItem(items[0])
        self._open.setEnabled(bool(items))


def choose_chorale(parent: QWidget) -> Chorale | None:
    finder = ChoraleFinder(all_chorales(), parent)
    chosen = finder.chosen if finder.exec() else None
    finder.deleteLater()
    return chosen
