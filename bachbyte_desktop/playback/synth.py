"""A FluidSynth synthesizer and its sequencer, which sound through a device or into arrays."""

import os
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.playback.library import configure, drivers_to_try, fluid
from bachbyte_desktop.playback.messages import CHANNEL_COUNT, Control, Kind, Preset

FRAMES_PER_SECOND = 44_100
# Shorter periods drop out when the machine is busy.
_PERIOD_FRAMES = 1536
_ANY = -1
_AUDIO_DRIVERS = {
    "darwin": ("coreaudio",),
    "win32": ("wasapi", "dsound", "waveout"),
}.get(sys.platform, ("pulseaudio", "pipewire", "alsa", "jack"))
_SETTINGS: dict[str, str | int | float] = {
    "synth.sample-rate": float(FRAMES_PER_SECOND),
    "synth.midi-channels": CHANNEL_COUNT,
    "synth.polyphony": 384,
    "synth.gain": 1.75,
    "synth.dynamic-sample-loading": 1,
    "synth.lock-memory": 0,
    "synth.reverb.room-size": 0.7,
    "synth.reverb.damp": 0.4,
    "synth.reverb.width": 1.0,
    "synth.reverb.level": 0.7,
    "audio.period-size": _PERIOD_FRAMES,
    "audio.periods": 2,
}


class Synth:
    """Its clock is the sound that it has made, so what is sent ahead never drifts or jitters."""

    _synth = None

    def __init__(self) -> None:
        self._fluid = fluid()
        self._driver = None
        self._settings = self._fluid.new_fluid_settings()
        configure(self._settings, _SETTINGS)
        self._synth = self._fluid.new_fluid_synth(self._settings)
        self._sequencer = self._fluid.new_fluid_sequencer2(False)
        self._event = self._fluid.new_fluid_event()
        destination = self._fluid.fluid_sequencer_register_fluidsynth(self._sequencer, self._synth)
        self._fluid.fluid_event_set_dest(self._event, destination)

    def __del__(self) -> None:
        self.close()

    def close(self) -> None:
        if self._synth is None:
            return
        if self._driver:
            self._fluid.delete_fluid_audio_driver(self._driver)
        self._fluid.delete_fluid_event(self._event)
        self._fluid.delete_fluid_sequencer(self._sequencer)
        self._fluid.delete_fluid_synth(self._synth)
        self._fluid.delete_fluid_settings(self._settings)
        # A late call must raise, where the library would crash.
        self._synth = None
        del self._fluid

    def open_device(self) -> None:
        """Sound through the first audio driver that works."""
        for name in drivers_to_try("BACHBYTE_AUDIO", _AUDIO_DRIVERS):
            if configure(self._settings, {"audio.driver": name}):
                self._driver = self._fluid.new_fluid_audio_driver(self._settings, self._synth)
                if self._driver:
                    return
        raise BachByteError(
            "No audio output was found: connect speakers or headphones, and check that your"
            " system's sound is working."
        )

    def load_font(self, path: Path) -> dict[Preset, str]:
        """Return the names of the font's presets. Their samples are not read yet."""
        font_id = self._fluid.fluid_synth_sfload(self._synth, os.fsencode(path), False)
        names = {}
        if font_id != self._fluid.FLUID_FAILED:
            font = self._fluid.fluid_synth_get_sfont_by_id(self._synth, font_id)
            self._fluid.fluid_sfont_iteration_start(font)
            while preset := self._fluid.fluid_sfont_iteration_next(font):
                bank = self._fluid.fluid_preset_get_banknum(preset)
                program = self._fluid.fluid_preset_get_num(preset)
                name = self._fluid.fluid_preset_get_name(preset).decode("latin-1")
                names[Preset(font_id, bank, program)] = name.strip()
        if not names:
            raise BachByteError(f"{path.name} is damaged or is not a SoundFont (.sf2 or .sf3).")
        return dict(sorted(names.items()))

    def load_samples(self, preset: Preset) -> None:
        """Read a preset's samples now, or the audio thread would stop to do it."""
        self._fluid.fluid_synth_pin_preset(self._synth, *preset)

    def now_ms(self) -> int:
        return int(self._fluid.fluid_sequencer_get_tick(self._sequencer))

    def send(self, at_ms: int, control: Control, value: int, sender: int = 0) -> None:
        """Queue a message. Those due in the same millisecond arrive in no certain order."""
        calls, event = self._fluid, self._event
        channel, kind, number = control
        match kind:
            case Kind.KEY if value:
                calls.fluid_event_noteon(event, channel, number, value)
            case Kind.KEY:
                calls.fluid_event_noteoff(event, channel, number)
            case Kind.CONTROLLER:
                calls.fluid_event_control_change(event, channel, number, value)
            case Kind.BEND:
                calls.fluid_event_pitch_bend(event, channel, value)
            case Kind.BEND_RANGE:
                calls.fluid_event_pitch_wheelsens(event, channel, value)
            case Kind.PRESSURE:
                calls.fluid_event_channel_pressure(event, channel, value)
            case Kind.PRESET:
                calls.fluid_event_program_select(event, channel, *Preset.of(value))
        calls.fluid_event_set_source(event, sender)
        calls.fluid_sequencer_send_at(self._sequencer, event, at_ms, True)

    def cancel(self, sender: int) -> None:
        """Drop whatever a sender has queued."""
        self._fluid.fluid_sequencer_remove_events(self._sequencer, sender, _ANY, _ANY)

    def has_key(self, preset: Preset, pitch: int) -> bool:
        """Say whether a preset makes any sound at a pitch. This disturbs a synthesizer in use."""
        self._fluid.fluid_synth_program_select(self._synth, 0, *preset)
        self.silence()
        self._fluid.fluid_synth_noteon(self._synth, 0, pitch, 80)
        return bool(self._fluid.fluid_synth_get_active_voice_count(self._synth))

    def silence(self) -> None:
        """Cut off every sound of a synthesizer that has no device."""
        self._fluid.fluid_synth_all_sounds_off(self._synth, _ANY)
        self.render(256)

    def render(self, frame_count: int) -> NDArray[np.float32]:
        """Make the next stereo frames, where no device is doing so. They may pass full scale."""
        frames = np.empty((frame_count, 2), np.float32)
        address = frames.ctypes.data
        self._fluid.fluid_synth_write_float(self._synth, frame_count, address, 0, 2, address, 1, 2)
        return frames
