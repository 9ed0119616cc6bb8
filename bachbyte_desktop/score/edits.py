"""The few ways in which notes enter, change in and leave a score. Other edits build on these."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.notes import NoteIds, Notes, changed, join, where
from bachbyte_desktop.score.piece import Score


def change_track(score: Score, track_index: int, **changes: Any) -> Score:
    tracks = list(score.tracks)
    tracks[track_index] = replace(tracks[track_index], **changes)
    return replace(score, tracks=tuple(tracks))


def add_notes(score: Score, track_index: int, notes: Notes) -> Score:
    """Add notes under new ids, which count up from score.next_note_id in the order given."""
    next_note_id = score.next_note_id + len(notes)
    added = changed(notes, id=np.arange(score.next_note_id, next_note_id))
    score = change_track(score, track_index, notes=join([score.tracks[track_index].notes, added]))
    return replace(score, next_note_id=next_note_id)


def ids_added(before: Score, after: Score) -> NoteIds:
    return np.arange(before.next_note_id, after.next_note_id, dtype=np.int32)


def id_table(score: Score, ids: NoteIds) -> NDArray[np.bool_]:
    """Return a table that says of any id in the score whether it is one of these."""
    table = np.zeros(max(score.next_note_id, int(np.max(ids, initial=0)) + 1), np.bool_)
    table[ids] = True
    return table


def notes_with(score: Score, ids: NoteIds) -> list[Notes]:
    """Return the named notes of each track."""
    named = id_table(score, ids)
    return [where(track.notes, named.take(track.notes["id"])) for track in score.tracks]


def change_notes(score: Score, ids: NoteIds, change: Callable[[Notes], Notes]) -> Score:
    """Swap each track's named notes for what the function makes of them: as many, or fewer.

    Tracks without any are shared with the old score, and syllables leave with their notes.
    """
    tracks = list(score.tracks)
    gone: set[int] = set()
    table = id_table(score, ids)
    for index, track in enumerate(score.tracks):
        named = table.take(track.notes["id"])
        if not named.any():
            continue
        before = where(track.notes, named)
        after = change(before)
        tracks[index] = replace(track, notes=join([where(track.notes, ~named), after]))
        if score.lyrics and len(after) < len(before):
            gone.update(np.setdiff1d(before["id"], after["id"]).tolist())
    lyrics = score.lyrics
    if not gone.isdisjoint(lyrics):
        lyrics = {note_id: sung for note_id, sung in lyrics.items() if note_id not in gone}
    return replace(score, tracks=tuple(tracks), lyrics=lyrics)


def remove_notes(score: Score, ids: NoteIds) -> Score:
    return change_notes(score, ids, lambda notes: notes[:0])
