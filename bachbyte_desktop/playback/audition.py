"""Sounds notes as they are touched on the screen or on a MIDI keyboard, playing or not."""

from collections.abc import Sequence

from bachbyte_desktop.playback.feed import Feed, Output
from bachbyte_desktop.playback.messages import (
    KEYBOARD_CHANNEL,
    TOUCH_CHANNELS,
    Control,
    Controls,
    Kind,
)
from bachbyte_desktop.playback.voicing import Voicing
from bachbyte_desktop.score.track import DEFAULT_VOLUME

TOUCH_MS = 350
_MOST_TOUCHED = 12
_TOUCH_SENDER, _KEYBOARD_SENDER = 2, 3


class Audition:
    def __init__(self, output: Output) -> None:
        self._output = output
        self._touches = Feed(output, _TOUCH_SENDER)
        self._keyboard = Feed(output, _KEYBOARD_SENDER)
        self._keys_down: dict[int, tuple[Control, int]] = {}

    def touch(self, notes: Sequence[tuple[Voicing, int, int]]) -> None:
        """Briefly sound a chord of voicings, pitches and velocities, ending the one before."""
        channels = dict(zip({each[0]: None for each in notes}, TOUCH_CHANNELS, strict=False))
        wanted: Controls = {}
        for voicing, pitch, velocity in notes[:_MOST_TOUCHED]:
            if channel := channels.get(voicing):
                wanted |= voicing.settings(channel, DEFAULT_VOLUME)
                wanted[Control(channel, Kind.KEY, voicing.key(pitch))] = velocity
        now_ms = self._touches.take_back()
        self._touches.bring_to(now_ms, {})
        self._touches.bring_to(now_ms, wanted)
        self._touches.bring_to(now_ms + TOUCH_MS, {})

    def press(self, voicing: Voicing, pitch: int, velocity: int) -> None:
        """Hold a key down, or with no velocity lift it."""
        if velocity:
            key = Control(KEYBOARD_CHANNEL, Kind.KEY, voicing.key(pitch))
            self._keys_down[pitch] = key, velocity
        else:
            self._keys_down.pop(pitch, None)
        wanted = voicing.settings(KEYBOARD_CHANNEL, DEFAULT_VOLUME) | dict(self._keys_down.values())
        self._keyboard.forget_arrived()
        self._keyboard.bring_to(self._output.now_ms(), wanted)
