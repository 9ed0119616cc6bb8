"""A few bars of part writing as a table: a row for each voice, a column for each change."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.notes import Notes, end_ticks, join, make_notes, pitched
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.bar_places import places_in_bars
from bachbyte_desktop.theory.choir import BASS, Voice
from bachbyte_desktop.theory.spelling import Fifths, alter_of, note_name, spell
from bachbyte_desktop.theory.voice_leading import Found, Pitches

_SILENCE = make_notes(0, 0, 0, id=-1)


class Passage:
    def __init__(self, score: Score, voices: Sequence[Voice], key: Key) -> None:
        """Lay out a score that has only the notes of the passage, with their timing tidied."""
        self.voices, self.key = voices, key
        self._tracks = [pitched(score.tracks[voice.track_index].notes) for voice in voices]
        self._spellings: dict[int, Fifths] = {}
        every = join(self._tracks)
        self.ticks = ticks = np.unique(np.concatenate([every["start_tick"], end_ticks(every)]))
        self._rows = [_sung_by(*each, ticks) for each in zip(voices, self._tracks, strict=True)]
        # These three are (voice, column). The last column is always silent.
        self.notes: Notes = join(
            join([notes, _SILENCE]).take(rows)
            for notes, rows in zip(self._tracks, self._rows, strict=True)
        ).reshape(len(voices), -1)
        self.pitches: Pitches = self.notes["pitch"].astype(np.int64)
        is_silent = self.pitches == 0
        self.struck: Found = (self.notes["start_tick"] == ticks) & ~is_silent

        first, last = int(ticks[0]), int(ticks[-1])
        fermatas = score.fermatas[
            bisect_left(score.fermatas, first) : bisect_left(score.fermatas, last)
        ]
        is_held = (self.notes["start_tick"][..., None] == fermatas).any(-1) & ~is_silent
        breathes = np.roll(is_held.any(0), 1) & (self.struck | is_silent).all(0)
        # The pitches that lead into each column: none after a rest or a fermata.
        self.before: Pitches = np.roll(self.pitches, 1, 1) * ~breathes

        self.bar_numbers, offset_ticks, beat_ticks = places_in_bars(score, ticks)
        self.on_beat: Found = offset_ticks % beat_ticks == 0

    def fifths_of(self, voice: int, column: int) -> int:
        """Return a note's spelling. Few are ever asked for, so they are worked out only then."""
        if voice not in self._spellings:
            self._spellings[voice] = spell(self._tracks[voice], self.key)
        return int(self._spellings[voice][self._rows[voice][column]])

    def name_of(self, voice: int, column: int) -> str:
        alter = alter_of(self.fifths_of(voice, column))
        return note_name(int(self.pitches[voice, column]), self.key, alter)

    def classes_at(self, column: int) -> set[int]:
        return {pitch % 12 for pitch in self.pitches[:, column].tolist() if pitch}


def _sung_by(voice: Voice, notes: Notes, ticks: NDArray[np.int64]) -> NDArray[np.intp]:
    """Return the row of the note that a voice sings at each tick, or -1."""
    if not len(notes):
        return np.full(len(ticks), -1)
    starts, ends = notes["start_tick"], end_ticks(notes)
    if voice.sharers == 1:
        # Where a part divides, the outer note is the line.
        latest = starts.searchsorted(ticks, "right") - 1
        rows = starts.searchsorted(starts[latest]) if voice.part == BASS else latest
        return np.where((latest >= 0) & (ends[rows] > ticks), rows, -1)
    # With a note too few or too many there is no telling who sings which, so nobody is blamed.
    is_sounding = (starts <= ticks[:, None]) & (ends > ticks[:, None])
    from_the_top = np.argsort(np.where(is_sounding, -notes["pitch"], 1), axis=1, kind="stable")
    rows = from_the_top[:, min(voice.rank, len(notes) - 1)]
    return np.where(is_sounding.sum(1) == voice.sharers, rows, -1)
