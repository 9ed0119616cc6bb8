"""The files that verovio ships, found without loading it."""

import base64
import re
from importlib.util import find_spec
from pathlib import Path

MUSIC_FONT = "Leipzig"


def verovio_resources() -> Path:
    verovio = find_spec("verovio")
    assert verovio and verovio.origin
    return Path(verovio.origin).parent / "data"


def text_fonts() -> list[bytes]:
    """Return the fonts by whose measures words and signs are spaced."""
    sheets = (
        (verovio_resources() / f"{name}.css").read_text() for name in (MUSIC_FONT, "Liberation")
    )
    return [base64.b64decode(font) for font in re.findall(r"base64,([^)]+)\)", "".join(sheets))]
