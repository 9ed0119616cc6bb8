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
    def __init__(self, values: NDArray[np.int64]) -> None:
        firsts = np.flatnonzero(np.r_[True, values[1:] != values[:-1]])
        if 2 * len(firsts) > len(values):
            self._values, self._counts = values.copy(), np.ones(1, np.int32)
        else:
            self._values = values[firsts]
            self._counts = np.diff(firsts, append=len(values)).astype(np.int32)

    def values(self) -> NDArray[np.int64]:
        return np.repeat(self._values, self._counts)


class _NotesPatch:
    """For each note of the target: which note of the source it was, and how it differs."""

    def __init__(self, source: Notes, target: Notes) -> None:
        row_of_id = np.zeros(max(source["id"].max(), target["id"].max()) + 1, np.int64)
        row_of_id[source["id"]] = np.arange(len(source))
        rows = row_of_id[target["id"]]
        self._row_steps = _Runs(np.diff(rows, prepend=0))
        differences = _words(target) - _words(source).take(rows, axis=0)
        self._differences = [_Runs(column) for column in differences.T]

    def applied(self, source: Notes) -> Notes:
        words = _words(source).take(self._row_steps.values().cumsum(), axis=0)
        for column, difference in zip(words.T, self._differences, strict=True):
            column += difference.values()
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
