"""Choosing the chord that each phrase comes to rest on."""

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation.chord_counts import chord_counts
from bachbyte_desktop.generation.sketch import (
    BASS,
    FREE,
    NO_GOAL,
    SOPRANO,
    Ints,
    Sketch,
    triad_number,
)

_RARE = 20  # a goal that Bach has fewer times than this is never chosen
_HOME = ([0, 7], [12, 3, 7])  # I and V in major; i, III and V in minor
_OTHER_CLOSES = ([7, 21, 5], [7, 3, 17])  # V, vi and IV in major; V, III and iv in minor
_ANY_ORDER, _ANY_TUNE = 0.05, 0.05  # smoothing
_SAME_AGAIN = 0.5
_PICARDY_CHANCE = 0.5


def inner_goal(sketch: Sketch, arrival: int, previous: int, away: float, chance: Generator) -> int:
    """Draw a goal as often as Bach has it after the last one, and under the same melody notes.

    `away` weighs the goals that are far from the key's own, from 0 to 1.
    """
    is_minor, tonic = divmod(int(sketch.keys[arrival]), 12)
    counts = chord_counts()["goals"][is_minor]
    overall = counts.sum(0)
    last = NO_GOAL if previous == NO_GOAL else transposed(previous, -tonic)
    weights = (counts[last] + _ANY_ORDER * overall) * (overall >= _RARE) * away
    weights[_HOME[is_minor]] = (counts[last] + _ANY_ORDER * overall)[_HOME[is_minor]]
    weights[last] *= _SAME_AGAIN
    if degrees := closing_degrees(sketch, arrival):
        under_tune = chord_counts()["closes"][is_minor, degrees[0], degrees[1]]
        weights *= (under_tune + _ANY_TUNE) / (overall + 1)
    if (chord := sketch.pitches[arrival]).any():
        for goal in np.flatnonzero(weights).tolist():
            weights[goal] *= _fits(chord, transposed(goal, tonic))
    if not weights.any():
        return NO_GOAL
    shares = weights.cumsum()
    return transposed(int(shares.searchsorted(chance.random() * shares[-1], "right")), tonic)


def closing_goal(sketch: Sketch, arrival: int, is_last: bool, chance: Generator) -> int:
    """Return the tonic, or else the first of the key's other chords to fit the fixed notes."""
    is_minor, tonic = divmod(int(sketch.keys[arrival]), 12)
    has_picardy = is_last and not sketch.plain and chance.random() < _PICARDY_CHANCE
    thirds = [not has_picardy, has_picardy] if is_minor else [False]
    goals = [triad_number(tonic, third) for third in thirds]
    goals += [transposed(goal, tonic) for goal in _OTHER_CLOSES[is_minor]]
    return next((goal for goal in goals if _fits(sketch.pitches[arrival], goal)), NO_GOAL)


def closing_degrees(sketch: Sketch, arrival: int) -> tuple[int, int] | None:
    """Return the melody's last two pitches in semitones above the tonic, if they are fixed."""
    tune = sketch.pitches[max(0, arrival - 16) : arrival + 1, SOPRANO].tolist()
    before = next((pitch for pitch in reversed(tune) if pitch != tune[-1]), tune[-1])
    if FREE in (before, tune[-1]):
        return None
    tonic = int(sketch.keys[arrival])
    return (before - tonic) % 12, (tune[-1] - tonic) % 12


def transposed(triad: int, semitones: int) -> int:
    return triad_number(triad + semitones, triad >= 12)


def _fits(chord: Ints, triad: int) -> bool:
    is_minor, root = divmod(triad, 12)
    degrees = {(pitch - root) % 12 for pitch in chord.tolist() if pitch != FREE}
    in_root_position = chord[BASS] == FREE or chord[BASS] % 12 == root
    return bool(in_root_position) and degrees <= {0, 4 - is_minor, 7}
