"""Which chords may stand at a step, as a table that can be read while a chord is half drawn.

A set of pitch classes is a number of twelve bits.
"""

from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.generation.chord_counts import chord_counts
from bachbyte_desktop.generation.sketch import (
    ARRIVING,
    BASS,
    FREE,
    HELD,
    MOVING,
    NO_GOAL,
    STEPS_PER_BEAT,
    VOICES,
    Beat,
    Ints,
    Sketch,
)

NO_BASS = 12
SETS = 1 << 12
BITS: Ints = np.where(np.arange(128) > 0, 1 << np.arange(128) % 12, 0)  # by pitch

# A palette is one of these kinds, times 12, plus the root of the chord that it leads to.
ANYTHING, BACH, PLAIN, CADENCE, MAJOR_GOAL, MINOR_GOAL = range(6)
MAJOR_OPENING, MINOR_OPENING, FIRST_APPROACH = range(6, 9)
# An approach is to a major chord, a minor chord, the key's dominant or the piece's last chord;
# and on the last beat before it or the last eighth.
_TO_DOMINANT, _TO_END = 2, 3

_RULED_OUT, _MISSES_GOAL, _NEXT_BEST = 9.0, 25.0, 7.0
_COMMON, _SEEN = 8, 2  # times that Bach wrote a sonority on a beat
_MAJOR, _MINOR, _DIMINISHED = (0, 4, 7), (0, 3, 7), (0, 3, 6)
_SEVENTHS = ((0, 4, 7, 10), (0, 3, 7, 10), (0, 3, 6, 10))


def palettes_of(sketch: Sketch) -> Ints:
    """Return each step's palette."""
    on_beat = np.arange(len(sketch)) % STEPS_PER_BEAT == 0
    palettes = 12 * np.where(on_beat, BACH, ANYTHING)
    if sketch.plain:
        palettes[sketch.choices.any(1)] = 12 * PLAIN
    if sketch.starts_piece:
        # The first downbeat says which key this is.
        downbeats = np.flatnonzero(
            on_beat & np.isin(sketch.beats, (Beat.DOWN, Beat.FIRST_OF_THREE))
        )[:1]
        palettes[downbeats] = 12 * MAJOR_OPENING + sketch.keys[downbeats]
    palettes[sketch.fermatas == ARRIVING] = 12 * CADENCE
    for arrival in np.flatnonzero(sketch.goals != NO_GOAL).tolist():
        goal = int(sketch.goals[arrival])
        palettes[arrival] = 12 * MAJOR_GOAL + goal
        for step, approach in approaches_to(sketch, arrival).items():
            if sketch.choices[step, BASS]:
                palettes[step] = 12 * (FIRST_APPROACH + approach) + goal % 12
    return palettes


def approaches_to(sketch: Sketch, arrival: int) -> dict[int, int]:
    """Return the two steps that lead to a goal, and which kind of approach each is."""
    is_minor, root = divmod(int(sketch.goals[arrival]), 12)
    to_dominant = not is_minor and (root - sketch.keys[arrival]) % 12 == 7
    is_end = sketch.ends_piece and (sketch.fermatas[arrival:] == ARRIVING).sum() == 1
    kind = 2 * (_TO_DOMINANT if to_dominant else _TO_END if is_end else is_minor)
    beat, eighth = arrival - STEPS_PER_BEAT, arrival - STEPS_PER_BEAT // 2
    if beat < 0 or arrival % STEPS_PER_BEAT or sketch.fermatas[beat] != MOVING:
        return {}
    # Where nothing may move off the beat, a suspension on it could not resolve.
    is_stuck = ((sketch.rhythm[eighth] == HELD) & (sketch.pitches[eighth] == FREE))[1:].all()
    return {beat: kind + int(is_stuck), eighth: kind + 1}


def rotated(sets: Ints, semitones: Ints | int) -> Ints:
    shift = semitones % 12
    moved: Ints = ((sets << shift) | (sets >> (12 - shift))) & (SETS - 1)
    return moved


