"""Where in the bar a chain is, which it knows beside its last chords."""

from enum import IntEnum

import numpy as np

from bachbyte_desktop.generation.sketch import (
    ARRIVING,
    RESTING,
    STEPS_PER_BEAT,
    STRONG_BEATS,
    Flags,
    Ints,
    Sketch,
)


class Place(IntEnum):
    BETWEEN = 0  # a sixteenth between two eighths
    OFF_BEAT = 1
    WEAK = 2
    STRONG = 3
    CADENCE = 4


def places_of(sketch: Sketch) -> Ints:
    steps = np.arange(len(sketch)) % STEPS_PER_BEAT
    on_beat = np.where(np.isin(sketch.beats, STRONG_BEATS), Place.STRONG, Place.WEAK)
    places = np.select([steps == 0, steps == 2], [on_beat, Place.OFF_BEAT], Place.BETWEEN)
    return np.where(sketch.fermatas == ARRIVING, Place.CADENCE, places)


def chain_steps(sketch: Sketch, stride: int) -> Flags:
    """Mark the steps at which a chain moves. It waits while a fermata is held."""
    on_stride = (np.arange(len(sketch)) % stride == 0) & (sketch.fermatas != RESTING)
    marked: Flags = on_stride | (sketch.fermatas == ARRIVING)
    return marked


def common_key_shift(key: int) -> int:
    """Return the semitones that take a key to C major or A minor."""
    is_minor, tonic = divmod(key, 12)
    return (9 * is_minor - tonic + 6) % 12 - 6
