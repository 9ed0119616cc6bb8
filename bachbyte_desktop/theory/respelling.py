"""Writing a note with another letter: F sharp as G flat."""

import numpy as np

from bachbyte_desktop.score.edits import change_notes, id_table
from bachbyte_desktop.score.notes import DRUM_CHANNEL, NoteIds, changed
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.key_finding import key_at
from bachbyte_desktop.theory.spelling import ENHARMONIC, Fifths, alter_of, spell

_FLATTEST, _SHARPEST = -15, 19  # F double flat and B double sharp


def respell(score: Score, ids: NoteIds) -> Score:
    """Give each note the next of its spellings, the plainer ones first and then round again."""
    named = id_table(score, ids)
    alters = np.zeros(len(named), np.int8)
    for track in score.tracks:
        notes = track.notes
        wanted = named.take(notes["id"])
        sections = np.searchsorted(
            [change.tick for change in score.keys], notes["start_tick"], "right"
        )
        for section in np.unique(sections[wanted]).tolist():
            key = key_at(score, score.keys[section - 1].tick if section else 0)
            here = notes[sections == section]
            alters[here["id"]] = alter_of(_next_spellings(spell(here, key), key.sharps + 2))
    return change_notes(
        score,
        ids,
        lambda notes: changed(
            notes,
            alter=np.where(notes["channel"] == DRUM_CHANNEL, notes["alter"], alters[notes["id"]]),
        ),
    )


def _next_spellings(fifths: Fifths, centre: int) -> Fifths:
    choices = fifths[:, None] + ENHARMONIC * np.arange(-2, 3)
    remoteness = 2 * abs(choices - centre) + (choices < centre)
    # The next more remote spelling comes first, and the plainer ones wrap round to the end.
    further = (remoteness - remoteness[:, 2:3] - 1) % 1000
    further[(choices < _FLATTEST) | (choices > _SHARPEST)] = 1000
    following: Fifths = choices[np.arange(len(fifths)), further.argmin(1)]
    return following
