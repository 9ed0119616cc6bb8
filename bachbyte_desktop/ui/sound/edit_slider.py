"""A slider that edits the piece as it moves, with one undo step for each drag."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider

from bachbyte_desktop.editor.document import Document
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.controls import PassesWheelOn


class EditSlider(PassesWheelOn, QSlider):
    def __init__(
        self,
        document: Document,
        undo_label: str,
        values: range,
        edit: Callable[[Score, int], Score],
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setRange(values[0], values[-1])
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._gesture = object()
        self.sliderPressed.connect(self._begin_gesture)
        self.sliderReleased.connect(self._begin_gesture)
        self.valueChanged.connect(
            lambda value: document.apply(
                undo_label, lambda score: edit(score, value), gesture=self._gesture
            )
        )

    def show_value(self, value: int) -> None:
        with QSignalBlocker(self):
            self.setValue(value)

    def _begin_gesture(self) -> None:
        self._gesture = object()
