"""Starts Qt, shows the window and runs it until it closes."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtGui import QIcon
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
    if path:
        window.workspace.started.connect(lambda: window.workspace.open_wanted.emit(path))
    window.workspace.started.connect(_collect_garbage_again)
    window.show()
    return application.exec()


def _collect_garbage_again() -> None:
    gc.freeze()  # what was made so far lasts, and need never be searched in the middle of a drag
    gc.enable()
