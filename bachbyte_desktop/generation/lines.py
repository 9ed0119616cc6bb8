"""Splitting a track's chords into lines that sound one note at a time."""

from itertools import groupby

import numpy as np

from bachbyte_desktop.generation.sketch import VOICES
from bachbyte_desktop.score.notes import Notes, changed, end_ticks

_COMMON_ENOUGH = 0.3  # of the onsets: a rare chord in a tune does not make a voice


def lines_of(notes: Notes) -> list[Notes]:
    """Return up to four lines, highest first, from a track's tidied notes."""
    starts, ends = notes["start_tick"], end_ticks(notes)
    if (starts[1:] >= ends[:-1]).all():
        return [notes] if len(notes) else []
    onsets = np.unique(starts)
    # How many notes sound at each onset: those begun, less those ended.
    depths = starts.searchsorted(onsets, "right") - np.sort(ends).searchsorted(onsets, "right")
    line_count = sum((depths > depth).mean() >= _COMMON_ENOUGH for depth in range(VOICES))

    lines: list[list[int]] = [[] for _ in range(line_count)]
    pitches, end_of = notes["pitch"].tolist(), ends.tolist()
    sounding: list[int] = []
    for tick, rows in groupby(range(len(notes)), starts.tolist().__getitem__):
        struck = list(rows)
        sounding = [row for row in sounding if end_of[row] > tick] + struck
        sounding.sort(key=lambda row: -pitches[row])
        for line, row in _shared_out(sounding, line_count).items():
            if row >= struck[0]:
                lines[line].append(row)
    return [one_at_a_time(notes[rows]) for rows in lines if rows]


def one_at_a_time(notes: Notes) -> Notes:
    """Cut each note short where the next begins."""
    room = np.diff(notes["start_tick"], append=end_ticks(notes).max(initial=0))
    return changed(notes, length_ticks=np.minimum(notes["length_ticks"], room))


def _shared_out(chord: list[int], line_count: int) -> dict[int, int]:
    """Give the outer lines their notes first, and the inner ones what is left from the top."""
    if line_count == 1 or len(chord) == 1:
        return {0: chord[0]}
    return dict(enumerate(chord[:-1][: line_count - 1])) | {line_count - 1: chord[-1]}
