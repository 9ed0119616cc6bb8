"""The rules of part writing. The samplers avoid what these find, and the checker marks it.

Each takes MIDI pitches as arrays that broadcast together, with 0 for a silent voice.
"""

import numpy as np
from numpy.typing import NDArray

Pitches = NDArray[np.int64]
Found = NDArray[np.bool_]

# (voice, lowest and highest): what Bach asks of a choir.
RANGES: Pitches = np.array([[60, 81], [53, 74], [48, 69], [36, 64]])
OCTAVE, FIFTH = 1, 2

_A, _B = np.indices((128, 128))
_PERFECT = np.select([abs(_A - _B) % 12 == 0, abs(_A - _B) % 12 == 7], [OCTAVE, FIFTH])
_PERFECT = (_PERFECT * ((_A > 0) & (_B > 0))).astype(np.int8)


def perfect_interval(one: Pitches, other: Pitches) -> NDArray[np.int8]:
    """Return OCTAVE (or unison), FIFTH, or 0 for any other interval."""
    found: NDArray[np.int8] = _PERFECT[one, other]
    return found


def parallel(one: Pitches, other: Pitches, one_next: Pitches, other_next: Pitches) -> Found:
    """Two voices move from a fifth to a fifth, or an octave to an octave, in any direction."""
    interval = perfect_interval(one, other)
    same: Found = (interval == perfect_interval(one_next, other_next)) & (interval > 0)
    moves: Found = (other != other_next) & (one != one_next)
    return same & moves


def direct(soprano: Pitches, bass: Pitches, soprano_next: Pitches, bass_next: Pitches) -> Found:
    """The outer voices move the same way into a fifth or an octave, the soprano by leap."""
    leap, reached = soprano_next - soprano, perfect_interval(soprano_next, bass_next)
    leaps = (abs(leap) > 2) & (soprano > 0) & (bass > 0)
    arrives = (reached > 0) & (reached != perfect_interval(soprano, bass))
    found: Found = leaps & arrives & (leap * (bass_next - bass) > 0)
    return found


def crossed(upper: Pitches, lower: Pitches) -> Found:
    return (upper > 0) & (upper < lower)


def too_wide(upper: Pitches, lower: Pitches) -> Found:
    """Neighbouring upper voices lie more than an octave apart."""
    return (lower > 0) & (upper - lower > 12)


def leading_note(tonic: Pitches) -> Pitches:
    """Return the pitch class that should not be doubled."""
    return (tonic - 1) % 12


def augmented_leap(pitch: Pitches, following: Pitches, tonic: Pitches, is_minor: Found) -> Found:
    """A voice sings an augmented fourth, or the augmented second or fifth of a minor key.

    Without spelling, the degrees decide: from the fourth up to the seventh is augmented, and from
    the seventh up to the fourth is a diminished fifth, which Bach's basses sing freely.
    """
    low = (np.minimum(pitch, following) - tonic) % 12
    size = abs(following - pitch)
    fourth = (size == 6) & (np.isin(low, (0, 3, 5, 8, 10)) | (~is_minor & (low == 2)))
    second = (size == 3) & ((low == 8) & is_minor | (low == np.where(is_minor, 3, 5)))
    fifth = (size == 8) & (low == 3) & is_minor
    found: Found = (fourth | second | fifth) & (pitch > 0) & (following > 0)
    return found
