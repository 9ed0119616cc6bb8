"""The folder of the user's styles. A file is named after its style, so listing opens none."""

import re
import unicodedata
from pathlib import Path
from urllib.parse import unquote

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.locations import RESOURCES, user_folder

EXTENSION = ".bachstyle"
YAMAN_FILE = RESOURCES / "styles" / f"yaman{EXTENSION}"
YAMAN_TITLE = "Raga Yaman"
LONGEST_NAME = 50
_BUILT_IN_NAMES = ("bach", "bach chorales", "yaman", YAMAN_TITLE.casefold())
# What some file system forbids, hides or reserves.
_UNSAFE = re.compile(r'[%<>:"/\\|?*]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d)\b).', re.IGNORECASE)


def styles_folder() -> Path:
    return user_folder() / "styles"


def saved_styles() -> dict[str, Path]:
    """Return the file of each of the user's styles, in order of name."""
    try:
        paths = [path for path in styles_folder().iterdir() if path.suffix == EXTENSION]
    except OSError:
        return {}
    found = {tidy_name(unquote(path.stem)): path for path in paths if path.name[0] != "."}
    names = sorted((name for name in found if name and not is_built_in(name)), key=str.casefold)
    return {name: found[name] for name in names}


def saved_as(name: str) -> Path | None:
    wanted = tidy_name(name).casefold()
    return next((path for each, path in saved_styles().items() if each.casefold() == wanted), None)


def is_built_in(name: str) -> bool:
    return name.casefold() in _BUILT_IN_NAMES


def tidy_name(name: str) -> str:
    shown = (each for each in name if unicodedata.category(each) != "Cs")
    spaced = "".join(" " if unicodedata.category(each) == "Cc" else each for each in shown)
    return " ".join(unicodedata.normalize("NFC", spaced).split())


def checked_name(name: str) -> str:
    name = tidy_name(name)
    if not name:
        raise BachByteError("Give the style a name.")
    if len(name) > LONGEST_NAME:
        raise BachByteError(f"A style's name may have at most {LONGEST_NAME} characters.")
    if is_built_in(name):
        raise BachByteError(f'"{name}" is a built-in style; choose another name.')
    return name


def free_name(wanted: str) -> str:
    """Return the name, with a number after it if it is taken."""
    name = stem = tidy_name(wanted)[:LONGEST_NAME].rstrip() or "My style"
    number = 1
    while is_built_in(name) or saved_as(name):
        number += 1
        name = f"{stem[: LONGEST_NAME - 5].rstrip()} {number}"
    return name


def file_name(name: str) -> str:
    return _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", name) + EXTENSION
