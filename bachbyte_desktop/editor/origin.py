"""Where the open piece came from, which decides what it is called and where Save may write."""

from dataclasses import dataclass
from pathlib import Path

PROJECT_SUFFIX = ".bachbyte"


@dataclass(frozen=True)
class Origin:
    name: str = "Untitled"
    path: Path | None = None
    stamp: str = ""  # the file's size and time when we last read or wrote it

    @classmethod
    def of(cls, path: Path) -> "Origin":
        path = path.absolute()
        return cls(path.stem if _is_project(path) else path.name, path, _stamp(path))

    @property
    def project_path(self) -> Path | None:
        """Where Save writes. A MIDI or MusicXML file holds less than we do, so never there."""
        return self.path if self.path and _is_project(self.path) else None

    @property
    def was_changed_elsewhere(self) -> bool:
        return self.path is not None and _stamp(self.path) not in ("", self.stamp)


def _is_project(path: Path) -> bool:
    return path.suffix.lower() == PROJECT_SUFFIX


def _stamp(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_size}:{status.st_mtime_ns}"
