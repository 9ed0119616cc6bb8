"""New, Open and Save, and the questions that keep them from costing the user any work."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from bachbyte_desktop.editor.origin import PROJECT_SUFFIX, Origin
from bachbyte_desktop.editor.own_process import in_own_process
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats.files import (
    COMPRESSED_MUSICXML,
    PROJECT,
    format_of,
    read_file,
    write_file,
)
from bachbyte_desktop.formats.outcome import Opened
from bachbyte_desktop.progress import Progress
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.decisions import decide
from bachbyte_desktop.ui.files.autosave import Autosave
from bachbyte_desktop.ui.files.choosers import choose_to_write, last_folder
from bachbyte_desktop.ui.files.recent import RecentFiles
from bachbyte_desktop.ui.jobs import Job
from bachbyte_desktop.ui.workspace import Workspace

_Read = TypeVar("_Read")
FILE_TOPIC = "file"
# Larger files take longer to read than a process takes to start.
_LARGEST_QUICK_BYTES = 300_000
_XML_BYTES_PER_ZIPPED_BYTE = 20
_UNFIT_FOR_FILE_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]+')
_LONGEST_STEM = 60
_DIALOG_WAIT_MS = 200


class PieceFiles:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._document = workspace.document
        self._opening: Job | None = None
        self.autosave = Autosave(workspace)
        self.recent = RecentFiles(workspace.settings)
        self._document.changed.connect(self._show_title)
        self._show_title()

    @property
    def origin(self) -> Origin:
        return self.autosave.origin

    def start_piece(self, score: Score, name: str = Origin.name) -> bool:
        """Put a piece that has no file, such as an example, in place of the open one."""
        agreed = self.may_leave_piece()
        if agreed:
            self.take_up(score, Origin(name))
        return agreed

    def open(self, path: Path) -> None:
        """Read a file in the background. The open piece is left alone unless that succeeds."""
        self.fetch(path.name, partial(_read, path), partial(self._arrive, Origin.of(path)))

    def fetch(
        self, name: str, read: Callable[[Progress], _Read], arrive: Callable[[_Read], object]
    ) -> None:
        """Read a piece in place of any that is on its way, and hand it over between dialogs."""

        def hand_over(outcome: _Read) -> None:
            if QApplication.activeModalWidget():  # that dialog is about the piece that is open now
                retry = partial(hand_over, outcome)
                QTimer.singleShot(_DIALOG_WAIT_MS, self._workspace.window, retry)
            elif not job.cancelled:
                arrive(outcome)

        if self._opening:
            self._opening.cancel()
        job = self._opening = self._workspace.jobs.start(f"Opening {name}", read, hand_over)

    def take_up(self, score: Score, origin: Origin, *, modified: bool = False) -> None:
        """Replace the open piece, which the user has already agreed to leave."""
        if self._opening:
            self._opening.cancel()
        self.autosave.discard()
        self.autosave.origin = origin
        self._workspace.banners.dismiss(FILE_TOPIC)
        self._document.load(score, modified=modified)

    def may_leave_piece(self) -> bool:
        """Ask about unsaved work, and say whether it has been saved or given up."""
        if not self._workspace.settle_previews("leaving this piece"):
            return False
        if not all(agrees() for agrees in self._workspace.may_leave):
            return False
        if not self._document.is_modified:
            return True
        answer = decide(
            self._workspace.window,
            f"Save the changes to “{self.origin.name}”?",
            "They will be lost if you do not.",
            ["Save", "Don’t Save"],
        )
        return self._save(self.origin.project_path) if answer == 0 else answer is not None

    def save(self) -> bool:
        return self._workspace.settle_previews("saving") and self._save(self.origin.project_path)

    def save_as(self) -> bool:
        return self._workspace.settle_previews("saving") and self._save(None)

    def choose_destination(self, title: str, kind: str, extensions: Sequence[str]) -> Path | None:
        """Ask where to write, suggesting the piece's own name, but never the file it came from."""
        source = self.origin.path
        name = source.stem if source else self._document.score.title or self.origin.name
        stem = _UNFIT_FOR_FILE_NAMES.sub(" ", name)[:_LONGEST_STEM].strip(" .") or Origin.name
        if source and not self.origin.project_path and source.suffix.lower() in extensions:
            stem += " (BachByte)"
        folder = source.parent if source else last_folder(self._workspace)
        suggestion = folder / f"{stem}{extensions[0]}"
        return choose_to_write(self._workspace, title, suggestion, kind, extensions)

    def _arrive(self, origin: Origin, opened: Opened) -> None:
        assert origin.path
        if not self.may_leave_piece():
            return
        if origin.was_changed_elsewhere and not self._document.is_modified:
            self.open(origin.path)  # the user has just saved over what we read
            return
        self.take_up(opened.score, origin)
        self.recent.add(origin.path)
        self._workspace.say(f"Opened {origin.path.name}")
        if opened.notices:
            notice = " ".join([f"Opened “{origin.path.name}”.", *opened.notices])
            self._workspace.tell(notice)

    def _save(self, path: Path | None) -> bool:
        if path and self.origin.was_changed_elsewhere:
            answer = decide(
                self._workspace.window,
                f"“{path.name}” has been changed outside this window.",
                "Saving over it would lose those changes.",
                ["Save a Copy…", "Save Over It"],
            )
            if answer is None:
                return False
            path = path if answer else None
        path = path or self.choose_destination("Save As", PROJECT.name, [PROJECT_SUFFIX])
        if path is None:
            return False
        try:
            write_file(self._document.score, path)
        except BachByteError as failure:
            self._workspace.warn(str(failure), {"Save Elsewhere…": self.save_as}, FILE_TOPIC)
            return False
        self.autosave.origin = Origin.of(path)
        self._document.mark_saved()
        self.autosave.discard()
        self.recent.add(path)
        self._workspace.banners.dismiss(FILE_TOPIC)
        self._workspace.say(f"Saved {path.name}")
        return True

    def _show_title(self) -> None:
        name = self.origin.name.replace("[*]", "[*][*]")  # Qt's place for the modified mark
        self._workspace.window.setWindowTitle(f"{name}[*] – BachByte")
        self._workspace.window.setWindowModified(self._document.is_modified)


def _read(path: Path, progress: Progress) -> Opened:
    kind = format_of(path)
    try:
        size = path.stat().st_size
    except OSError:
        size = 0  # reading it will name the cause
    size *= _XML_BYTES_PER_ZIPPED_BYTE if kind is COMPRESSED_MUSICXML else 1
    if kind is PROJECT or size <= _LARGEST_QUICK_BYTES:
        return read_file(path, progress)
    return in_own_process(read_file, path, progress=progress)
