"""The whole window, opened for a benchmark, with settings of its own."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from unittest import mock

from PySide6.QtWidgets import QApplication

from bachbyte_desktop.ui.window import MainWindow

_PATIENCE_SECONDS = 15
_IDLE_SECONDS = 0.0005


class Sitting:
    def __init__(self, width: int, height: int) -> None:
        self.application = QApplication.instance() or QApplication([])
        self.window = MainWindow()
        self.workspace = self.window.workspace
        self.document = self.workspace.document
        self.frames_ms: list[float] = []  # each turn of the event loop, with whatever it painted
        self.window.resize(width, height)
        self.window.show()
        self.wait(lambda: self.window.has_started and self.is_idle())

    def is_idle(self) -> bool:
        return not self.workspace.jobs.running

    def wait(
        self,
        is_done: Callable[[], bool],
        clock: Callable[[], float] = time.perf_counter,
        patience_seconds: float = _PATIENCE_SECONDS,
    ) -> float:
        """Turn the event loop until something is so and has been painted. Return the time."""
        turns_left, deadline = 2, time.perf_counter() + patience_seconds
        while turns_left:
            assert time.perf_counter() < deadline, "the window never caught up"
            start = clock()
            self.application.processEvents()
            self.frames_ms.append(1000 * (clock() - start))
            turns_left = turns_left - 1 if is_done() else 2
            time.sleep(_IDLE_SECONDS)
        return time.perf_counter()


@contextmanager
def sit_down(width: int, height: int) -> Iterator[Sitting]:
    """It is drawn off screen, unless QT_QPA_PLATFORM says otherwise, and makes no sound."""
    with tempfile.TemporaryDirectory() as home:
        private = {"BACHBYTE_HOME": home, "BACHBYTE_AUDIO": "none", "BACHBYTE_MIDI": "none"}
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        with mock.patch.dict(os.environ, private):
            sitting = Sitting(width, height)
            try:
                yield sitting
            finally:
                sitting.workspace.may_close.clear()
                sitting.window.close()
