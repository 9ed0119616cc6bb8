"""Runs first in every process of the self-contained application."""

import ctypes.util
import os
import sys
from pathlib import Path

_find_on_system = ctypes.util.find_library


def _find_library(name: str) -> str | None:
    """pyfluidsynth asks the system for its library. Answer with the application's own."""
    if "fluidsynth" in name:
        return str(next(Path(sys._MEIPASS).glob("*fluidsynth*")))
    return _find_on_system(name)


ctypes.util.find_library = _find_library

if sys.platform == "linux":
    # The user's programs, such as the one that shows the log, must not load our libraries.
    # Our own workers then start afresh, and set the path again for themselves.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    os.environ.pop("LD_LIBRARY_PATH", None)
    if users_path := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = users_path
