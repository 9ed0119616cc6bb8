"""Opens the window, if there is a display to open it on."""

import gc
import os
import sys
from pathlib import Path

from bachbyte_desktop.errors import BachByteError

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def open_window(path: Path | None) -> int:
    """Run the window until it closes, and return the exit status."""
    # Without a display Qt aborts, with a hint that blames a missing library.
    if sys.platform not in ("darwin", "win32") and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise BachByteError(
            'There is no display for the window; "bachbyte --help" lists what works without one.'
        )
    gc.disable()  # until the window is up: starting makes many objects, and no garbage
    try:
        # Once loaded, PySide reads the source of every module that is imported. So numpy and the
        # editor go first.
        import bachbyte_desktop.editor.step_entry  # noqa: F401
        from bachbyte_desktop.ui.application import run_window
    except ImportError as missing:
        raise BachByteError(f"The window needs a library that is missing: {missing}") from missing
    return run_window(path)
