"""How a preset is played so that it matches the others, and the measurements that decide it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.playback.feed import Feed
from bachbyte_desktop.playback.messages import DRUM_BANK, Control, Controls, Kind, Preset
from bachbyte_desktop.playback.synth import FRAMES_PER_SECOND, Synth
from bachbyte_desktop.score.midi_messages import VOLUME
from bachbyte_desktop.score.notes import DEFAULT_VELOCITY, HIGHEST_PITCH
from bachbyte_desktop.score.track import DEFAULT_VOLUME

METRONOME = (DRUM_BANK + 1, 0)  # a bank and program that no track can have

# Every part plays this far down, which leaves room to raise a quiet instrument.
UNMEASURED_GAIN_DB = -11.0
_CHORD_LOUDNESS_DB = -27.0
# No note is held from one chord to the next.
_CHORDS = ((43, 59, 62, 67), (48, 55, 64, 72), (53, 57, 65, 74), (45, 52, 60, 69), (50, 58, 70, 77))
_CHORD_MS = 750
_REVERB_SECONDS = 2
_OCTAVE = 12


@dataclass(frozen=True)
class Voicing:
    preset: Preset
    gain_db: float = UNMEASURED_GAIN_DB
    compass: range = range(HIGHEST_PITCH + 1)

    def settings(self, channel: int, volume: float) -> Controls:
        # A SoundFont's gain goes as the square of the volume controller.
        trimmed = min(round(volume * 10 ** (self.gain_db / 40)), 127)
        return {
            Control(channel, Kind.PRESET): self.preset.code,
            Control(channel, Kind.CONTROLLER, VOLUME): trimmed,
        }

    def key(self, pitch: int) -> int:
        """Move a pitch that would be silent by octaves into the compass, as organ stops do."""
        while pitch < self.compass.start:
            pitch += _OCTAVE
        while pitch >= self.compass.stop:
            pitch -= _OCTAVE
        return pitch


def measured(idle: Synth, preset: Preset) -> Voicing:
    """Play a preset on a synthesizer that nobody hears, to find its compass and loudness."""
    keys = [pitch for pitch in range(HIGHEST_PITCH + 1) if idle.has_key(preset, pitch)]
    if len(keys) < _OCTAVE:
        return Voicing(preset)
    untrimmed = Voicing(preset, 0, range(keys[0], keys[-1] + 1))
    idle.silence()
    idle.render(_REVERB_SECONDS * FRAMES_PER_SECOND)
    feed, at_ms = Feed(idle, sender=0), idle.now_ms()
    for chord in _CHORDS:
        keys_down = {Control(0, Kind.KEY, untrimmed.key(each)): DEFAULT_VELOCITY for each in chord}
        feed.bring_to(at_ms, untrimmed.settings(0, DEFAULT_VOLUME) | keys_down)
        at_ms += _CHORD_MS
    frames = idle.render(len(_CHORDS) * _CHORD_MS * FRAMES_PER_SECOND // 1000)
    gain_db = _CHORD_LOUDNESS_DB - loudness_db(frames)
    return Voicing(preset, gain_db, untrimmed.compass)


def loudness_db(frames: NDArray[np.float32]) -> float:
    """Return mean power against full scale, weighted for the ear much as LUFS are."""
    power = np.abs(np.fft.rfft(frames, axis=0)) ** 2
    hertz_squared = np.fft.rfftfreq(len(frames), 1 / FRAMES_PER_SECOND) ** 2
    without_rumble = (hertz_squared / (hertz_squared + 38**2)) ** 2
    treble_shelf = 1 + 1.5 * hertz_squared**2 / (hertz_squared**2 + 1680**4)
    weighted = (power.mean(axis=1) * without_rumble * treble_shelf).sum()
    return float(10 * np.log10(2 * weighted / len(frames) ** 2 + 1e-12))
