"""The environment in which benchmarks start BachByte as a new process."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def as_installed() -> Iterator[dict[str, str]]:
    """Yield one with no settings, sound or MIDI, and with compiled modules kept between runs."""
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {
            "BACHBYTE_HOME": str(Path(folder, "home")),
            "BACHBYTE_AUDIO": "none",
            "BACHBYTE_MIDI": "none",
            "PYTHONPATH": str(Path(__file__).resolve().parents[1]),
        }
        if environment.pop("PYTHONDONTWRITEBYTECODE", None):
            environment["PYTHONPYCACHEPREFIX"] = str(Path(folder, "compiled"))
        if sys.platform == "linux" and not environment.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
            environment["QT_QPA_PLATFORM"] = "offscreen"
        yield environment
