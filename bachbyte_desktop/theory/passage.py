"""A few bars of part writing as a table: a row for each voice, a column for each change."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.notes import Notes, end_ticks, join, make_notes, pitched
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.choir import BASS, Voice
from bachbyte_desktop.theory.spelling import alter_of, note_name, spell
from bachbyte_desktop.theory.voice_leading import Found, Pitches

_SILENCE = make_notes(0, 0, 0, id=-1)


@dataclass(frozen=True)
class Passage:
    voices: Sequence[Voice]
    key: Key
    ticks: NDArray[np.int64]  # where each column starts
    notes: Notes  # (voice, column)
    pitches: Pitches  # likewise, with 0 for silence
    fifths: NDArray[np.int64]  # and their spellings
    struck: Found  # (voice, column)
    on_beat: Found
    joins: Found  # whether a column leads on from the one before, with no breath between
    bar_numbers: NDArray[np.int64]

    @classmethod
    def of(cls, score: Score, voices: Sequence[Voice], key: Key) -> "Passage":
        """Lay out a score that has only the notes of the passage, with their timing tidied."""
        tracks = {
            voice.track_index: pitched(score.tracks[voice.track_index].notes) for voice in voices
        }
        every = join(tracks.values())
        ticks = np.unique(np.concatenate([every["start_tick"], end_ticks(every), [0]]))
        rows, spellings = [], []
        for voice in voices:
            notes = tracks[voice.track_index]
            sung = _sung_by(voice, notes, ticks)
            rows.append(join([notes, _SILENCE])[sung])
            spellings.append(np.append(spell(notes, key), 0)[sung])
        table = np.stack(rows)
        pitches = table["pitch"].astype(np.int64)
        struck = (table["start_tick"] == ticks) & (pitches > 0)
        was_held = np.roll(np.isin(table["start_tick"], score.fermatas) & (pitches > 0), 1, 1)
        breathes = was_held.any(0) & (struck | (pitches == 0)).all(0)
        bars = [score.bars.at(tick) for tick in ticks.tolist()]
        downbeats, beats, numbers = np.array(
            [(bar.downbeat_tick, bar.beat_ticks, bar.number) for bar in bars]
        ).T
        on_beat = (ticks - downbeats) % beats == 0
        fifths = np.stack(spellings)
        return cls(voices, key, ticks, table, pitches, fifths, struck, on_beat, ~breathes, numbers)

    @property
    def before(self) -> Pitches:
        """The pitches that lead into each column. Silence, from the last, leads into the first."""
        return np.roll(self.pitches, 1, 1) * self.joins

    def name_of(self, voice: int, column: int) -> str:
        alter = alter_of(int(self.fifths[voice, column]))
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
