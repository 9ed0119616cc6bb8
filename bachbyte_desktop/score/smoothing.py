"""Smoothing joins consecutive notes of one pitch in a voice into one long note."""

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.edits import change_notes, id_table
from bachbyte_desktop.score.fermatas import fermata_spans
from bachbyte_desktop.score.locks import unlocked
from bachbyte_desktop.score.notes import DRUM_CHANNEL, NoteIds, Notes, changed, end_ticks
from bachbyte_desktop.score.piece import Score

# Played notes seldom touch, so a gap of up to a thirty-second note is not a rest.
_GAPS_PER_QUARTER = 8


def smooth(score: Score, ids: NoteIds) -> Score:
    """Join the named notes, but never a locked one, and never over a syllable or a fermata."""
    gap_ticks = score.ticks_per_quarter // _GAPS_PER_QUARTER
    fermata_edges = [tick for span in fermata_spans(score) for tick in span]
    sung = id_table(score, np.fromiter(score.lyrics, np.int32))

    def smoothed(notes: Notes) -> Notes:
        struck = sung.take(notes["id"]) | (notes["channel"] == DRUM_CHANNEL)
        struck |= np.isin(notes["start_tick"], fermata_edges)
        # A gap as long as the note before it is a rest, however short.
        gaps = np.clip(notes["length_ticks"] - 1, 0, gap_ticks)
        return join_repeats(notes, end_ticks(notes) + gaps, struck)

    return change_notes(score, unlocked(score, ids), smoothed)


def join_repeats(
    notes: Notes, reach_ticks: NDArray[np.int64], struck: NDArray[np.bool_] | None = None
) -> Notes:
    """Join to each note those of its pitch and voice that start within its reach.

    The notes come in order of start. One that is struck always begins anew.
    """
    line = notes["voice"].astype(np.int64)
    for name in ("staff", "channel", "pitch"):
        line = line << 8 | notes[name]
    order = np.argsort(line, kind="stable")
    notes, line = notes.take(order), line[order]
    same_line = line[1:] == line[:-1]
    # Lines are laid end to end, so that one running maximum serves them all.
    offsets = np.r_[0, np.cumsum(~same_line)] * (int(reach_ticks.max()) + 1)
    reach_ticks = np.maximum.accumulate(reach_ticks[order] + offsets) - offsets
    goes_on = same_line & (notes["start_tick"][1:] <= reach_ticks[:-1])
    if struck is not None:
        goes_on &= ~struck[order][1:]
    firsts = np.flatnonzero(np.r_[True, ~goes_on])
    lengths = np.maximum.reduceat(end_ticks(notes), firsts) - notes["start_tick"][firsts]
    return changed(notes.take(firsts), length_ticks=lengths)
