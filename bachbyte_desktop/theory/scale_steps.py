"""Moving notes along the scale of their key: each goes to another letter, as on the staff."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.edits import change_notes, notes_with
from bachbyte_desktop.score.notes import UNSPELLED, NoteIds, Notes, join, pitched
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.key_finding import key_at
from bachbyte_desktop.theory.transposing import repitched

Steps = NDArray[np.int16]  # lines and spaces of the staff, up from the lowest C
_NATURALS = np.array([0, 2, 4, 5, 7, 9, 11], np.int16)
_NATURAL_FIFTHS = np.array([0, 2, 4, -1, 1, 3, 5], np.int16)
_LETTER_OF_NATURAL = np.searchsorted(_NATURALS, np.arange(12)).astype(np.int16)


def by_scale_steps(score: Score, ids: NoteIds, steps: int) -> Score:
    return _restepped(score, ids, lambda old: old + steps)


def invert_in_key(score: Score, ids: NoteIds) -> Score:
    """Mirror the notes on the staff, so that they stay in their key."""
    notes = pitched(join(notes_with(score, ids)))
    if not len(notes):
        return score
    steps = _steps(notes, _sharps(score, notes))
    return _restepped(score, ids, lambda old: steps.min() + steps.max() - old)


def _restepped(score: Score, ids: NoteIds, restep: Callable[[Steps], Steps]) -> Score:
    def moved(notes: Notes) -> Notes:
        sharps = _sharps(score, notes)
        octaves, letters = np.divmod(restep(_steps(notes, sharps)), 7)
        alters = (sharps + 5 - _NATURAL_FIFTHS.take(letters)) // 7
        return repitched(notes, 12 * octaves + _NATURALS.take(letters) + alters, alters)

    return change_notes(score, ids, moved)


def _sharps(score: Score, notes: Notes) -> NDArray[np.int16]:
    """Return the signature of the key that each note is in."""
    starts = notes["start_tick"]
    sections = np.searchsorted([change.tick for change in score.keys], starts, side="right")
    sharps = np.zeros(len(score.keys) + 1, np.int16)
    for section in np.flatnonzero(np.bincount(sections)):
        sharps[section] = key_at(score, int(starts[np.argmax(sections == section)])).sharps
    return sharps.take(sections)


def _steps(notes: Notes, sharps: NDArray[np.int16]) -> Steps:
    pitches = notes["pitch"]
    # Unspelled notes are read as one of the twelve names around the key: in C, E flat to G sharp.
    fifths = (pitches * 7 - sharps + 3) % 12 + sharps - 3
    alters = np.where(notes["alter"] == UNSPELLED, (fifths + 1) // 7, notes["alter"])
    octaves, naturals = np.divmod(pitches - alters, 12)
    steps: Steps = 7 * octaves + _LETTER_OF_NATURAL.take(naturals)
    return steps
