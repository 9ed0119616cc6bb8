"""The room under the toolbar: the roll in the middle, a panel on each side, a drawer below."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from bachbyte_desktop.editor.settings import Settings
from bachbyte_desktop.ui.controls import column, holding
from bachbyte_desktop.ui.frame.bottom_tabs import BottomTabs

_LEFT_WIDTH = 210
_RIGHT_WIDTH = 292
_DRAWER_HEIGHT = 240
_ROLL_SIZE = 400


class Panels(QSplitter):
    def __init__(self, banners: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.left, self.centre, self.right = (_Slot() for _ in range(3))
        self.bottom = BottomTabs()
        beside = _filled(QSplitter(Qt.Orientation.Horizontal), self.left, self.centre)
        above = _filled(QSplitter(Qt.Orientation.Vertical), beside, self.bottom)
        main = column(banners, above, self.bottom.strip, spacing=0)
        main.setStretchFactor(above, 1)
        _filled(self, holding(main), self.right)
        beside.setStretchFactor(1, 1)
        above.setStretchFactor(0, 1)
        self.setStretchFactor(0, 1)
        beside.setSizes([_LEFT_WIDTH, _ROLL_SIZE])
        above.setSizes([_ROLL_SIZE, _DRAWER_HEIGHT])
        self.setSizes([_ROLL_SIZE, _RIGHT_WIDTH])
        self._splitters = {"layout.left": beside, "layout.bottom": above, "layout.right": self}
        self._sides = {"layout.shows_left": self.left, "layout.shows_right": self.right}

    def remember(self, settings: Settings) -> None:
        for name, splitter in self._splitters.items():
            settings.set(name, as_text(splitter.saveState()))
        for name, side in self._sides.items():
            settings.set(name, not side.isHidden())
        settings.set("layout.tab", self.bottom.open_title)

    def restore(self, settings: Settings) -> None:
        for name, side in self._sides.items():
            side.setVisible(settings.get(name, True))
        for name, splitter in self._splitters.items():
            splitter.restoreState(from_text(settings.get(name, "")))


class _Slot(QWidget):
    """A place that is kept for a feature, so that nothing shifts when it arrives."""

    def __init__(self) -> None:
        super().__init__()
        self._column = column(spacing=0)
        self.setLayout(self._column)
        self.setObjectName("panel")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)

    def fill(self, widget: QWidget) -> None:
        self._column.addWidget(widget)
        self.setFocusProxy(widget)


def _filled(splitter: QSplitter, *widgets: QWidget) -> QSplitter:
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(1)
    for widget in widgets:
        splitter.addWidget(widget)
    return splitter


def as_text(state: QByteArray) -> str:
    return bytes(state.toBase64().data()).decode()


def from_text(text: str) -> QByteArray:
    return QByteArray.fromBase64(text.encode())
