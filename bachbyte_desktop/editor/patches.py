"""The difference between two scores, small enough to keep one for every edit.

An edit leaves long runs of notes alone, or changes them all alike, so differences are kept as runs.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.notes import NO_NOTES, NOTE, Notes
from bachbyte_desktop.score.piece import Score

_WORDS_PER_NOTE = NOTE.itemsize // 8


class _Runs:
    """A table of numbers, kept without its repeated rows and its columns of zeros."""

    def __init__(self, table: NDArray[np.int64]) -> None:
        length, self._width = table.shape
        differs = (table[1:] != table[:-1]).view(f"u{self._width}").ravel() != 0
        firsts = np.r_[0, np.flatnonzero(differs) + 1]
        self._counts = np.diff(firsts, append=length).astype(np.int32)
        columns = (table[firsts, index] for index in range(self._width))
        self._columns = {index: column for index, column in enumerate(columns) if column.any()}

    def table(self) -> NDArray[np.int64]:
        rows = np.zeros((len(self._counts), self._width), np.int64)
        for index, column in self._columns.items():
            rows[:, index] = column
        return np.repeat(rows, self._counts, axis=0)


class _NotesPatch:
    """For each note of the target: which note of the source it was, and how it differs."""

    def __init__(self, source: Notes, target: Notes) -> None:
        source_ids, target_ids = source["id"].astype(np.intp), target["id"].astype(np.intp)
        row_of_id = np.zeros(max(source_ids.max(), target_ids.max()) + 1, np.intp)
        row_of_id[source_ids] = np.arange(len(source))
        rows = row_of_id.take(target_ids)
        self._row_shifts = _Runs((rows - np.arange(len(rows)))[:, None])
        words = _words(source).take(rows, axis=0)
        self._differences = _Runs(np.subtract(_words(target), words, out=words))

    def applied(self, source: Notes) -> Notes:
        shifts = self._row_shifts.table().ravel()
        words = _words(source).take(shifts + np.arange(len(shifts)), axis=0)
        words += self._differences.table()
        notes = words.reshape(-1).view(NOTE)
        notes.flags.writeable = False  # it is in order, as the target was
        return notes


def _words(notes: Notes) -> NDArray[np.int64]:
    return np.ascontiguousarray(notes).view(np.int64).reshape(-1, _WORDS_PER_NOTE)


@dataclass(frozen=True)
class _Borrowed:
    """Notes that come from a track of the source, as they are or patched."""

    track_index: int
    patch: _NotesPatch | None = None


class ScorePatch:
    """Makes the target score out of the source, and keeps the notes of neither."""

    def __init__(self, source: Score, target: Score) -> None:
        shared = {id(track.notes): index for index, track in enumerate(source.tracks)}
        self._borrowed: dict[int, _Borrowed] = {}
        tracks = list(target.tracks)
        for index, track in enumerate(tracks):
            like = source.tracks[index].notes if index < len(source.tracks) else NO_NOTES
            if id(track.notes) in shared:
                self._borrowed[index] = _Borrowed(shared[id(track.notes)])
            elif len(like) and len(track.notes):
                self._borrowed[index] = _Borrowed(index, _NotesPatch(like, track.notes))
            else:
                continue
            tracks[index] = replace(track, notes=NO_NOTES)
        self._outline = replace(target, tracks=tuple(tracks))

    def applied(self, source: Score) -> Score:
        tracks = list(self._outline.tracks)
        for index, borrowed in self._borrowed.items():
            notes = source.tracks[borrowed.track_index].notes
            if borrowed.patch:
                notes = borrowed.patch.applied(notes)
            tracks[index] = replace(tracks[index], notes=notes)
        return replace(self._outline, tracks=tuple(tracks))
