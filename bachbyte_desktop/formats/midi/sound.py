"""A track's instrument, volume and pan, from and to the messages that open it.

The messages stay among the track's events, parked where playback does not hear them, so that
an export has them at their own ticks.
"""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

from bachbyte_desktop.score.midi_messages import (
    BANK,
    CONTROLLER,
    PAN,
    PARKED,
    PROGRAM,
    VOLUME,
    channel_of,
    own,
    own_contents,
    status_of,
    unparked,
)
from bachbyte_desktop.score.notes import Notes
from bachbyte_desktop.score.track import CENTRE_PAN, DEFAULT_VOLUME, MidiEvent, Track

Sound = dict[str, Any]  # by the name of the track's field

# In the order in which a synthesizer needs them.
_UNSET: Sound = {"bank": 0, "program": 0, "volume": DEFAULT_VOLUME, "pan": CENTRE_PAN}
_CONTROLLERS = {"bank": BANK, "volume": VOLUME, "pan": PAN}
_SETTINGS = {number: name for name, number in _CONTROLLERS.items()}


def sound_of(track: Track) -> Sound:
    return {name: min(getattr(track, name), 127) for name in _UNSET}


def first_note_tick(notes: Notes) -> int:
    return int(notes["start_tick"][0]) if len(notes) else sys.maxsize


def parked(events: Iterable[MidiEvent], until_tick: int) -> list[MidiEvent]:
    return [
        MidiEvent(event.tick, own(PARKED, event.data))
        if event.tick <= until_tick and _setting(event.data)
        else event
        for event in events
    ]


def home_channel(track: Track) -> int | None:
    """Return the channel that the track's events are on, if it has any."""
    channels = (channel_of(unparked(event).data) for event in track.events)
    return next((channel for channel in channels if channel is not None), None)


def opening_sounds(tracks: Sequence[Track], channels: Sequence[int | None]) -> list[Sound]:
    """Return what the parked messages set. Tracks on one channel hear each other's."""
    own_sounds = [_parked_sound(track.events) for track in tracks]
    by_channel: dict[int | None, Sound] = {}
    for channel, sound in zip(channels, own_sounds, strict=True):
        by_channel[channel] = by_channel.get(channel, _UNSET) | sound
    return [by_channel[each] | sound for each, sound in zip(channels, own_sounds, strict=True)]


def with_sound(
    events: Sequence[MidiEvent], wanted: Sound, channel: int, by_tick: int
) -> list[MidiEvent]:
    """Unpark the messages in time for the first note, with these settings changed or added."""
    present = _parked_sound(events)
    missing = {name: value for name, value in wanted.items() if name not in present}
    if "bank" in missing and not missing["bank"]:
        del missing["bank"]
    result = [MidiEvent(0, _message(name, value, channel)) for name, value in missing.items()]
    for event in events:
        tick, data = unparked(event)
        if data != event.data:
            name = _setting(data)
            data = _message(name, wanted[name], channel) if name in wanted else data
            tick = min(tick, by_tick)
        result.append(MidiEvent(tick, data))
    return result


def _parked_sound(events: Iterable[MidiEvent]) -> Sound:
    messages = (own_contents(event.data, PARKED) for event in events)
    return {name: data[-1] for data in messages if data and (name := _setting(data))}


def _setting(data: bytes) -> str:
    """Name the field that a message sets, if any."""
    if status_of(data) == CONTROLLER and len(data) == 3:
        return _SETTINGS.get(data[1], "")
    return "program" if status_of(data) == PROGRAM else ""


def _message(name: str, value: int, channel: int) -> bytes:
    if name == "program":
        return bytes([PROGRAM | channel, value])
    return bytes([CONTROLLER | channel, _CONTROLLERS[name], value])
