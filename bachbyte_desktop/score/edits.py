"""The few ways in which notes enter, change in and leave a score. Other edits build on these."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.notes import (
    HIGHEST_PITCH,
    NoteIds,
    Notes,
    changed,
    in_order,
    join,
    where,
)
from bachbyte_desktop.score.piece import Score


def change_track(score: Score, track_index: int, **changes: Any) -> Score:
    tracks = list(score.tracks)
    tracks[track_index] = replace(tracks[track_index], **changes)
    return replace(score, tracks=tuple(tracks))


def add_notes(score: Score, track_index: int, notes: Notes) -> Score:
    """Add notes under new ids, which count up from score.next_note_id in the order given."""
    next_note_id = score.next_note_id + len(notes)
    added = changed(notes, id=np.arange(score.next_note_id, next_note_id))
    old = score.tracks[track_index].notes
    score = change_track(score, track_index, notes=_spliced(old, np.zeros(len(old), bool), added))
    return replace(score, next_note_id=next_note_id)


def ids_added(before: Score, after: Score) -> NoteIds:
    return np.arange(before.next_note_id, after.next_note_id, dtype=np.int32)


def id_table(score: Score, ids: NoteIds) -> NDArray[np.bool_]:
    """Return a table that says of any id in the score whether it is one of these."""
    table = np.zeros(max(score.next_note_id, int(np.max(ids, initial=0)) + 1), np.bool_)
    table[np.asarray(ids, np.intp)] = True  # numpy would convert them far more slowly
    return table


def notes_with(score: Score, ids: NoteIds) -> list[Notes]:
    """Return the named notes of each track."""
    table = id_table(score, ids)
    return [_those(track.notes, table.take(track.notes["id"])) for track in score.tracks]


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
        before = _those(track.notes, named)
        after = change(before)
        tracks[index] = replace(track, notes=_spliced(track.notes, named, after))
        if score.lyrics and len(after) < len(before):
            gone.update(np.setdiff1d(before["id"], after["id"]).tolist())
    lyrics = score.lyrics
    if not gone.isdisjoint(lyrics):
        lyrics = {note_id: sung for note_id, sung in lyrics.items() if note_id not in gone}
    return replace(score, tracks=tuple(tracks), lyrics=lyrics)


def remove_notes(score: Score, ids: NoteIds) -> Score:
    return change_notes(score, ids, lambda notes: notes[:0])


def _those(notes: Notes, named: NDArray[np.bool_]) -> Notes:
    return notes if named.all() else where(notes, named)


def _spliced(notes: Notes, leaving: NDArray[np.bool_], coming: Notes) -> Notes:
    """Swap some of a track's notes for others, without sorting those that stay."""
    coming = in_order(join([coming]))
    if leaving.all():
        return coming
    rows = np.flatnonzero(~leaving)
    places = np.searchsorted(rows, np.searchsorted(_ranks(notes), _ranks(coming)))
    rows = np.insert(rows, places, np.arange(len(notes), len(notes) + len(coming)))
    spliced = join([notes, coming]).take(rows)
    spliced.flags.writeable = False  # which tells a track that it is in order
    return spliced


def _ranks(notes: Notes) -> NDArray[np.complex128]:
    """Complex numbers sort by one part and then the other, which gives the order of a track."""
    ranks = np.empty(len(notes), np.complex128)
    ranks.real, ranks.imag = notes["start_tick"] * (HIGHEST_PITCH + 1) + notes["pitch"], notes["id"]
    return ranks
