"""Sounds notes as they are touched on the screen or on a MIDI keyboard, playing or not."""

from collections.abc import Iterable

from bachbyte_desktop.playback.feed import Feed, Output
from bachbyte_desktop.playback.messages import KEYBOARD_CHANNEL, TOUCH_CHANNEL, Control, Kind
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

    def touch(self, voicing: Voicing, pitches: Iterable[int], velocity: int) -> None:
        """Sound a note or a chord briefly, ending the one touched before."""
        keys = {
            Control(TOUCH_CHANNEL, Kind.KEY, voicing.key(pitch)): velocity
            for pitch in sorted(set(pitches))[-_MOST_TOUCHED:]
        }
        now_ms = self._touches.take_back()
        self._touches.bring_to(now_ms, {})
        self._touches.bring_to(now_ms, voicing.settings(TOUCH_CHANNEL, DEFAULT_VOLUME) | keys)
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
