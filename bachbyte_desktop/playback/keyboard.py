"""Input from every MIDI keyboard that is plugged in."""

import sys
from collections.abc import Callable
from ctypes import CFUNCTYPE, c_int, c_void_p
from pathlib import Path

from bachbyte_desktop.playback.library import configure, drivers_to_try, fluid
from bachbyte_desktop.score.midi_messages import NOTE_OFF, NOTE_ON

_MIDI_DRIVERS = {"darwin": ("coremidi",), "win32": ("winmidi",)}.get(sys.platform, ("alsa_seq",))
_Callback = CFUNCTYPE(c_int, c_void_p, c_void_p)


class MidiKeyboard:
    def __init__(self, on_key: Callable[[int, int], None], device: Path | None = None) -> None:
        """Report each pitch and velocity, which is zero for a lifted key, on another thread.

        A device is a file of raw MIDI bytes to read instead of the system's keyboards.
        """
        self._on_key = on_key
        self._callback = _Callback(self._receive)
        self._settings = fluid().new_fluid_settings()
        self._driver = None
        configure(self._settings, {"midi.autoconnect": 1, "midi.portname": "BachByte"})
        if device:
            configure(self._settings, {"midi.oss.device": str(device)})
        for name in ("oss",) if device else drivers_to_try("BACHBYTE_MIDI", _MIDI_DRIVERS):
            if not self._driver and configure(self._settings, {"midi.driver": name}):
                self._driver = fluid().new_fluid_midi_driver(self._settings, self._callback, None)

    def close(self) -> None:
        if self._driver:
            fluid().delete_fluid_midi_driver(self._driver)
        if self._settings:
            fluid().delete_fluid_settings(self._settings)
        self._driver = self._settings = None

    def _receive(self, _: int, event: int) -> int:
        status = fluid().fluid_midi_event_get_type(event)
        if status in (NOTE_ON, NOTE_OFF):
            velocity = fluid().fluid_midi_event_get_velocity(event) if status == NOTE_ON else 0
            self._on_key(fluid().fluid_midi_event_get_key(event), velocity)
        return 0
