"""Which letter and accidental a pitch is written with.

A spelling is a place on the line of fifths: C is 0, G is 1, F is -1 and F sharp is 6.
"""

from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.notes import UNSPELLED, Notes, end_ticks

Fifths = NDArray[np.int64]
_OneOrMany = TypeVar("_OneOrMany", int, Fifths)

_LETTERS = "FCGDAEB"
LETTER_FIFTHS = {letter: place - 1 for place, letter in enumerate(_LETTERS)}
_SIGNS = {-2: "𝄫", -1: "♭", 0: "", 1: "♯", 2: "𝄪"}
ENHARMONIC = 12  # fifths from a flat to the sharp that sounds the same

# These are spelled as in C major and A minor, and moved to the key in hand.
_FLATTEST_IN_MAJOR = -3  # E♭ B♭, then the scale, then F♯ C♯ G♯
_FLATTEST_IN_MINOR = -2  # B♭, then the scale, then F♯ C♯ G♯ D♯
_E_FLAT, _B_FLAT, _C_SHARP, _G_SHARP, _D_SHARP = -3, -2, 7, 8, 9


def letter_of(fifths: int) -> str:
    return _LETTERS[(fifths + 1) % 7]


def alter_of(fifths: _OneOrMany) -> _OneOrMany:
    return (fifths + 1) // 7


def octave_of(pitch: _OneOrMany, fifths: _OneOrMany) -> _OneOrMany:
    """The octave goes with the letter, so B♯3 sounds as C4."""
    return (pitch - alter_of(fifths)) // 12 - 1


def spell_pitch(pitch: int, key: Key, alter: int = UNSPELLED) -> int:
    """Spell one pitch by its key alone, or by its written accidental if that fits it."""
    natural = _from(pitch - alter, -1)
    if abs(alter) <= 2 and natural <= LETTER_FIFTHS["B"]:
        return natural + 7 * alter
    return _from(pitch, _flattest(key))


@cache
def note_name(pitch: int, key: Key, alter: int = UNSPELLED, with_octave: bool = True) -> str:
    """Return a name such as "F♯4", cheaply enough to call while painting."""
    fifths = spell_pitch(pitch, key, alter)
    name = letter_of(fifths) + _SIGNS[alter_of(fifths)]
    return f"{name}{octave_of(pitch, fifths)}" if with_octave else name


def spell(notes: Notes, key: Key) -> Fifths:
    """Spell one track's notes, which are in order, by the key and by where each line goes.

    A chromatic note is sharp when it rises a semitone and flat when it falls one, except that
    the key's own leading notes never change. A written accidental is always kept.
    """
    pitches = notes["pitch"].astype(np.int64)
    fifths = _from(pitches, _flattest(key))
    degrees = fifths - _relative_major(key)
    step = _next_steps(notes)
    rises = np.isin(degrees, (_E_FLAT, _B_FLAT)) & (step == 1)
    falls = (degrees == _D_SHARP) & (step == -1)
    if not key.is_minor:
        falls |= np.isin(degrees, (_C_SHARP, _G_SHARP)) & (step == -1)
        falls |= (degrees == _G_SHARP) & (step == 2)
    by_line = fifths + ENHARMONIC * (rises.astype(np.int64) - falls)
    is_chromatic = (fifths < key.sharps - 1) | (fifths > key.sharps + 5)
    fifths = np.where(is_chromatic & (np.abs(alter_of(by_line)) <= 1), by_line, fifths)

    # A note that is only struck again keeps its name.
    first_strikes = np.where(np.diff(pitches, prepend=-1) != 0, np.arange(len(pitches)), 0)
    fifths = fifths[np.maximum.accumulate(first_strikes)]

    alters = notes["alter"].astype(np.int64)
    naturals = _from(pitches - alters, -1)
    is_written = (np.abs(alters) <= 2) & (naturals <= LETTER_FIFTHS["B"])
    return np.where(is_written, naturals + 7 * alters, fifths)


def _from(pitch: _OneOrMany, flattest: int) -> _OneOrMany:
    """Return the spelling among the twelve that start at the flattest."""
    return (pitch * 7 - flattest) % 12 + flattest


def _relative_major(key: Key) -> int:
    return key.tonic_fifths - 3 * key.is_minor


def _flattest(key: Key) -> int:
    flattest = _relative_major(key) + (_FLATTEST_IN_MINOR if key.is_minor else _FLATTEST_IN_MAJOR)
    return min(flattest, key.sharps - 1)


def _next_steps(notes: Notes) -> NDArray[np.int64]:
    """Return the tone or semitone by which each note moves on, or 0 if it does neither."""
    if not len(notes):
        return np.zeros(0, np.int64)
    starts, pitches = notes["start_tick"], notes["pitch"]
    places = starts * 256 + pitches
    # The next note starts about when this one ends, however short it was played.
    following = np.searchsorted(starts, end_ticks(notes) - notes["length_ticks"] // 4)
    next_places = starts[np.minimum(following, len(notes) - 1)] * 256 + pitches
    steps = np.zeros(len(notes), np.int64)
    for step in (2, -1, 1):
        steps[np.isin(next_places + step, places) & (following < len(notes))] = step
    return steps
