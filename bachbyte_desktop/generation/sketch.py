"""What a four-part model is given, and what it gives back.

Time runs in steps, four to a beat. Whatever the real metre and rhythm, a model takes the steps
for the sixteenths of a chorale.
"""

from dataclasses import dataclass, field, replace
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.key import Key
from bachbyte_desktop.theory.voice_leading import RANGES

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

STEPS_PER_BEAT = 4
VOICES = 4
SOPRANO, ALTO, TENOR, BASS = range(VOICES)
FREE = 0  # in place of a pitch that the model is to choose
LOWEST_PITCH, HIGHEST_PITCH = 31, 87  # of all that the models know
NO_GOAL = -1
NO_LEANING = 127

# A voice's rhythm at a step.
OPEN, HELD, STRUCK = range(3)
# A step's part in a fermata.
MOVING, ARRIVING, RESTING = range(3)


class Beat(IntEnum):
    """A beat's place in its bar. Any metre is a row of groups of two or three."""

    DOWN = 0
    MIDDLE = 1
    BEFORE_MIDDLE = 2
    BEFORE_DOWN = 3
    FIRST_OF_THREE = 4
    SECOND_OF_THREE = 5
    THIRD_OF_THREE = 6


STRONG_BEATS = (Beat.DOWN, Beat.MIDDLE, Beat.FIRST_OF_THREE)


def triad_number(root: int, is_minor: bool) -> int:
    """Number a key or a chord: the major ones from C are 0 to 11, and the minor 12 to 23."""
    return root % 12 + 12 * is_minor


def key_number(key: Key) -> int:
    return triad_number(key.tonic, key.is_minor)


def next_marked(marked: Flags) -> Ints:
    """Return, for each step, the first marked step from it on, or the number of steps."""
    places = np.where(marked.T, np.arange(len(marked)), len(marked)).T
    return np.minimum.accumulate(places[::-1])[::-1]


def any_by_step(values: Ints | Flags) -> list[bool]:
    """Say for each step whether it has any value but 0, as a list, which a loop reads fastest."""
    return list(map(bool, np.count_nonzero(values.reshape(len(values), -1), 1)))


@dataclass
class Sketch:
    pitches: Ints  # (step, voice): fixed, or FREE
    rhythm: Ints  # (step, voice): OPEN, HELD or STRUCK
    beats: Ints  # (step): the Beat that the step lies in
    keys: Ints  # (step): a triad number
    fermatas: Ints  # (step): MOVING, ARRIVING or RESTING
    goals: Ints  # (step): the triad wanted where a fermata arrives, or NO_GOAL
    leanings: Ints  # (step, voice): a move in semitones to do something like, or NO_LEANING
    ends_piece: bool
    ranges: Ints = field(default_factory=RANGES.copy)  # (voice, lowest and highest)
    starts_piece: bool = False
    # (voice, pitch class): what it costs, in nats, to stray from the key
    note_costs: Floats = field(default_factory=lambda: np.zeros((VOICES, 12), np.float32))
    heard: tuple[int, ...] = tuple(range(VOICES))  # the other voices are only imagined
    plain: bool = False  # nothing but triads and sevenths

    def __len__(self) -> int:
        return len(self.pitches)

    @property
    def choices(self) -> Flags:
        """Mark, as (step, voice), where the model has a pitch to choose."""
        choices: Flags = (self.pitches == FREE) & (self.rhythm != HELD)
        return choices

    def part(self, start: int, end: int) -> "Sketch":
        """Return a copy of some steps, which should be whole beats."""
        names = ("pitches", "rhythm", "beats", "keys", "fermatas", "goals", "leanings")
        arrays = {name: getattr(self, name)[start:end].copy() for name in names}
        return replace(
            self,
            starts_piece=self.starts_piece and start == 0,
            ends_piece=self.ends_piece and end >= len(self),
            **arrays,
        )


@dataclass
class Realization:
    """A sketch worked out in four parts."""

    pitches: Ints  # (step, voice)
    struck: Flags  # (step, voice): a note starts here, even if on the same pitch
    orders: Ints | None = None  # (step): how many chords a chain matched; -1 where it drew none
