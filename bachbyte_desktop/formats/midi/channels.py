"""Gives each track a channel of its own, unless it came from a MIDI file and is unchanged."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bachbyte_desktop.formats.midi.sound import Sound, home_channel, opening_sounds, sound_of
from bachbyte_desktop.score.midi_messages import TRACK_END, of_kind
from bachbyte_desktop.score.notes import DRUM_CHANNEL, PITCHED_CHANNELS, pitched
from bachbyte_desktop.score.track import Track


@dataclass
class Allotment:
    is_from_midi: bool
    old_channel: int | None  # none if the track has neither notes nor controllers
    channel: int
    sound: Sound  # the settings that its own events do not already make
    is_crowded: bool = False  # it shares a channel with another instrument


def allot_channels(tracks: Sequence[Track]) -> list[Allotment]:
    old_channels = [_old_channel(track) for track in tracks]
    allotments = list(map(_as_it_was, tracks, old_channels, opening_sounds(tracks, old_channels)))
    programs: dict[int, int] = {}  # of the channels that are taken
    moving = []
    for track, each in zip(tracks, allotments, strict=True):
        if each.sound and each.channel != DRUM_CHANNEL:
            moving.append((track, each))
        elif each.old_channel is not None:
            programs[each.channel] = track.program
    # Tracks from a file have the first claim to their channels, and empty ones the last.
    moving.sort(key=lambda pair: (not len(pair[0].notes), not pair[1].is_from_midi))
    _find_room(moving, programs)
    return allotments


def _as_it_was(track: Track, old_channel: int | None, heard: Sound) -> Allotment:
    is_from_midi = bool(of_kind(track.events, TRACK_END))
    sound = sound_of(track)
    if is_from_midi:
        sound = {name: value for name, value in sound.items() if value != heard[name]}
    elif old_channel == DRUM_CHANNEL:
        sound |= {"bank": 0, "program": 0}  # the standard kit
    return Allotment(is_from_midi, old_channel, old_channel or 0, sound)


def _find_room(moving: list[tuple[Track, Allotment]], programs: dict[int, int]) -> None:
    for turn, (track, each) in enumerate(moving):
        free = [channel for channel in PITCHED_CHANNELS if channel not in programs]
        alike = [channel for channel in PITCHED_CHANNELS if programs.get(channel) == track.program]
        # With too few channels, tracks of one instrument share so that every instrument has one.
        unplaced = {later.program for later, _ in moving[turn:]} - set(programs.values())
        if alike and len(free) <= len(unplaced):
            free = []
        if each.channel not in free:
            choices = alike or PITCHED_CHANNELS
            each.channel = free[0] if free else choices[turn % len(choices)]
            each.sound = sound_of(track)
            each.is_crowded = not free and not alike and len(track.notes) > 0
        programs.setdefault(each.channel, track.program)


def _old_channel(track: Track) -> int | None:
    """Notes drawn or pasted into a track go out on the channel of the rest."""
    notes, home = pitched(track.notes), home_channel(track)
    if not len(notes):
        return DRUM_CHANNEL if len(track.notes) else home
    if home is None or home == DRUM_CHANNEL:
        return int(np.bincount(notes["channel"]).argmax())
    return home
