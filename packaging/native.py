"""What the application takes from the machine that builds it, and what it leaves to the user's."""

import os
import re
import subprocess
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import resolve_library_path

from bachbyte_desktop.playback.library import fluid

# PyInstaller's record of a file: its name in the application, where it comes from, and its kind.
Entry = tuple[str, str, str]

_FONT_VARIABLE = "BACHBYTE_BUNDLE_FONT"
_DEBIAN_FONT = "/usr/share/sounds/sf3/FluidR3Mono_GM.sf3"
# Every Linux desktop has these, and only its own copies suit its drivers, settings and plug-ins.
_DESKTOP_LIBRARY = re.compile(
    r"lib(asound|cups|dbus-1|fontconfig|freetype|gbm|gcc_s|g(io|lib|module|object|thread)-2\.0"
    r"|stdc\+\+|systemd|X11|X11-xcb|z)\.so"
)


def fluidsynth() -> str:
    """Return the path of the library that BachByte plays through on this machine."""
    name: str = fluid().lib
    return name if Path(name).is_absolute() else resolve_library_path(name)


def soundfont() -> Path:
    font = Path(os.environ.get(_FONT_VARIABLE, _DEBIAN_FONT))
    if not font.is_file() or font.name != Path(_DEBIAN_FONT).name:
        raise SystemExit(f"Set {_FONT_VARIABLE} to the path of FluidR3Mono_GM.sf3.")
    return font


def without_desktop_libraries(binaries: list[Entry]) -> list[Entry]:
    """Leave out a Linux desktop's own libraries, and any that only they need."""
    from_system = {
        name: source
        for name, source, kind in binaries
        if kind == "BINARY" and "/" not in name and not source.startswith(sys.prefix)
    }
    kept = {Path(fluidsynth()).name} | {name for name in from_system if "libpython" in name}
    unread = [
        source
        for name, source, kind in binaries
        if kind != "SYMLINK" and (name in kept or name not in from_system)
    ]
    while unread:
        for name in _needs(unread.pop()) & from_system.keys() - kept:
            if not _DESKTOP_LIBRARY.match(name):
                kept.add(name)
                unread.append(from_system[name])
    return [each for each in binaries if each[0] in kept or each[0] not in from_system]


def _needs(library: str) -> set[str]:
    headers = subprocess.check_output(["objdump", "--private-headers", library], text=True)
    return set(re.findall(r"NEEDED\s+(\S+)", headers))
