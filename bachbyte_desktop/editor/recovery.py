"""Recovery files: a copy of each unsaved piece, kept until the user saves or discards it.

Each has a folder, with an ordinary project file and a note of where the piece came from.
"""

import json
import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from bachbyte_desktop.atomic_file import write_atomically
from bachbyte_desktop.editor.origin import PROJECT_SUFFIX, Origin
from bachbyte_desktop.formats.files import write_file
from bachbyte_desktop.locations import user_folder
from bachbyte_desktop.score.piece import Score

VERSION = 1
_PIECE_NAME = f"Recovery{PROJECT_SUFFIX}"


@dataclass(frozen=True)
class RecoveryFile:
    folder: Path

    @classmethod
    def new(cls) -> "RecoveryFile":
        return cls(_folder() / os.urandom(8).hex())

    @property
    def path(self) -> Path:
        return self.folder / _PIECE_NAME

    @property
    def lock_path(self) -> Path:
        """Held by the window that has the piece open, so that no other window offers it."""
        return self.folder.with_suffix(".lock")

    @property
    def written_at(self) -> datetime:
        with suppress(OSError):
            return datetime.fromtimestamp(self.path.stat().st_mtime)
        return datetime.now()

    def origin(self) -> Origin:
        try:
            note = json.loads(self._note_path.read_bytes())
            return Origin(str(note["name"]), note["path"] and Path(note["path"]), note["stamp"])
        except (OSError, ValueError, KeyError, TypeError):
            return Origin()

    def write(self, score: Score, origin: Origin) -> None:
        path = origin.path and str(origin.path)
        note = {"version": VERSION, "name": origin.name, "path": path, "stamp": origin.stamp}
        if not self._note_path.exists() or self.origin() != origin:
            write_atomically(self._note_path, json.dumps(note).encode())
        write_file(score, self.path)

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()  # first, so that half a discard offers nothing
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def _note_path(self) -> Path:
        return self.folder / "origin.json"


def recovery_files() -> list[RecoveryFile]:
    """Return every copy, newest first, including those of pieces that are open now."""
    files = (RecoveryFile(path.parent) for path in _folder().glob(f"*/{_PIECE_NAME}"))
    return sorted(files, key=lambda file: file.written_at, reverse=True)


def _folder() -> Path:
    return user_folder() / "recovery"
