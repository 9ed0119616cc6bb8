"""Which SoundFont to play, and the catalogue of instruments to look for in it."""

import json
import tomllib
from functools import cache
from pathlib import Path

from bachbyte_desktop.atomic_file import write_atomically
from bachbyte_desktop.locations import SOUNDFONTS, user_folder

BUILT_IN_FONT = SOUNDFONTS / "BachByteOrgan.sf2"
FONT_SUFFIXES = (".sf2", ".sf3")
HOW_TO_GET_INSTRUMENTS = (
    "Get a General MIDI SoundFont, such as the free FluidR3Mono_GM.sf3, and pick it with"
    " Play › Choose SoundFont."
)
_SYSTEM_FONTS = tuple(
    Path(prefix, "share", name)
    for name in (
        "sounds/sf3/FluidR3Mono_GM.sf3",
        "sounds/sf3/default-GM.sf3",
        "sounds/sf2/default-GM.sf2",
        "soundfonts/default.sf2",
        "soundfonts/FluidR3_GM.sf2",
    )
    for prefix in ("/usr", "/usr/local", "/opt/homebrew")
)


@cache
def catalogue() -> dict[str, int]:
    """Return the General MIDI program of each instrument that is offered by name."""
    return tomllib.loads((SOUNDFONTS / "instruments.toml").read_text(encoding="utf-8"))


def chosen_font() -> Path | None:
    try:
        return Path(json.loads(_choice_file().read_bytes())["path"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def choose_font(path: Path | None) -> None:
    """Remember the user's font, for the window and the command line, or with None forget it."""
    choice = {"version": 1, "path": str(path.absolute()) if path else None}
    user_folder().mkdir(parents=True, exist_ok=True)
    write_atomically(_choice_file(), json.dumps(choice).encode())


def fonts_to_try() -> list[Path]:
    """Return the fonts that are preferred to the built-in one, best first."""
    chosen = chosen_font()
    added = [
        path
        for path in sorted(SOUNDFONTS.iterdir())
        if path.suffix.lower() in FONT_SUFFIXES and path != BUILT_IN_FONT
    ]
    return ([chosen] if chosen else []) + added + [path for path in _SYSTEM_FONTS if path.is_file()]


def _choice_file() -> Path:
    return user_folder() / "soundfont.json"
