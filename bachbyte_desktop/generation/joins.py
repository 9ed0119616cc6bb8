"""Where a sketch's free notes meet its fixed ones. Everything here is (step, voice)."""

import numpy as np

from bachbyte_desktop.generation.costs import FUNNEL_BEATS, PITCHES
from bachbyte_desktop.generation.sketch import (
    BASS,
    FREE,
    HELD,
    NO_GOAL,
    SOPRANO,
    STEPS_PER_BEAT,
    VOICES,
    Ints,
    Sketch,
    next_marked,
)
from bachbyte_desktop.theory.voice_leading import RANGES


def fixed_next(sketch: Sketch, pitches: Ints) -> Ints:
    """Return the fixed pitches that a chord chosen now must lead straight to."""
    following = np.zeros_like(sketch.pitches)
    chosen = np.flatnonzero(sketch.choices.any(1))
    changes = (np.diff(sketch.pitches, axis=0, prepend=0) != 0) | sketch.choices
    events = np.flatnonzero(changes.any(1))
    later = events.searchsorted(chosen, "right")
    has_later = later < len(events)
    following[chosen[has_later]] = pitches[events[later[has_later]]]
    return following


def with_roots(sketch: Sketch) -> Ints:
    """Add the bass that each goal implies, in any octave, which is enough to foresee parallels."""
    pitches = sketch.pitches.copy()
    implied = (sketch.goals != NO_GOAL) & sketch.choices[:, BASS]
    pitches[implied, BASS] = RANGES[BASS, 0] + sketch.goals[implied] % 12
    return pitches


def joins(sketch: Sketch) -> Ints:
    """Mark where a voice takes over from fixed notes."""
    marks = np.zeros_like(sketch.pitches)
    marks[1:] = sketch.choices[1:] & (sketch.pitches[:-1] > 0)
    return marks


def tune_dips(sketch: Sketch) -> Ints:
    """Return the lowest that a fixed melody goes while a note chosen now under it is held."""
    dips = np.zeros_like(sketch.pitches)
    tune = sketch.pitches[:, SOPRANO]
    for voice in range(SOPRANO + 1, VOICES) if tune.any() else ():
        starts = np.flatnonzero(sketch.rhythm[:, voice] != HELD)
        lowest = np.minimum.reduceat(np.where(tune == FREE, PITCHES, tune), starts)
        dips[starts, voice] = lowest * (lowest < tune[starts]) * sketch.choices[starts, voice]
    return dips


def funnel_rows(sketch: Sketch) -> Ints:
    """Return the row of costs.FUNNEL that leads each free note to its voice's next fixed one."""
    coming = next_marked(sketch.pitches != FREE)
    beats_left = -((np.arange(len(sketch))[:, None] - coming) // STEPS_PER_BEAT)
    targets = np.take_along_axis(np.vstack([sketch.pitches, 0 * sketch.pitches[:1]]), coming, 0)
    is_led = sketch.choices & (beats_left <= FUNNEL_BEATS) & (targets != FREE)
    rows: Ints = (beats_left * PITCHES + targets) * is_led
    return rows
