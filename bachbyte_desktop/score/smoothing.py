"""Smoothing joins consecutive notes of one pitch in a voice into one long note."""

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.edits import change_notes
from bachbyte_desktop.score.fermatas import fermata_spans
from bachbyte_desktop.score.notes import DRUM_CHANNEL, NoteIds, Notes, changed, end_ticks
from bachbyte_desktop.score.piece import Score

# Played notes seldom touch, so a gap of up to a thirty-second note is not a rest.
_GAPS_PER_QUARTER = 8


def smooth(score: Score, ids: NoteIds) -> Score:
    """Join the named notes, but never a locked one, and never over a syllable or a fermata."""
    free = [
        track.notes["id"][~track.notes["locked"] & (track.notes["channel"] != DRUM_CHANNEL)]
        for track in score.tracks
        if not track.locked
    ]
    ids = np.intersect1d(ids, np.concatenate([ids[:0], *free]))
    gap_ticks = score.ticks_per_quarter // _GAPS_PER_QUARTER
    fermata_edges = [tick for span in fermata_spans(score) for tick in span]

    def join_repeats(notes: Notes) -> Notes:
        struck = np.isin(notes["id"], list(score.lyrics))
        return _joined(notes, struck | np.isin(notes["start_tick"], fermata_edges), gap_ticks)

    return change_notes(score, ids, join_repeats)


def _joined(notes: Notes, struck: NDArray[np.bool_], gap_ticks: int) -> Notes:
    line = ["pitch", "voice", "staff", "channel"]
    order = np.lexsort([notes[name] for name in ["start_tick", *line]])
    notes, struck = notes[order], struck[order]
    ends = end_ticks(notes)
    goes_on = (notes[line][1:] == notes[line][:-1]) & ~struck[1:]
    goes_on &= notes["start_tick"][1:] <= ends[:-1] + gap_ticks
    firsts = np.flatnonzero(np.r_[True, ~goes_on])
    lengths = np.maximum.reduceat(ends, firsts) - notes["start_tick"][firsts]
    return changed(notes[firsts], length_ticks=lengths)