@lru_cache(maxsize=48)
def palette_costs(palette: int) -> NDArray[np.float16]:
    """Return the best case's cost, as (voices to come, bass pitch class or NO_BASS, set)."""
    kind, root = divmod(palette, 12)
    worst = _MISSES_GOAL if kind in (MAJOR_GOAL, MINOR_GOAL) else _RULED_OUT * (kind != ANYTHING)
    costs = np.full((VOICES, NO_BASS + 1, SETS), worst, np.float16)
    if kind >= MAJOR_OPENING:
        # Fixed notes may allow none of these chords, and then any of Bach's is the next best.
        costs = palette_costs(12 * BACH) + np.float16(_NEXT_BEST)
    to_come, basses, sets, prices = _partial_chords(kind)
    roots = np.arange(12)[:, None] if kind < MAJOR_GOAL else root
    for bass in ((basses + roots) % 12, np.full_like(basses, NO_BASS)):
        np.minimum.at(costs, (to_come, bass, rotated(sets, roots)), prices.astype(np.float16))
    return costs


@cache
def _partial_chords(kind: int) -> tuple[Ints, Ints, Ints, NDArray[np.float64]]:
    """List every part of every chord on C, with each number of voices that could complete it."""
    rows = []
    for (bass, chord), cost in _chords(kind).items():
        part = chord
        while part:
            missing = (chord ^ part).bit_count()
            rows += [(to_come, bass, part, cost) for to_come in range(missing, VOICES)]
            part = (part - 1) & chord  # the next smaller subset
    *numbers, prices = np.array(rows).reshape(-1, 4).T
    to_come, basses, sets = np.array(numbers, np.int64)
    return to_come, basses, sets, prices


def _chords(kind: int) -> Mapping[tuple[int, int], float]:
    """Return what each of a palette's chords costs, by its bass and its set, with the root on C."""
    if kind >= FIRST_APPROACH:
        rows = chord_counts()["approaches"]
        rows = rows[(rows[:, 0] == kind - FIRST_APPROACH) & (rows[:, 3] >= _SEEN)]
        # A common way in is free; a rare one costs a little of its surprise.
        prices = 0.8 * np.log(rows[:, 3].max() / 4 / rows[:, 3]).clip(0)
        return dict(zip(map(tuple, rows[:, 1:3].tolist()), prices.tolist(), strict=True))
    if kind == BACH:
        counts = chord_counts()["sonorities"]
        seen = np.flatnonzero(counts >= _SEEN).tolist()
        return {(0, chord): 3.0 * (counts[chord] < _COMMON) for chord in seen}
    return {(0, sum(1 << step for step in chord)): cost for chord, cost in _triads(kind).items()}


def _triads(kind: int) -> dict[tuple[int, ...], float]:
    if kind in (MAJOR_GOAL, MINOR_GOAL):
        triad = _MINOR if kind == MINOR_GOAL else _MAJOR
        return {triad: 0, triad[:2]: 1.5}
    if kind in (MAJOR_OPENING, MINOR_OPENING):
        return _triads(kind - MAJOR_OPENING + MAJOR_GOAL)
    if kind == CADENCE:
        inverted = {_inversion(triad, 1): 4.0 for triad in (_MAJOR, _MINOR)}
        return _triads(MAJOR_GOAL) | _triads(MINOR_GOAL) | inverted | {_SEVENTHS[0]: 4}
    if kind == PLAIN:
        chords = {_inversion(_DIMINISHED, 1): 0.0, (0, 4): 1.5, (0, 3): 1.5, (0, 4, 10): 1}
        for triad in (_MAJOR, _MINOR):
            chords |= {triad: 0, _inversion(triad, 1): 0, _inversion(triad, 2): 2}
        chords |= {_inversion(_SEVENTHS[0], turn): 0.5 for turn in range(4)}
        return chords | {_inversion(chord, 1): 1 for chord in _SEVENTHS[1:]}
    return {}


def _inversion(chord: tuple[int, ...], turn: int) -> tuple[int, ...]:
    return tuple(sorted((step - chord[turn]) % 12 for step in chord))
