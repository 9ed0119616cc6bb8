"""What the user has chosen that belongs to no piece: layout, recent files, the last model."""

import json
from typing import Any, TypeVar

from bachbyte_desktop.locations import user_folder

VERSION = 1
_DAMAGED_NAME = "settings.damaged.json"
_Value = TypeVar("_Value")


class Settings:
    """Named JSON values. Names that this release does not know are kept for those that do."""

    def __init__(self) -> None:
        self._path = user_folder() / "settings.json"
        self.damage = ""  # why the file could not be read, in words for the user
        self._values = self._stored()
        self._unsaved: dict[str, Any] = {}

    def get(self, name: str, default: _Value) -> _Value:
        """Return a setting, or the default where it is absent or of another type."""
        value: Any = self._values.get(name)
        kinds: Any = (int, float) if isinstance(default, float) else type(default)
        return value if isinstance(value, kinds) else default

    def reread(self, name: str) -> None:
        """Take up what another window has stored, before adding to it."""
        if name not in self._unsaved:
            self._values[name] = self._stored().get(name)

    def set(self, name: str, value: object) -> None:
        if self._values.get(name) != value:
            self._values[name] = self._unsaved[name] = value

    def save(self) -> None:
        """Write what was changed here, over whatever another window has written since."""
        if self._unsaved:
            # It is slow to load, and not needed to start.
            from bachbyte_desktop.atomic_file import write_atomically

            stored = {"version": VERSION, "settings": self._stored() | self._unsaved}
            if self.damage:
                self._path.replace(self._path.with_name(_DAMAGED_NAME))
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, json.dumps(stored, indent=1).encode())
            self._unsaved.clear()

    def _stored(self) -> dict[str, Any]:
        self.damage = ""
        try:
            return dict(json.loads(self._path.read_bytes())["settings"])
        except OSError:
            return {}
        except (ValueError, KeyError, TypeError, RecursionError) as fault:
            where = f" at line {fault.lineno}" if isinstance(fault, json.JSONDecodeError) else ""
            self.damage = (
                f"{self._path} is damaged{where}, so the usual settings are in force. "
                f"It will be kept as {_DAMAGED_NAME}."
            )
            return {}
