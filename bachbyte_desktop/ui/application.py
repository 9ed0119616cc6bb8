"""Starts Qt, shows the window and runs it until it closes."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from bachbyte_desktop.locations import RESOURCES
from bachbyte_desktop.ui.unexpected import FaultLog
from bachbyte_desktop.ui.window import MainWindow


def run_window(path: Path | None) -> int:
    application = QApplication([sys.argv[0], "-style", "fusion"])  # the same base everywhere
    application.setApplicationName("BachByte")
    application.setDesktopFileName("bachbyte")
    application.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    # Python would turn Ctrl+C into an exception in some later event. Recovery keeps the piece.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = MainWindow()
    FaultLog(window.workspace)
    handed_files = HandedFiles(window)
    if path:
        handed_files.open(path)
    if sys.platform == "darwin":  # only there, since the filter sees every event
        application.installEventFilter(handed_files)
    window.workspace.started.connect(_collect_garbage_again)
    window.show()
    return application.exec()


class HandedFiles(QObject):
    """Opens the files that the system hands over. The Finder sends them as events."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def open(self, path: Path) -> None:
        workspace = self._window.workspace
        if self._window.has_started:
            workspace.open_wanted.emit(path)
        else:
            workspace.started.connect(lambda: workspace.open_wanted.emit(path))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QFileOpenEvent) and event.file()):
            return False
        self.open(Path(event.file()))
        return True


def _collect_garbage_again() -> None:
    gc.freeze()  # what was made so far lasts, and need never be searched in the middle of a drag
    gc.enable()
