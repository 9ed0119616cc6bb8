"""Slow work on a thread, with its progress and a Cancel button in the status bar."""

import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from bachbyte_desktop.progress import CancelledError, Progress
from bachbyte_desktop.ui.controls import STRETCH, icon_button, label, named, row

_Result = TypeVar("_Result")
_SHOWN_AFTER_SECONDS = 0.25  # quicker work would only flicker
_REFRESH_MS = 100


class Job:
    """One piece of running work. A job without a title runs unseen."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.share_done = 0.0
        self.cancelled = False
        self.started_at = time.monotonic()

    def cancel(self) -> None:
        """Stop the work at its next report of progress. Its result is never delivered."""
        self.cancelled = True

    def report(self, share_done: float) -> None:
        if self.cancelled:
            raise CancelledError
        self.share_done = share_done


class Jobs(QObject):
    changed = Signal()  # a job has started or ended
    _ended = Signal(object, object, object)

    def __init__(self, on_failed: Callable[[Exception], None], parent: QObject) -> None:
        super().__init__(parent)
        self._on_failed = on_failed
        self._threads: dict[Job, threading.Thread] = {}
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def running(self) -> list[Job]:
        return [job for job in self._threads if not job.cancelled]

    def start(
        self,
        title: str,
        work: Callable[[Progress], _Result],
        on_done: Callable[[_Result], object],
        on_failed: Callable[[Exception], object] | None = None,
    ) -> Job:
        """Run the work on a thread, and hand its result to on_done on the window's thread.

        A failure goes to the banner unless on_failed is given. Work that holds Python's lock
        for long should call editor.own_process.in_own_process.
        """
        job = Job(title)

        def run() -> None:
            try:
                self._ended.emit(job, on_done, [work(job.report)])
            except Exception as failure:
                self._ended.emit(job, on_failed or self._on_failed, [failure])

        self._threads[job] = threading.Thread(target=run, daemon=True)
        self._threads[job].start()
        self.changed.emit()
        return job

    def cancel(self, job: Job) -> None:
        job.cancel()
        self.changed.emit()

    def stop_all(self) -> None:
        for job in self._threads:
            job.cancel()
        for thread in self._threads.values():
            thread.join()

    def _deliver(self, job: Job, receiver: Callable[[Any], object], outcome: list[Any]) -> None:
        self._threads.pop(job).join()
        try:
            if not job.cancelled:
                receiver(*outcome)
        finally:
            self.changed.emit()


class JobIndicator(QWidget):
    """Shows the newest job that has run long enough to be waited for."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._title = label("")
        self._bar = named(QProgressBar(), "Progress", "How much of the work is done")
        self._bar.setTextVisible(False)
        self._bar.setFixedWidth(140)
        cancel = icon_button("mdi6.close-circle-outline", "Cancel", self._cancel)
        cancel.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setLayout(row(STRETCH, self._title, self._bar, cancel))
        self._timer = QTimer(self, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._refresh)
        jobs.changed.connect(self._refresh)
        self.hide()

    def _newest(self) -> Job | None:
        return next((job for job in reversed(self._jobs.running) if job.title), None)

    def _cancel(self) -> None:
        if job := self._newest():
            self._jobs.cancel(job)

    def _refresh(self) -> None:
        job = self._newest()
        self.setVisible(bool(job and time.monotonic() - job.started_at > _SHOWN_AFTER_SECONDS))
        if job:
            self._title.setText(f"{job.title}…")
            self._bar.setRange(0, 100 if job.share_done else 0)
            self._bar.setValue(round(100 * job.share_done))
            self._timer.start()
        else:
            self._timer.stop()
