"""The files that were opened or saved last."""

from pathlib import Path

from bachbyte_desktop.editor.settings import Settings

_SETTING = "files.recent"
_MOST_KEPT = 10


class RecentFiles:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @property
    def paths(self) -> list[Path]:
        """Newest first. One on a drive that is unplugged stays, for when it comes back."""
        return [
            Path(path)
            for path in self._settings.get(_SETTING, list[object]())
            if isinstance(path, str)
        ]

    def add(self, path: Path) -> None:
        self._settings.reread(_SETTING)
        paths = dict.fromkeys([path.absolute(), *self.paths])
        self._settings.set(_SETTING, [str(each) for each in paths][:_MOST_KEPT])

    def clear(self) -> None:
        self._settings.set(_SETTING, [])
