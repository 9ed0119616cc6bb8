"""What it costs, in nats, to break each rule of part writing, as tables with a column a pitch.

Rules are costs and not bans, so that fixed notes which allow no clean answer still get the best.
"""

from functools import cache, lru_cache
from itertools import product

import numpy as np

from bachbyte_desktop.generation.sketch import (
    HIGHEST_PITCH,
    NO_LEANING,
    SOPRANO,
    TENOR,
    VOICES,
    Floats,
    Ints,
    Sketch,
)
from bachbyte_desktop.theory import voice_leading as rule

_OUT_OF_RANGE, _EDGE_OF_RANGE = 30.0, 0.8
DIRECT = 4.0
_DOUBLED_LEADING_NOTE = 2.5
STANDING_STILL = 8.0
# By the number of voices heard: when they are few, each should bring a note of its own.
_THIN_DOUBLING = {2: 0.7, 3: 2.5}
# Against the step before, the beat before, and the fixed chord that comes next.
_PARALLEL = (14.0, 4.0, 14.0)
_CROSSED, _CROSSES_MELODY, _TOO_WIDE = 5.0, 12.0, 3.0
_LEAP, _AUGMENTED, _UNSINGABLE, _LEAP_AT_JOIN = 0.2, 5.0, 6.0, 4.5
# By voice. Octave leaps are the bass's, and any voice that joins one makes a parallel.
_OCTAVE_LEAPS = (2.0, 4.0, 3.0, 0.0)
_STRAYING = 0.9  # for each semitone
_UNWANTED_REPEAT, _UNWANTED_MOVE, _OTHER_SIZE, _OTHER_DIRECTION = 4.0, 1.0, 0.8, 0.4

PITCHES = HIGHEST_PITCH + 1
ALL_PITCHES = np.arange(PITCHES)
_FROM = ALL_PITCHES[:, None]
_MOVES = ALL_PITCHES - _FROM
_LEAPS = (abs(_MOVES) > 2) & (_FROM > 0)

# (last or next pitch, pitch)
JOINS: Floats = (_LEAP_AT_JOIN * _LEAPS).astype(np.float32)

# (a pitch that the melody will dip to, pitch)
OVER_DIP: Floats = (_CROSSES_MELODY * rule.crossed(_FROM, ALL_PITCHES)).astype(np.float32)

# (beats left and a coming fixed pitch, pitch): a line that strays too far could only leap back.
FUNNEL_BEATS = 6
_REACH = 2 * np.arange(FUNNEL_BEATS + 1)[:, None, None]
FUNNEL: Floats = np.vstack(
    list(_STRAYING * (abs(_MOVES) - _REACH).clip(0, 6) * (_FROM > 0)), dtype=np.float32
)


@cache
def _spacing(voice: int, other: int) -> Floats:
    upper, lower = (ALL_PITCHES, _FROM) if voice < other else (_FROM, ALL_PITCHES)
    high, low = sorted((voice, other))
    costs = rule.crossed(upper, lower) * (_CROSSES_MELODY if high == SOPRANO else _CROSSED)
    if low == high + 1 <= TENOR:
        costs += _TOO_WIDE * rule.too_wide(upper, lower)
    return np.asarray(costs * (voice != other) * (_FROM > 0), np.float32)


def _doubling(voice: int, other: int, tonic: int, heard: tuple[int, ...]) -> Floats:
    doubled = (_MOVES % 12 == 0) & (_FROM > 0) & (voice != other)
    is_leading = rule.leading_note(np.array(tonic)) == ALL_PITCHES % 12
    thinness = _THIN_DOUBLING.get(len(heard), 0) * (voice in heard and other in heard)
    return np.asarray(doubled * (_DOUBLED_LEADING_NOTE * is_leading + thinness), np.float32)


# Where the blocks of pair_costs start. The first costs nothing. Then come one for each pair of
# voices off the beat and on it, and one for each neighbouring chord and perfect interval in it.
SPACING_BLOCKS = PITCHES * np.arange(1, 2 * VOICES**2 + 1).reshape(2, VOICES, VOICES)
PARALLEL_BLOCKS = SPACING_BLOCKS.max() + PITCHES * np.arange(1, 7).reshape(3, 2)
PARALLEL_BLOCKS = np.pad(PARALLEL_BLOCKS, [(0, 0), (1, 0)])


@lru_cache(maxsize=8)
def pair_costs(tonic: int, heard: tuple[int, ...]) -> Floats:
    """Return (block and the other voice's pitch, pitch)."""
    pairs = list(product(range(VOICES), repeat=2))
    off_beat = [_spacing(voice, other) for voice, other in pairs]
    on_beat = [
        _spacing(voice, other) + _doubling(voice, other, tonic, heard) for voice, other in pairs
    ]
    perfect = rule.perfect_interval(_FROM, ALL_PITCHES)
    parallel = [
        cost * (perfect == kind) for cost in _PARALLEL for kind in (rule.OCTAVE, rule.FIFTH)
    ]
    return np.concatenate([0 * off_beat[0], *off_beat, *on_beat, *parallel], dtype=np.float32)


def register_costs(sketch: Sketch) -> Floats:
    """Return (voice, pitch): what a pitch costs wherever it stands."""
    room = np.minimum(ALL_PITCHES - sketch.ranges[:, :1], sketch.ranges[:, 1:] - ALL_PITCHES)
    costs = np.select([room < 0, room < 2], [_OUT_OF_RANGE, _EDGE_OF_RANGE])
    return np.asarray(costs + sketch.note_costs[:, ALL_PITCHES % 12], np.float32)


@cache
def leap_costs(key: int) -> Floats:
    """Return (voice and pitch, next pitch)."""
    augmented = rule.augmented_leap(_FROM, ALL_PITCHES, np.array(key % 12), np.array(key >= 12))
    unsingable = (_FROM > 0) & (abs(_MOVES) > 9) & (abs(_MOVES) != 12)
    costs = _LEAP * _LEAPS + _AUGMENTED * augmented + _UNSINGABLE * unsingable
    octave = (_FROM > 0) & (abs(_MOVES) == 12)
    return np.vstack([costs + each * octave for each in _OCTAVE_LEAPS], dtype=np.float32)


def _gestures(moves: Ints) -> Ints:
    """Class moves as a repeat (0), a step (1), a third (2) or a leap (3), negative going down."""
    return np.sign(moves) * np.searchsorted([0, 2, 4], abs(moves))


def leaning_rows(leanings: Ints) -> Ints:
    """Return the first row of LEANINGS for each suggested move."""
    return np.where(leanings == NO_LEANING, 0, _gestures(leanings) + 4) * PITCHES


def _leaning_table() -> Floats:
    wanted, made = np.arange(-3, 4)[:, None, None], _gestures(_MOVES)
    unlike = _OTHER_SIZE * (abs(wanted) != abs(made)) + _OTHER_DIRECTION * (wanted * made < 0)
    costs = np.select(
        [wanted == made, made == 0, wanted == 0], [0, _UNWANTED_REPEAT, _UNWANTED_MOVE], unlike
    )
    return np.vstack([np.zeros((PITCHES, PITCHES)), *costs]).astype(np.float32)


LEANINGS = _leaning_table()  # (suggested gesture and last pitch, pitch)
