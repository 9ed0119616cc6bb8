"""What happens on a fault of ours: it is logged and shown, and the window carries on."""

import sys
import threading
import time
import traceback
from contextlib import suppress
from types import TracebackType

from PySide6.QtCore import QObject, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.locations import user_folder
from bachbyte_desktop.ui.workspace import Workspace

_LARGEST_LOG_BYTES = 1_000_000


class FaultLog(QObject):
    """Takes every exception that nothing caught, on any thread, until the window closes."""

    _happened = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window)
        self._workspace = workspace
        self._path = user_folder() / "bachbyte.log"
        self._last_trace = ""
        # Queued, since a fault may come from another thread or from the middle of painting.
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)
        self._earlier_hooks = sys.excepthook, threading.excepthook
        sys.excepthook = self._take
        threading.excepthook = lambda it: self._take(it.exc_type, it.exc_value, it.exc_traceback)
        workspace.closing.connect(self._withdraw)

    def _withdraw(self) -> None:
        sys.excepthook, threading.excepthook = self._earlier_hooks

    def _take(
        self, kind: type[BaseException], fault: BaseException | None, trace: TracebackType | None
    ) -> None:
        if not isinstance(fault, BachByteError):
            self._log("".join(traceback.format_exception(kind, fault, trace)))
        self._happened.emit(fault)

    def _log(self, trace: str) -> None:
        if trace == self._last_trace:
            return  # a fault in painting comes back at every frame
        self._last_trace = trace
        print(trace, file=sys.stderr)
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if self._path.exists() and self._path.stat().st_size > _LARGEST_LOG_BYTES:
                self._path.replace(self._path.with_suffix(".old.log"))
            with self._path.open("a", encoding="utf-8", errors="backslashreplace") as log:
                log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{trace}\n")

    def _show(self, fault: BaseException) -> None:
        if isinstance(fault, BachByteError):
            self._workspace.report(fault)
            return
        message = (
            f"Something went wrong inside BachByte ({type(fault).__name__}: {fault}). "
            "Your piece is still here, and the log has the details."
        )
        remedies = {
            "Save": lambda: self._workspace.run("file.save"),
            "Open Log": lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(self._path)),
        }
        if message not in self._workspace.banners.texts:
            self._workspace.warn(message, remedies, topic="fault")
