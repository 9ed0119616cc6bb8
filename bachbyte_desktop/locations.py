"""Where the shipped files and the user's own files are."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries these folders inside the package; a checkout has them beside it.
_SHIPPED = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent

RESOURCES = _SHIPPED / "resources"
DOCS = _SHIPPED / "docs"
SOUNDFONTS = _SHIPPED / "soundfonts"


def user_folder() -> Path:
    """Return the folder for settings, styles, recovery files and the log. It may not exist yet."""
    return Path(os.environ.get("BACHBYTE_HOME") or user_data_path("BachByte", appauthor=False))
