"""The chord on each beat, by name and as a Roman numeral."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bachbyte_desktop.score.bars import Bar
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.notes import Notes, end_ticks
from bachbyte_desktop.theory.spelling import alter_of, letter_of, spell_pitch


class Quality(NamedTuple):
    fifths: tuple[int, ...]  # root, third, fifth and seventh, as steps on the line of fifths
    suffix: str  # in a chord name
    sign: str  # in a Roman numeral
    rarity: float  # what it must fit better by, to be preferred to a plain triad

    @property
    def is_major(self) -> bool:
        return self.fifths[1] != -3


MAJOR = Quality((0, 4, 1), "", "", 0)
DOMINANT_SEVENTH = Quality((0, 4, 1, -2), "7", "", 0.1)
_QUALITIES = (
    MAJOR,
    Quality((0, -3, 1), "m", "", 0),
    Quality((0, -3, -6), "dim", "°", 0.03),
    Quality((0, 4, 8), "aug", "+", 0.24),
    Quality((0, -1, 1), "sus4", "sus", 0.27),
    DOMINANT_SEVENTH,
    Quality((0, -3, 1, -2), "m7", "", 0.2),
    Quality((0, 4, 1, 5), "maj7", "M", 0.3),
    Quality((0, -3, -6, -2), "m7♭5", "ø", 0.17),
    Quality((0, -3, -6, -9), "dim7", "°", 0.14),
)
_CANDIDATES = [(root, quality) for quality in _QUALITIES for root in range(12)]
_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII")
_FIGURES = {3: ("", "⁶", "⁶₄"), 4: ("⁷", "⁶₅", "⁴₃", "⁴₂")}
_MISSING_TONE_COSTS = (0.5, 0.22, 0.07, 0.5)  # a chord may well lack its fifth
_ON_THE_BEAT = 1.0  # what sounding at the beat adds to the share of it that a note lasts
_ROOT_IN_BASS, _IN_KEY = 0.05, 0.03
_FEWEST_NOTES_AT_ONCE = 2


def _tables() -> tuple[np.ndarray, np.ndarray]:
    """Return (candidate, pitch class): which are its tones, and what the lack of each costs."""
    costs = np.zeros((len(_CANDIDATES), 12))
    for row, (root, quality) in enumerate(_CANDIDATES):
        for fifths, cost in zip(quality.fifths, _MISSING_TONE_COSTS, strict=False):
            costs[row, (root + 7 * fifths) % 12] = cost
    return costs > 0, costs


_TONES, _MISSING_COSTS = _tables()
_ROOTS = np.array([root for root, _ in _CANDIDATES])
_RARITIES = np.array([quality.rarity for _, quality in _CANDIDATES])


@dataclass(frozen=True)
class Chord:
    tick: int
    root_fifths: int
    quality: Quality
    inversion: int
    key: Key

    @cached_property
    def name(self) -> str:
        name = _note_name(self.root_fifths) + self.quality.suffix
        bass = self.root_fifths + self.quality.fifths[self.inversion]
        return f"{name}/{_note_name(bass)}" if self.inversion else name

    @cached_property
    def numeral(self) -> str:
        quality, key = self.quality, self.key
        figures = _FIGURES[len(quality.fifths)][self.inversion]
        if quality.sign == "sus":
            return f"{_degree(self.root_fifths, key, True)}sus"
        is_dominant = quality in (MAJOR, DOMINANT_SEVENTH)
        goal = self.root_fifths - (1 if is_dominant else 5)
        is_applied = (is_dominant or quality.sign in ("°", "ø")) and not self._is_in_key
        # A chord of the key can have a dominant of its own, unless it is diminished.
        if is_applied and goal != key.tonic_fifths and -1 <= goal - key.sharps < 5:
            target = _degree(goal, key, goal - key.sharps <= 1 or goal == key.tonic_fifths + 1)
            return f"{'V' if is_dominant else 'vii'}{quality.sign}{figures}/{target}"
        return f"{_degree(self.root_fifths, key, quality.is_major)}{quality.sign}{figures}"

    @property
    def _is_in_key(self) -> bool:
        tones = {(self.root_fifths + fifths) * 7 % 12 for fifths in self.quality.fifths}
        # In minor, the major tonic and subdominant triads are at home too.
        degree = self.root_fifths - self.key.tonic_fifths
        is_at_home = self.key.is_minor and self.quality == MAJOR and degree in (0, -1)
        return is_at_home or tones <= set(self.key.scale)


def chords_in(notes: Notes, bars: Sequence[Bar], key: Key) -> list[Chord]:
    """Name each beat on which a note starts and at least two sound together."""
    beats = [
        (max(tick, bar.start_tick), min(tick + bar.beat_ticks, bar.end_tick))
        for bar in bars
        for tick in range(bar.downbeat_tick, bar.end_tick, bar.beat_ticks)
        if tick + bar.beat_ticks > bar.start_tick
    ]
    if not (len(notes) and beats):
        return []
    opens, closes = np.array(beats).T[..., None]  # columns, so that what follows is (beat, note)
    starts, ends, pitches = notes["start_tick"], end_ticks(notes), notes["pitch"]
    shares = (np.minimum(ends, closes) - np.maximum(starts, opens)).clip(0) / (closes - opens)
    on_beat = (starts <= opens) & (ends > opens)
    weights = (shares + _ON_THE_BEAT * on_beat) @ (pitches[:, None] % 12 == np.arange(12))
    weights = np.sqrt(weights)  # a doubled note is not twice the evidence
    weights /= np.maximum(weights.sum(1, keepdims=True), 1e-9)
    heights = np.where(shares > 0, pitches + 128 * ~on_beat, 999)  # the bass is the one on the beat
    basses = pitches[heights.argmin(1)] % 12

    scale = np.isin(np.arange(12), [*key.scale, (key.tonic - 1) % 12])
    # (beat, candidate)
    fits = weights @ np.where(_TONES, 1, -0.3).T - (weights == 0) @ _MISSING_COSTS.T - _RARITIES
    fits += _IN_KEY * ~(_TONES & ~scale).any(1) + _ROOT_IN_BASS * (basses[:, None] == _ROOTS)
    is_new = ((starts >= opens) & (starts < closes)).any(1)
    is_chord = np.maximum(on_beat.sum(1), shares.sum(1).round()) >= _FEWEST_NOTES_AT_ONCE
    chords = []
    for beat in np.flatnonzero(is_new & is_chord & ((weights > 0).sum(1) > 1)).tolist():
        best = int(fits[beat].argmax())
        root, quality = _CANDIDATES[best]
        tones = np.where(_TONES[best, pitches % 12] & (shares[beat] > 0), pitches, 999)
        inversion = [(root + 7 * step) % 12 for step in quality.fifths].index(tones.min() % 12)
        chords.append(_spelled(beats[beat][0], root, quality, inversion, key))
    return chords


def _spelled(tick: int, root: int, quality: Quality, inversion: int, key: Key) -> Chord:
    """Spell the root so that the chord as a whole lies nearest to the key."""
    home = key.sharps + 2.6 + 0.6 * key.is_minor

    def distance(chord: Chord) -> float:
        return abs(chord.root_fifths + sum(quality.fifths) / len(quality.fifths) - home)

    # A diminished seventh sounds the same from each of its notes, so any may be the root.
    turns = range(4 if quality.fifths[-1] == -9 else 1)
    spellings = (
        Chord(tick, fifths, quality, (inversion - turn) % len(quality.fifths), key)
        for turn in turns
        for near in [spell_pitch(root + 3 * turn, key)]
        for fifths in (near - 12, near, near + 12)
    )
    return min(spellings, key=distance)


def _note_name(fifths: int) -> str:
    return letter_of(fifths) + _accidental(alter_of(fifths))


def _accidental(alter: int) -> str:
    return "♯" * alter + "♭" * -alter


def _degree(fifths: int, key: Key, is_major: bool) -> str:
    degree = (fifths - key.tonic_fifths) * 4 % 7
    alter = alter_of(fifths - key.sharps)
    # The raised sixth and seventh of a minor key need no sign.
    sign = "" if key.is_minor and degree >= 5 and alter == 1 else _accidental(alter)
    return sign + (_NUMERALS[degree] if is_major else _NUMERALS[degree].lower())
