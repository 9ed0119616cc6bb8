"""The strip under the menus, made of the sections that features add."""

from bisect import bisect

from PySide6.QtWidgets import QFrame, QWidget

from bachbyte_desktop.ui.controls import STRETCH, holding, row


class Toolbar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("toolbar")
        self.setMinimumHeight(39)  # so that the roll stays put when the sections arrive
        self._places: list[int] = []
        self._row = row(STRETCH, spacing=0)
        self._row.setContentsMargins(8, 4, 8, 6)
        self.setLayout(self._row)

    def add_section(self, section: QWidget, place: int) -> None:
        """Add a group of controls. Sections stand left to right in order of place."""
        index = bisect(self._places, place)
        self._places.insert(index, place)
        if len(self._places) > 1:
            divider = QFrame()
            divider.setObjectName("divider")
            divider.setFixedSize(1, 20)
            spaced = row(divider)
            spaced.setContentsMargins(10, 0, 10, 0)
            self._row.insertWidget(max(0, 2 * index - 1), holding(spaced))
        self._row.insertWidget(2 * index, section)
