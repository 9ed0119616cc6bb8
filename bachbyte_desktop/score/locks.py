"""Locks keep notes as they are, one by one or a track at a time."""

import numpy as np

from bachbyte_desktop.score.edits import change_notes, id_table
from bachbyte_desktop.score.notes import NoteIds, changed, where
from bachbyte_desktop.score.piece import Score


def unlocked(score: Score, ids: NoteIds) -> NoteIds:
    """Leave out the notes that are locked, or whose track is."""
    free = id_table(score, ids)
    for track in score.tracks:
        locked = track.notes if track.locked else where(track.notes, track.notes["locked"])
        free[locked["id"]] = False
    return np.flatnonzero(free).astype(np.int32)


def lock_notes(score: Score, ids: NoteIds, locked: bool) -> Score:
    return change_notes(score, ids, lambda notes: changed(notes, locked=locked))
