"""Which chords may stand on a beat, as a table that can be read while a chord is half drawn.

A set of pitch classes is a number of twelve bits.
"""

from functools import cache
from itertools import combinations

import numpy as np

from bachbyte_desktop.generation.sketch import (
    ARRIVING,
    NO_GOAL,
    STEPS_PER_BEAT,
    VOICES,
    Floats,
    Ints,
    Sketch,
)
from bachbyte_desktop.locations import RESOURCES

SONORITIES_FILE = RESOURCES / "models" / "sonorities.npy"
ANYTHING, BACH, PLAIN, CADENCE, FIRST_GOAL = range(5)  # then one for each of the 24 triads
NO_BASS = 12
SETS = 1 << 12
BITS: Ints = np.where(np.arange(128) > 0, 1 << np.arange(128) % 12, 0)  # by pitch

_RULED_OUT, _MISSES_GOAL = 9.0, 25.0
_COMMON, _SEEN = 8, 2  # times that Bach wrote a sonority on a beat
_MAJOR, _MINOR, _DIMINISHED = (0, 4, 7), (0, 3, 7), (0, 3, 6)
_SEVENTHS = ((0, 4, 7, 10), (0, 3, 7, 10), (0, 3, 6, 10))


def palettes_of(sketch: Sketch) -> Ints:
    """Return each step's palette."""
    on_beat = np.arange(len(sketch)) % STEPS_PER_BEAT == 0
    palettes = np.where(on_beat, BACH, ANYTHING)
    if sketch.plain:
        palettes[sketch.choices.any(1)] = PLAIN
    palettes[sketch.fermatas == ARRIVING] = CADENCE
    return np.where(sketch.goals == NO_GOAL, palettes, FIRST_GOAL + sketch.goals)


def rotated(sets: Ints, semitones: Ints | int) -> Ints:
    shift = semitones % 12
    moved: Ints = ((sets << shift) | (sets >> (12 - shift))) & (SETS - 1)
    return moved


@cache
def palette_costs(palette: int) -> Floats:
    """Return the best case's cost, as (voices to come, bass pitch class or NO_BASS, set)."""
    worst = _MISSES_GOAL if palette >= FIRST_GOAL else _RULED_OUT * (palette != ANYTHING)
    costs = np.full((VOICES, NO_BASS + 1, SETS), worst, np.float32)
    basses = np.arange(12) if palette < FIRST_GOAL else np.array([(palette - FIRST_GOAL) % 12])
    for chord, cost in _chords(palette).items():
        for size in range(1, len(chord) + 1):
            parts = np.array([_set_of(part) for part in combinations(chord, size)])
            places = np.s_[len(chord) - size :, basses[:, None], rotated(parts, basses[:, None])]
            costs[places] = np.minimum(costs[places], cost)
    costs[:, NO_BASS] = costs[:, :NO_BASS].min(1)
    return costs


def _chords(palette: int) -> dict[tuple[int, ...], float]:
    """Return a palette's chords, as semitones above the bass, with what each costs."""
    if palette == ANYTHING:
        return {}
    if palette >= FIRST_GOAL:
        triad = _MINOR if palette - FIRST_GOAL >= 12 else _MAJOR
        return {triad: 0, triad[:2]: 1.5}
    if palette == CADENCE:
        inverted = {_inversion(triad, 1): 4.0 for triad in (_MAJOR, _MINOR)}
        return {_MAJOR: 0, _MINOR: 0, _MAJOR[:2]: 1.5, _MINOR[:2]: 1.5, _SEVENTHS[0]: 4} | inverted
    if palette == PLAIN:
        chords = {_inversion(_DIMINISHED, 1): 0.0, (0, 4): 1.5, (0, 3): 1.5, (0, 4, 10): 1}
        for triad in (_MAJOR, _MINOR):
            chords |= {triad: 0, _inversion(triad, 1): 0, _inversion(triad, 2): 2}
        chords |= {_inversion(_SEVENTHS[0], turn): 0.5 for turn in range(4)}
        return chords | {_inversion(chord, 1): 1 for chord in _SEVENTHS[1:]}
    counts = np.load(SONORITIES_FILE)
    return {
        tuple(step for step in range(12) if chord >> step & 1): 3.0 * (counts[chord] < _COMMON)
        for chord in np.flatnonzero(counts >= _SEEN).tolist()
    }


def _inversion(chord: tuple[int, ...], turn: int) -> tuple[int, ...]:
    return tuple(sorted((step - chord[turn]) % 12 for step in chord))


def _set_of(pitch_classes: tuple[int, ...]) -> int:
    return sum(1 << pitch_class for pitch_class in pitch_classes)
