"""The facts that a sketch gives about each step and what is coming."""

import numpy as np

from bachbyte_desktop.generation.rnn import facts as fact
from bachbyte_desktop.generation.sketch import (
    ARRIVING,
    FREE,
    HELD,
    NO_GOAL,
    STEPS_PER_BEAT,
    VOICES,
    Ints,
    Sketch,
    next_marked,
)

_STEPS_PER_BAR = 16
_FAR_BEATS = 12
_NEAR_STEPS = 12


def blind_outlook(steps: int) -> Ints:
    """Return (step, fact) for a piece of which nothing is known but each step's index."""
    facts = np.zeros((steps, fact.COLUMNS), np.int64)
    facts[:, fact.PLACE] = 1 + np.arange(steps) % _STEPS_PER_BAR
    facts[:, fact.ELAPSED] = _elapsed(np.arange(steps))
    return facts


def outlook(sketch: Sketch) -> Ints:
    """Return (step, fact), with the facts about the past left at 0."""
    steps = np.arange(len(sketch))
    facts = np.zeros((len(sketch), fact.COLUMNS), np.int64)
    facts[:, fact.PLACE] = 1 + _STEPS_PER_BAR + sketch.beats * STEPS_PER_BEAT
    facts[:, fact.PLACE] += steps % STEPS_PER_BEAT
    facts[:, fact.ELAPSED] = _elapsed(steps) * sketch.starts_piece
    facts[:, fact.KEY] = 1 + sketch.keys
    facts[:, fact.FERMATA] = 1 + sketch.fermatas
    facts[:, fact.RHYTHM] = sketch.rhythm
    facts[:, fact.FIXED] = tokens = fact.tokens_of(sketch.pitches)

    arrivals = sketch.fermatas == ARRIVING
    arrival = next_marked(arrivals)
    beats_left = np.minimum(arrival // STEPS_PER_BEAT - steps // STEPS_PER_BEAT, _FAR_BEATS)
    facts[:, fact.TO_FERMATA] = np.where(arrival < len(sketch), 1 + beats_left, 0)
    facts[:, fact.GOAL] = 1 + np.append(sketch.goals, NO_GOAL)[arrival]
    if sketch.ends_piece:
        last_chord = np.flatnonzero(arrivals).max(initial=0)
        beats_left = (last_chord // STEPS_PER_BEAT - steps // STEPS_PER_BEAT).clip(0)
        facts[:, fact.TO_END] = np.where(beats_left < 2 * _FAR_BEATS, 1 + beats_left // 2, 0)

    for voice in range(VOICES):
        starts = (sketch.pitches[:, voice] != FREE) & (sketch.rhythm[:, voice] != HELD)
        coming = np.append(next_marked(starts)[1:], len(sketch))
        is_near = coming - steps <= _NEAR_STEPS
        facts[:, fact.COMING[voice]] = np.append(tokens[:, voice], 0)[coming] * is_near
        facts[:, fact.TO_COMING[voice]] = (coming - steps) * is_near * (coming < len(sketch))
    return facts


def _elapsed(steps: Ints) -> Ints:
    """Count finely at the start of a piece, and then too coarsely to learn pieces by heart."""
    return np.searchsorted([0, 1, 4, 8, 16, 32, 64, 128], steps, "right")
