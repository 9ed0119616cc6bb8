"""The main window: a frame that the features fill, and that remembers its layout."""

from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QMainWindow

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.ui.controls import column, holding
from bachbyte_desktop.ui.features import FEATURES, FIRST_FEATURES
from bachbyte_desktop.ui.frame.menus import add_menus
from bachbyte_desktop.ui.frame.panels import as_text, from_text
from bachbyte_desktop.ui.jobs import JobIndicator
from bachbyte_desktop.ui.workspace import Workspace

_FIRST_SIZE = (1440, 860)
_TITLE_BAR_HEIGHT = 40
_SETTINGS_SAVE_MS = 2000


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(self)
        self.has_started = False
        self._was_painted = False
        self._is_closed = False
        body = column(workspace.toolbar, workspace.panels, spacing=0)
        body.setStretchFactor(workspace.panels, 1)
        self.setCentralWidget(holding(body))
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setMinimumHeight(30)
        add_menus(self.menuBar(), workspace.actions)
        self._install(FIRST_FEATURES)
        self._restore_layout()
        workspace.refresh()
        workspace.panels.centre.setFocus()
        self._settings_timer = QTimer(self, interval=_SETTINGS_SAVE_MS)
        self._settings_timer.timeout.connect(self._save_settings)
        self._settings_timer.start()

    def event(self, event: QEvent) -> bool:
        # Space always plays, so Enter is the key that presses the button that has the focus.
        if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            button = self.focusWidget()
            if isinstance(button, QAbstractButton) and event.type() != QEvent.Type.KeyRelease:
                event.accept()
                if event.type() == QEvent.Type.KeyPress:
                    button.click()
                return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._was_painted:
            self._was_painted = True
            QTimer.singleShot(0, self, self._start)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._is_closed:
            return
        if not all(agrees() for agrees in self.workspace.may_close):
            event.ignore()
            return
        self._is_closed = True
        self._settings_timer.stop()
        self.workspace.settings.set("layout.window", as_text(self.saveGeometry()))
        self.workspace.panels.remember(self.workspace.settings)
        self.workspace.jobs.stop_all()
        self.workspace.closing.emit()
        self._save_settings()

    def _install(self, features: Iterable[str]) -> None:
        for feature in features:
            import_module(f"{__package__}.{feature}").install(self.workspace)

    def _start(self) -> None:
        if not self._is_closed:
            self.statusBar().addPermanentWidget(JobIndicator(self.workspace.jobs))
            self._install(FEATURES)
            if damage := self.workspace.settings.damage:
                self.workspace.tell(damage, topic="settings")
            self.has_started = True
            self.workspace.started.emit()
            self.workspace.panels.bottom.open(self.workspace.settings.get("layout.tab", ""))
            self.workspace.refresh()

    def _restore_layout(self) -> None:
        settings = self.workspace.settings
        if not self.restoreGeometry(from_text(settings.get("layout.window", ""))):
            room = self.screen().availableSize()
            # The title bar is not yet known, and must not push the status bar off the screen.
            height = min(_FIRST_SIZE[1], room.height() - _TITLE_BAR_HEIGHT)
            self.resize(min(_FIRST_SIZE[0], room.width()), height)
        self.workspace.panels.restore(settings)

    def _save_settings(self) -> None:
        # They are tried again shortly, and recovery already warns of a folder that fails.
        with suppress(BachByteError, OSError):
            self.workspace.settings.save()
