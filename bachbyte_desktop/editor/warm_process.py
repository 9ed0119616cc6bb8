"""A process that stays ready for work which would hold Python's lock here, such as engraving."""

import multiprocessing
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from bachbyte_desktop.editor.own_process import await_result, work_and_report
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.progress import Progress

_Result = TypeVar("_Result")


class WarmProcess:
    """It starts at the first call, and again after a call is cancelled or crashes it."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._running: tuple[BaseProcess, Connection] | None = None

    def call(self, work: Callable[..., _Result], *arguments: object, progress: Progress) -> _Result:
        """Return work(*arguments, progress=...). Call it from a thread: it waits."""
        with self._turn:
            progress(0)
            if not (self._running and self._running[0].is_alive()):
                self._start()
            assert self._running
            line = self._running[1]
            try:
                with suppress(OSError):  # waiting for the result will report its death
                    line.send((work, arguments))
                result: _Result = await_result(line.poll, partial(self._receive, line), progress)
            except BachByteError:
                raise
            except BaseException:
                self._stop()
                raise
            return result

    def close(self) -> None:
        with self._turn:
            self._stop()

    def _receive(self, line: Connection) -> Any:
        try:
            return line.recv()
        except (EOFError, OSError):
            self._stop()  # it may seem alive for a moment more
            raise

    def _start(self) -> None:
        self._stop()
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with theirs:
            process.start()
        self._running = process, ours

    def _stop(self) -> None:
        if self._running:
            (process, line), self._running = self._running, None
            process.kill()
            process.join()
            line.close()


def _serve(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The line breaks however the app ends, even if it is killed, and that ends this process.
    with suppress(EOFError, OSError):
        while True:
            work_and_report(line, *line.recv())
