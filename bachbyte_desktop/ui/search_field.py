"""A field whose text narrows a list, which the arrow keys walk while the typing goes on."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from bachbyte_desktop.ui.controls import named

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class SearchField(QLineEdit):
    def __init__(self, prompt: str, results: QWidget) -> None:
        super().__init__(placeholderText=prompt)
        named(self, "Search", prompt)
        self._results = results

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            QApplication.sendEvent(self._results, event)
        else:
            super().keyPressEvent(event)
