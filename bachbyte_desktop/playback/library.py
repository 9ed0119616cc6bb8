"""Finds the FluidSynth library, and binds the functions that pyfluidsynth lacks or slows."""

import contextlib
import ctypes
import importlib
import io
import os
import sys
from collections.abc import Mapping
from ctypes import c_char_p, c_int, c_short, c_uint, c_void_p
from functools import cache
from types import SimpleNamespace
from typing import Any

from bachbyte_desktop.errors import BachByteError

_LOG_LEVELS = range(5)
_HOW_TO_INSTALL = {
    "darwin": 'run "brew install fluid-synth"',
    "win32": "unpack FluidSynth's release zip and add its bin folder to PATH",
}.get(sys.platform, "install your system's FluidSynth package (libfluidsynth3 on Debian)")

# These return at once, so they keep Python's lock. A call that gave it up would wait 5 ms to get
# it back from a busy thread, and a bar of music takes hundreds of calls.
_QUICK: dict[str, tuple[Any, ...]] = {
    "fluid_event_set_source": (None, c_void_p, c_short),
    "fluid_event_noteon": (None, c_void_p, c_int, c_short, c_short),
    "fluid_event_noteoff": (None, c_void_p, c_int, c_short),
    "fluid_event_control_change": (None, c_void_p, c_int, c_short, c_int),
    "fluid_event_pitch_bend": (None, c_void_p, c_int, c_int),
    "fluid_event_pitch_wheelsens": (None, c_void_p, c_int, c_int),
    "fluid_event_channel_pressure": (None, c_void_p, c_int, c_int),
    "fluid_event_program_select": (None, c_void_p, c_int, c_uint, c_short, c_short),
    "fluid_sequencer_send_at": (c_int, c_void_p, c_void_p, c_uint, c_int),
    "fluid_sequencer_remove_events": (None, c_void_p, c_short, c_short, c_int),
    "fluid_sequencer_get_tick": (c_uint, c_void_p),
    "fluid_midi_event_get_type": (c_int, c_void_p),
    "fluid_midi_event_get_key": (c_int, c_void_p),
    "fluid_midi_event_get_velocity": (c_int, c_void_p),
    "fluid_sfont_iteration_start": (None, c_void_p),
    "fluid_sfont_iteration_next": (c_void_p, c_void_p),
    "fluid_preset_get_name": (c_char_p, c_void_p),
    "fluid_preset_get_banknum": (c_int, c_void_p),
    "fluid_preset_get_num": (c_int, c_void_p),
    "fluid_set_log_function": (c_void_p, c_int, c_void_p, c_void_p),
}
_SLOW: dict[str, tuple[Any, ...]] = {
    "fluid_synth_pin_preset": (c_int, c_void_p, c_int, c_int, c_int),
    "fluid_synth_write_float": (c_int, c_void_p, c_int, *(c_void_p, c_int, c_int) * 2),
}


@cache
def fluid() -> Any:
    """Return pyfluidsynth's functions together with ours."""
    try:
        # It reports where it found the library, which would spoil the command line's output.
        with contextlib.redirect_stdout(io.StringIO()):
            wrapper = importlib.import_module("fluidsynth")
        functions = vars(wrapper).copy()
        for loader, signatures in [(ctypes.PyDLL, _QUICK), (ctypes.CDLL, _SLOW)]:
            library = loader(wrapper.lib)
            for name, (result, *arguments) in signatures.items():
                functions[name] = function = getattr(library, name)
                function.restype, function.argtypes = result, arguments
    except (ImportError, OSError, AttributeError) as error:
        raise BachByteError(
            f"Sound needs FluidSynth 2.2 or later: {_HOW_TO_INSTALL}, then start BachByte again."
        ) from error
    for level in _LOG_LEVELS:
        functions["fluid_set_log_function"](level, None, None)
    return SimpleNamespace(**functions)


def configure(settings: int, values: Mapping[str, str | int | float]) -> bool:
    """Change FluidSynth's settings, and say whether it accepted them all."""
    accepted = True
    for name, value in values.items():
        if isinstance(value, str):
            result = fluid().fluid_settings_setstr(settings, name.encode(), value.encode())
        elif isinstance(value, int):
            result = fluid().fluid_settings_setint(settings, name.encode(), value)
        else:
            result = fluid().fluid_settings_setnum(settings, name.encode(), value)
        accepted &= result == fluid().FLUID_OK
    return accepted


def drivers_to_try(variable: str, usual: tuple[str, ...]) -> tuple[str, ...]:
    """Return the driver that an environment variable names, if it does, or else the usual ones."""
    named = os.environ.get(variable)
    return (named,) if named else usual
