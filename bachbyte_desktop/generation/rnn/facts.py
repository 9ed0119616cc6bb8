"""The small numbers that the network is told at each step, and where each sits in a row.

A row is filled from three sides: `outlook` writes what the sketch says of the present and the
future, `listener` what has been heard so far, and the sampler the voices that it has just drawn.
"""

from itertools import count

import numpy as np

from bachbyte_desktop.generation.sketch import HIGHEST_PITCH, LOWEST_PITCH, VOICES, Ints

VALUES = 64  # every fact is less than this, and 0 always means unknown or silent
TOKEN_OFFSET = LOWEST_PITCH - 1
MEMORIES = 4

_columns = count()


def _next(size: int) -> Ints:
    return np.array([next(_columns) for _ in range(size)])


# Pitches, as tokens.
NOW = _next(VOICES)  # drawn at this step; until then the fixed note, or else the last
LAST = _next(VOICES)
EARLIER = _next(VOICES)  # the pitch before the last one
RECALLED = _next(MEMORIES * VOICES).reshape(MEMORIES, VOICES)  # what followed a like passage
EXPECTED = _next(VOICES)  # the fixed note, or else the last
FIXED = _next(VOICES)
COMING = _next(VOICES)  # the next fixed note, if it is near
PITCH_FACTS = slice(0, COMING[-1] + 1)
# Triad numbers, plus one.
HEARD_KEYS = _next(2)  # of the last few beats, and of the whole piece so far
KEY, GOAL = _next(2)
KEY_FACTS = slice(HEARD_KEYS[0], GOAL + 1)
# Counts and kinds.
AGE = _next(VOICES)  # steps for which the last pitch has sounded
LIKENESS = _next(MEMORIES)
DISTANCE = _next(MEMORIES)
RHYTHM = _next(VOICES)
TO_COMING = _next(VOICES)
PLACE, ELAPSED, FERMATA, TO_FERMATA, TO_END = _next(5)
COLUMNS = next(_columns)


def as_slice(columns: Ints) -> slice:
    """Return neighbouring columns as a slice, which numpy reads and writes without a copy."""
    return slice(columns.min(), columns.max() + 1)


def tokens_of(pitches: Ints) -> Ints:
    """Turn MIDI pitches into tokens. Anything below 1 is silence, or free, and becomes 0."""
    return np.where(pitches > 0, pitches.clip(LOWEST_PITCH, HIGHEST_PITCH) - TOKEN_OFFSET, 0)
