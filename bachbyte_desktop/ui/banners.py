"""Problems and notices above the roll, each with its remedies, until they are dismissed."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from bachbyte_desktop.ui.controls import button, column, icon_button, label, row

Remedies = Mapping[str, Callable[[], object]]  # a button's text, and what it does
_MOST_SHOWN = 3
_LONGEST_TEXT = 500  # characters; a damaged file can put anything into a message


class Banner(QFrame):
    def __init__(self, text: str, remedies: Remedies, calm: bool, dismiss: Callable[[], None]):
        super().__init__()
        self.setObjectName("banner")
        self.text = text
        self.setProperty("calm", calm)
        self.setAccessibleName(text)
        words = label(text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…", wrap=True)
        words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        words.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        words.setMinimumWidth(100)

        def take(remedy: Callable[[], object]) -> None:
            dismiss()
            remedy()

        buttons = (button(name, name, partial(take, each)) for name, each in remedies.items())
        layout = row(words, *buttons, icon_button("mdi6.close", "Dismiss", dismiss))
        layout.setStretch(0, 1)
        layout.setContentsMargins(12, 4, 6, 4)
        self.setLayout(layout)


class Banners(QWidget):
    """One banner to a topic: a newer message on a topic replaces the older."""

    def __init__(self) -> None:
        super().__init__()
        self._column = column(spacing=0)
        self.setLayout(self._column)
        self._by_topic: dict[str, Banner] = {}

    @property
    def texts(self) -> list[str]:
        return [banner.text for banner in self._by_topic.values()]

    def post(self, topic: str, text: str, remedies: Remedies, calm: bool) -> None:
        self.dismiss(topic)
        self._by_topic[topic] = Banner(text, remedies, calm, partial(self.dismiss, topic))
        self._column.addWidget(self._by_topic[topic])
        self._show_newest()

    def dismiss(self, topic: str) -> None:
        if banner := self._by_topic.pop(topic, None):
            banner.hide()
            banner.deleteLater()
            self._show_newest()

    def _show_newest(self) -> None:
        for age, banner in enumerate(reversed(self._by_topic.values())):
            banner.setVisible(age < _MOST_SHOWN)
