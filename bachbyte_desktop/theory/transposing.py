"""Moving notes to other pitches. Drums stay, and a spelling is carried along or cleared."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score.edits import change_notes, notes_with
from bachbyte_desktop.score.key import MOST_SHARPS, Key, KeyChange
from bachbyte_desktop.score.notes import (
    DRUM_CHANNEL,
    HIGHEST_PITCH,
    UNSPELLED,
    NoteIds,
    Notes,
    changed,
    join,
    pitched,
)
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.key_finding import key_at


@dataclass(frozen=True)
class Interval:
    semitones: int
    fifths: int  # how far it goes on the line of fifths, which settles the spelling

    @classmethod
    def between(cls, key: Key, other: Key, way: int = 0) -> "Interval":
        """Return the way from one signature to another: 1 is up, -1 down and 0 the nearer."""
        fifths = other.sharps - key.sharps
        lowest = {1: 0, 0: -5, -1: -11}[way]
        return cls((fifths * 7 - lowest) % 12 + lowest, fifths)

    def __neg__(self) -> "Interval":
        return Interval(-self.semitones, -self.fifths)


INTERVALS = {
    "Minor second": Interval(1, -5),
    "Major second": Interval(2, 2),
    "Minor third": Interval(3, -3),
    "Major third": Interval(4, 4),
    "Perfect fourth": Interval(5, -1),
    "Augmented fourth": Interval(6, 6),
    "Perfect fifth": Interval(7, 1),
    "Minor sixth": Interval(8, -4),
    "Major sixth": Interval(9, 3),
    "Minor seventh": Interval(10, -2),
    "Major seventh": Interval(11, 5),
    "Octave": Interval(12, 0),
}


@dataclass(frozen=True)
class Reach:
    """How far some notes can move together and stay on the keyboard."""

    lowest: int
    highest: int
    only_drums: bool  # chosen on their own, drums can be moved to another instrument's row

    @classmethod
    def of(cls, notes: Notes) -> "Reach":
        is_pitched = notes["channel"] != DRUM_CHANNEL
        only_drums = not is_pitched.any()
        pitches = notes["pitch"][is_pitched | only_drums]
        return cls(int(pitches.min(initial=HIGHEST_PITCH)), int(pitches.max(initial=0)), only_drums)

    def limited(self, semitones: int) -> int:
        return min(max(semitones, -self.lowest), HIGHEST_PITCH - self.highest)


def by_semitones(notes: Notes, semitones: int, *, drums_too: bool = False) -> Notes:
    alters = UNSPELLED if semitones % 12 else notes["alter"]
    return repitched(notes, notes["pitch"] + semitones, alters, drums_too=drums_too)


def shift_pitch(score: Score, ids: NoteIds, semitones: int) -> Score:
    drums_too = Reach.of(join(notes_with(score, ids))).only_drums
    return change_notes(score, ids, lambda n: by_semitones(n, semitones, drums_too=drums_too))


def transpose(score: Score, ids: NoteIds, interval: Interval) -> Score:
    return change_notes(score, ids, lambda notes: _by_interval(notes, interval))


def transpose_piece(score: Score, interval: Interval) -> Score:
    """Move every note, locked or not, and every key."""
    sharps = (score.keys[0].key if score.keys else key_at(score, 0)).sharps + interval.fifths
    if abs(sharps) > MOST_SHARPS:
        interval = replace(interval, fifths=interval.fifths - (12 if sharps > 0 else -12))

    def moved(change: KeyChange) -> KeyChange:
        key = replace(change.key, sharps=change.key.sharps + interval.fifths)
        return replace(change, key=writable(key))

    score = transpose(score, score.all_notes()["id"], interval)
    return replace(score, keys=tuple(map(moved, score.keys)))


def writable(key: Key) -> Key:
    """Swap a key that has no signature, such as D sharp major, for the one that sounds the same."""
    return key if abs(key.sharps) <= MOST_SHARPS else Key.on(key.tonic, key.mode)


def invert(score: Score, ids: NoteIds) -> Score:
    """Mirror the notes exactly, so that the highest and the lowest change places."""
    pitches = pitched(join(notes_with(score, ids)))["pitch"]
    mirror = int(pitches.min(initial=HIGHEST_PITCH)) + int(pitches.max(initial=0))
    return change_notes(score, ids, lambda n: repitched(n, mirror - n["pitch"], UNSPELLED))


def repitched(
    notes: Notes, pitches: ArrayLike, alters: ArrayLike, *, drums_too: bool = False
) -> Notes:
    """Give notes new pitches and accidentals, or refuse if any would leave the keyboard."""
    stays = (notes["channel"] == DRUM_CHANNEL) & (not drums_too)
    pitches = np.where(stays, notes["pitch"], pitches)
    if pitches.min(initial=0) < 0 or pitches.max(initial=0) > HIGHEST_PITCH:
        raise BachByteError("That would take notes off the end of the keyboard.")
    return changed(notes, pitch=pitches, alter=np.where(stays, notes["alter"], alters))


def _by_interval(notes: Notes, interval: Interval) -> Notes:
    alters = notes["alter"].astype(np.int16)
    # F, C, G, D, A, E and B count 0 to 6, and each seven fifths further is one more sharp.
    letters = ((notes["pitch"] - alters) * 7 + 1) % 12
    moved = alters + (letters + interval.fifths) // 7
    is_spelled = (alters != UNSPELLED) & (letters < 7) & (np.abs(moved) <= 2)
    pitches = notes["pitch"] + interval.semitones
    return repitched(notes, pitches, np.where(is_spelled, moved, UNSPELLED))
