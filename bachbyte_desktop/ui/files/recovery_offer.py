"""Offers back the pieces that were unsaved when a window died, one at a time."""

from collections.abc import Iterator
from functools import partial

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.recovery import RecoveryFile, recovery_files
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats.files import read_file
from bachbyte_desktop.ui.decisions import decide
from bachbyte_desktop.ui.files.autosave import claimed
from bachbyte_desktop.ui.files.piece_files import PieceFiles
from bachbyte_desktop.ui.workspace import Workspace

_TOPIC = "recovery"


def install(workspace: Workspace) -> None:
    offer = _Offer(workspace)
    workspace.started.connect(offer.show_next)
    workspace.add_listing(offer.commands)


def _abandoned() -> list[RecoveryFile]:
    # Each lock is let go at once, as it drops out of use.
    return [file for file in recovery_files() if claimed(file)]


def _described(file: RecoveryFile) -> str:
    when = file.written_at
    return f"“{file.origin().name}” from {when.day} {when:%B} at {when:%H:%M}"


class _Offer:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._files = workspace.find(PieceFiles)

    def commands(self) -> Iterator[Command]:
        for file in _abandoned():
            yield Command(
                f"file.recover.{file.folder.name}",
                f"Recover {_described(file)}",
                partial(self._recover, file),
                menu="File/Unsaved Pieces",
                group=10,
            )

    def show_next(self) -> None:
        self._workspace.banners.dismiss(_TOPIC)
        if files := _abandoned():
            others = f" {len(files) - 1} more will follow." if len(files) > 1 else ""
            self._workspace.tell(
                f"Your unsaved work on {_described(files[0])} has been kept.{others}",
                {
                    "Recover": partial(self._recover, files[0]),
                    "Discard…": partial(self._discard, files[0]),
                },
                topic=_TOPIC,
            )

    def _recover(self, file: RecoveryFile) -> None:
        try:
            if self._files.may_leave_piece() and (lock := claimed(file)):
                self._files.take_up(read_file(file.path).score, file.origin(), modified=True)
                self._files.autosave.adopt(file, lock)
                self._workspace.say(f"Recovered {_described(file)}")
        except BachByteError as failure:
            self._workspace.report(failure)
        self.show_next()

    def _discard(self, file: RecoveryFile) -> None:
        question = f"Discard the unsaved work on {_described(file)}?"
        answer = decide(self._workspace.window, question, "This cannot be undone.", ["Discard"])
        if answer is not None and (lock := claimed(file)):
            file.discard()
            lock.unlock()
        self.show_next()
