"""A part of a piece as a piece of its own, for exporting the selection or chosen tracks."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from bachbyte_desktop.score.marks import marked_until
from bachbyte_desktop.score.midi_messages import CONTROLLER, SUSTAIN, TRACK_END, status_of
from bachbyte_desktop.score.notes import NoteIds, where
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.timeline import delete_time
from bachbyte_desktop.score.track import MidiEvent


def excerpt(
    score: Score, note_ids: NoteIds | None = None, track_indexes: Iterable[int] | None = None
) -> Score:
    """Keep only the given tracks and notes.

    Whole tracks stay in their place in time. Chosen notes start in the first bar, on their own
    beat, with the key, metre, tempo and controllers that were in force there.
    """
    tracks = list(score.tracks)
    if track_indexes is not None:
        tracks = [tracks[index] for index in sorted(set(track_indexes))]
    if note_ids is not None:
        tracks = [
            replace(track, notes=where(track.notes, np.isin(track.notes["id"], note_ids)))
            for track in tracks
        ]
        tracks = [track for track in tracks if len(track.notes)] or tracks
    score = replace(score, tracks=tuple(tracks))
    notes = score.all_notes()
    kept = set(notes["id"].tolist())
    lyrics = {note_id: sung for note_id, sung in score.lyrics.items() if note_id in kept}
    score = replace(score, lyrics=lyrics)
    if note_ids is None or not len(notes):
        return score
    return _between(score, score.bars.at(int(notes["start_tick"].min())).start_tick, score.end_tick)


def _between(score: Score, start_tick: int, end_tick: int) -> Score:
    score = replace(
        marked_until(score, end_tick),
        tracks=tuple(replace(each, events=_until(each.events, end_tick)) for each in score.tracks),
        events=_until(score.events, end_tick),
    )
    return delete_time(score, 0, start_tick) if start_tick else score


def _until(events: tuple[MidiEvent, ...], end_tick: int) -> tuple[MidiEvent, ...]:
    """Drop later events, but bring forward those that end the track or lift the pedal."""
    closing = {data for tick, data in events if tick >= end_tick and _closes(data)}
    earlier = (event for event in events if event.tick < end_tick)
    return (*earlier, *(MidiEvent(end_tick, data) for data in sorted(closing)))


def _closes(data: bytes) -> bool:
    lifts_pedal = status_of(data) == CONTROLLER and data[1:] == bytes([SUSTAIN, 0])
    return lifts_pedal or data.startswith(TRACK_END)
