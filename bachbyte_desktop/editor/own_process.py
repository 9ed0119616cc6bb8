"""Runs slow work in a disposable process, so that it holds no lock here and dies on Cancel."""

import multiprocessing
import tempfile
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from bachbyte_desktop.atomic_file import write_atomically
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.progress import Progress
from bachbyte_desktop.score.piece import Score

_Result = TypeVar("_Result")
_CANCEL_CHECK_SECONDS = 0.05


def in_own_process(work: Callable[..., _Result], *arguments: object, progress: Progress) -> _Result:
    """Return work(*arguments, progress=...). The function and its arguments must pickle."""
    context = multiprocessing.get_context("spawn")
    inbox, outbox = context.Pipe(duplex=False)
    process = context.Process(target=work_and_report, args=(outbox, work, arguments), daemon=True)
    with inbox:
        with outbox:
            process.start()
        try:
            result: _Result = await_result(inbox.poll, inbox.recv, progress)
            return result
        finally:
            process.kill()
            process.join()


def write_in_own_process(
    write: Callable[..., _Result], score: Score, path: Path, progress: Progress
) -> _Result:
    """Return write(score, path, progress=...), which leaves nothing behind if it is killed."""
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, path.name)
        result = in_own_process(write, score, draft, progress=progress)
        progress(1)
        write_atomically(path, draft.read_bytes())
    return result


def await_result(
    poll: Callable[[float], bool], receive: Callable[[], tuple[str, Any]], progress: Progress
) -> Any:
    share_done = 0.0
    while True:
        progress(share_done)
        if not poll(_CANCEL_CHECK_SECONDS):
            continue
        try:
            kind, content = receive()
        except (EOFError, OSError):
            raise BachByteError("The work stopped early, perhaps for lack of memory.") from None
        if kind == "result":
            return content
        if kind == "failure":
            raise content
        share_done = content


def work_and_report(
    outbox: Connection, work: Callable[..., object], arguments: tuple[object, ...]
) -> None:
    try:
        result = work(*arguments, progress=lambda share: outbox.send(("progress", share)))
        outbox.send(("result", result))
    except BachByteError as failure:
        outbox.send(("failure", BachByteError(str(failure))))
    except Exception:
        outbox.send(("failure", RuntimeError(traceback.format_exc())))
