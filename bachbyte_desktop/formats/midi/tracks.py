"""Sorts a file's chunks into tracks of one channel each, and the events that belong to none."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from bachbyte_desktop.formats.midi.chunks import Chunk
from bachbyte_desktop.formats.midi.names import stand_in_name, track_name
from bachbyte_desktop.formats.midi.sound import (
    first_note_tick,
    home_channel,
    opening_sounds,
    parked,
)
from bachbyte_desktop.score.midi_messages import TRACK_END, channel_of, meta
from bachbyte_desktop.score.notes import NO_NOTES, Notes, changed, in_order, where
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import MidiEvent, Track


@dataclass
class _Draft:
    notes: Notes
    channel: int | None
    end_tick: int
    shares_chunk: bool = False
    events: list[MidiEvent] = field(default_factory=list)

    def is_only_text(self) -> bool:
        return not len(self.notes) and all(channel_of(data) is None for _, data in self.events)

    def finished_events(self) -> tuple[MidiEvent, ...]:
        """The end of the track is kept: it holds any closing silence, and tells of its origin."""
        events = sorted(self.events, key=lambda event: event.tick)
        return (*events, MidiEvent(self.end_tick, meta(TRACK_END)))


def score_of(chunks: Sequence[Chunk], notes: Sequence[Notes]) -> Score:
    conductor, drafts = _drafts(chunks, notes)
    tracks: list[Track] = []
    channels, first_id = [], 0
    # Tracks of nothing but words or credits go after the music.
    for number, draft in enumerate(sorted(drafts, key=_Draft.is_only_text), 1):
        name = track_name(draft.events) or stand_in_name(number, draft.channel, draft.shares_chunk)
        events = tuple(parked(draft.finished_events(), first_note_tick(draft.notes)))
        ids = np.arange(first_id, first_id + len(draft.notes))
        tracks.append(Track(name, changed(draft.notes, id=ids), events))
        channels.append(home_channel(tracks[-1]) if draft.channel is None else draft.channel)
        first_id += len(draft.notes)
    sounds = opening_sounds(tracks, channels)
    tracks = [replace(track, **sound) for track, sound in zip(tracks, sounds, strict=True)]
    return Score(
        tuple(tracks) or Score().tracks, events=conductor.finished_events(), next_note_id=first_id
    )


def _drafts(chunks: Sequence[Chunk], notes: Sequence[Notes]) -> tuple[_Draft, list[_Draft]]:
    """Deal out the events, and return the conductor and every other draft that holds anything."""
    splits = [_by_channel(*each) for each in zip(notes, chunks, strict=True)]
    conductor = _Draft(NO_NOTES, None, 0) if len(notes[0]) else splits[0][0]
    # A channel's events go with its notes, even from another chunk, or playback would miss them.
    players = {each.channel: each for split in reversed(splits) for each in split}
    for chunk, split in zip(chunks, splits, strict=True):
        homes = players | {each.channel: each for each in split}
        homes[None] = conductor if len(chunks) == 1 else split[0]
        for event in chunk.events:
            homes.get(channel_of(event.data), homes[None]).events.append(event)
    others = (each for split in splits for each in split if each is not conductor)
    return conductor, [each for each in others if len(each.notes) or each.events]


def _by_channel(notes: Notes, chunk: Chunk) -> list[_Draft]:
    channels = np.unique(notes["channel"]).tolist()
    return [
        _Draft(
            in_order(where(notes, notes["channel"] == channel)),
            channel,
            chunk.end_tick,
            shares_chunk=len(channels) > 1,
        )
        for channel in channels
    ] or [_Draft(NO_NOTES, None, chunk.end_tick)]
