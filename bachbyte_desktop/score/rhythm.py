"""Edits to when notes start and how long they last."""

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.edits import add_notes, change_notes, notes_with
from bachbyte_desktop.score.grid import Grid
from bachbyte_desktop.score.notes import NoteIds, Notes, changed, end_ticks, join, where
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.smoothing import join_repeats
from bachbyte_desktop.score.timeline import finer

# Played notes that start within a sixty-fourth note of each other are one chord.
_CHORD_SPREADS_PER_QUARTER = 16


def shifted(notes: Notes, ticks: int) -> Notes:
    return changed(notes, start_tick=notes["start_tick"] + ticks)


def lengthened(notes: Notes, ticks: int, shortest_ticks: int) -> Notes:
    """Move the notes' ends. None is made shorter than the shortest, unless it already is."""
    lengths = notes["length_ticks"]
    floor = np.clip(lengths, 1, shortest_ticks)
    return changed(notes, length_ticks=np.maximum(lengths + ticks, floor))


def started_earlier(notes: Notes, ticks: int, shortest_ticks: int) -> Notes:
    """Move the notes' starts, and leave their ends where they are."""
    ends = end_ticks(notes)
    starts = np.maximum(ends - lengthened(notes, ticks, shortest_ticks)["length_ticks"], 0)
    return changed(notes, start_tick=starts, length_ticks=ends - starts)


def quantise(score: Score, ids: NoteIds, grid: Grid) -> Score:
    """Move starts and ends to the nearest lines, leaving every note at least one step long."""

    def on_the_grid(notes: Notes) -> Notes:
        starts, ends = grid.nearest(notes["start_tick"]), grid.nearest(end_ticks(notes))
        squashed = ends <= starts
        ends[squashed] = grid.around(starts[squashed])[1]
        return changed(notes, start_tick=starts, length_ticks=ends - starts)

    return change_notes(score, ids, on_the_grid)


def legato(score: Score, ids: NoteIds) -> Score:
    """End each note where the next in its voice starts. The last keeps its length."""
    spread_ticks = score.ticks_per_quarter // _CHORD_SPREADS_PER_QUARTER
    for track, chosen in zip(score.tracks, notes_with(score, ids), strict=True):
        lengths = chosen["length_ticks"].copy()
        lines, chosen_lines = _lines(track.notes), _lines(chosen)
        for line in np.unique(chosen_lines):
            onsets = track.notes["start_tick"][lines == line]
            rows = np.flatnonzero(chosen_lines == line)
            starts = chosen["start_tick"][rows]
            following = np.searchsorted(onsets, starts + spread_ticks, side="right")
            followed = following < len(onsets)
            lengths[rows[followed]] = onsets[following[followed]] - starts[followed]
        score = _swapped(score, changed(chosen, length_ticks=lengths))
    return score


def split(score: Score, ids: NoteIds, at_tick: int | None) -> Score:
    """Cut notes in two at a tick, or with none in half. A syllable stays with the first part."""
    if at_tick is None and (join(notes_with(score, ids))["length_ticks"] % 2).any():
        score = finer(score, 2 * score.ticks_per_quarter)
    for index, notes in enumerate(notes_with(score, ids)):
        starts, ends = notes["start_tick"], end_ticks(notes)
        cuts = (starts + ends) // 2 if at_tick is None else np.full_like(starts, at_tick)
        inside = (starts < cuts) & (cuts < ends)
        if inside.any():
            notes, cuts, ends = where(notes, inside), cuts[inside], ends[inside]
            score = _swapped(score, changed(notes, length_ticks=cuts - notes["start_tick"]))
            tails = changed(notes, start_tick=cuts, length_ticks=ends - cuts)
            score = add_notes(score, index, tails)
    return score


def glue(score: Score, ids: NoteIds) -> Score:
    """Join a voice's notes of one pitch, over rests too, unless another starts between them."""

    def glued(notes: Notes) -> Notes:
        next_onsets = end_ticks(notes)
        lines = _lines(notes)
        for line in np.unique(lines):
            rows = lines == line
            onsets = np.r_[notes["start_tick"][rows], 0]
            following = np.searchsorted(onsets[:-1], onsets[:-1], side="right")
            next_onsets[rows] = np.maximum(next_onsets[rows], onsets[following])
        return join_repeats(notes, reach_ticks=next_onsets)

    return change_notes(score, ids, glued)


def reverse(score: Score, ids: NoteIds, span: tuple[int, int]) -> Score:
    """Play the notes backwards within a stretch, which grows to hold any that overhang it."""
    end_tick = int(end_ticks(join(notes_with(score, ids))).max(initial=span[1]))
    return change_notes(
        score, ids, lambda notes: changed(notes, start_tick=span[0] + end_tick - end_ticks(notes))
    )


def stretch(score: Score, ids: NoteIds, from_tick: int, *, doubled: bool) -> Score:
    """Double or halve the notes' lengths, and their distances from a tick."""
    notes = join(notes_with(score, ids))
    if not doubled and (((notes["start_tick"] - from_tick) | notes["length_ticks"]) & 1).any():
        fine = finer(score, 2 * score.ticks_per_quarter)
        score, from_tick = fine, from_tick * fine.ticks_per_quarter // score.ticks_per_quarter

    def stretched(notes: Notes) -> Notes:
        edges = np.stack([notes["start_tick"], end_ticks(notes)]) - from_tick
        starts, ends = from_tick + (edges * 2 if doubled else edges // 2)
        return changed(notes, start_tick=starts, length_ticks=np.maximum(ends - starts, 1))

    return change_notes(score, ids, stretched)


def _lines(notes: Notes) -> NDArray[np.int32]:
    """Number the lines of one track: each voice of each staff is its own."""
    lines: NDArray[np.int32] = notes["voice"].astype(np.int32) << 8 | notes["staff"]
    return lines


def _swapped(score: Score, notes: Notes) -> Score:
    """Put notes of one track in place of those with their ids."""
    return change_notes(score, notes["id"], lambda _: notes)
