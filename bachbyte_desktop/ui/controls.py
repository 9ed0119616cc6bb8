"""Small builders for controls, so that each has a name and a tooltip, and text stays text."""

from collections.abc import Callable
from html import escape
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from bachbyte_desktop.ui.theme.icons import icon

_Widget = TypeVar("_Widget", bound=QWidget)
_Box = TypeVar("_Box", bound=QBoxLayout)
ICON_SIZE = QSize(18, 18)
STRETCH = None  # in a row or column, takes up the spare room


class PassesWheelOn:
    """For a control in a panel that scrolls, which must not change as it passes the pointer."""

    def wheelEvent(self, event: QWheelEvent, /) -> None:
        event.ignore()


def named(widget: _Widget, name: str, tooltip: str = "") -> _Widget:
    """Give a control its accessible name and its tooltip, which is the name unless given."""
    widget.setAccessibleName(name)
    widget.setToolTip(plain_tooltip(tooltip or name))
    return widget


def plain_tooltip(text: str) -> str:
    """Tooltips guess whether they hold markup, so say that they do and escape the text."""
    wrapping = "pre-wrap" if len(text) > 60 else "pre"
    return f'<p style="white-space:{wrapping}">{escape(text)}</p>'


def without_mnemonic(text: str) -> str:
    """Keep an ampersand visible in a menu, a button or a tab."""
    return text.replace("&", "&&")


def label(text: str, look: str = "", wrap: bool = False) -> QLabel:
    """Return a plain-text label. Its look may be "heading" or "quiet"."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("look", look)
    return made


def button(text: str, tooltip: str, on_click: Callable[[], object], look: str = "") -> QPushButton:
    """Return a text button. The one that a panel is for has the look "primary"."""
    made = named(QPushButton(without_mnemonic(text)), text, tooltip)
    made.setProperty("look", look)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: on_click())
    return made


def restyle(widget: QWidget, look: str) -> None:
    """Change the look of a widget that may already be on show."""
    if widget.property("look") != look:
        widget.setProperty("look", look)
        widget.style().polish(widget)


def tool_button() -> QToolButton:
    """Return a flat button that leaves the keyboard with the roll when it is clicked."""
    made = QToolButton()
    made.setIconSize(ICON_SIZE)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def icon_button(icon_name: str, name: str, on_click: Callable[[], object]) -> QToolButton:
    made = named(tool_button(), name)
    made.setText(without_mnemonic(name))
    made.setIcon(icon(icon_name))
    made.clicked.connect(lambda: on_click())
    return made


def segment(text: str, name: str, tip: str, on_click: Callable[[], object]) -> QToolButton:
    """Return one of a row of buttons that stay down."""
    button = named(tool_button(), name, tip)
    button.setText(text)
    button.setCheckable(True)
    button.setProperty("look", "segment")
    button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    button.clicked.connect(lambda: on_click())
    return button


def dialog_buttons(go_on: QPushButton, cancel: QPushButton) -> QDialogButtonBox:
    """Return a dialog's two answers in this platform's order. Enter presses the first."""
    box = QDialogButtonBox()
    box.addButton(go_on, QDialogButtonBox.ButtonRole.AcceptRole)
    box.addButton(cancel, QDialogButtonBox.ButtonRole.RejectRole)
    restyle(go_on, "primary")
    go_on.setDefault(True)
    cancel.setAutoDefault(False)
    return box


def row(*parts: QWidget | QLayout | None, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: QWidget | QLayout | None, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


def holding(layout: QLayout, style_name: str = "") -> QWidget:
    """Return a widget around a layout. The name "panel" gives it a panel's background."""
    widget = QWidget()
    widget.setObjectName(style_name)
    widget.setLayout(layout)
    return widget


def _filled(box: _Box, parts: tuple[QWidget | QLayout | None, ...], spacing: int) -> _Box:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box
