"""Chooses clefs that keep the notes on the staff."""

import re
from collections.abc import Sequence
from typing import NamedTuple


class Clef(NamedTuple):
    sign: str
    line: int
    octave_change: int
    middle_step: int  # of the middle line, in lines and spaces above C0


TREBLE = Clef("G", 2, 0, 34)
TENOR = Clef("G", 2, -1, 27)
ALTO = Clef("C", 3, 0, 28)
BASS = Clef("F", 4, 0, 22)
CONTRABASS = Clef("F", 4, -1, 15)
PICCOLO = Clef("G", 2, 1, 41)
PERCUSSION = Clef("percussion", 2, 0, 34)

_BY_NAME = {
    re.compile(r"\btenor|^t\.?( ?\d)?$"): TENOR,
    re.compile(r"\b(viola|bratsche)\b"): ALTO,
    re.compile(r"\b(soprano?|alto?)\b|^[sa]\.?( ?\d)?$"): TREBLE,
    re.compile(r"\b(bass[oe]?|baritone?)\b|^b\.?( ?\d)?$"): BASS,
    re.compile(r"violin|flute|oboe|clarinet|trumpet"): TREBLE,
}
_EASY_STEPS = 6  # from the middle line to the first ledger line
_WORTH_A_CHANGE_STEPS, _FAR_OFF_STEPS = 2, 3


def usual_clef(name: str, steps: Sequence[int]) -> Clef | None:
    """Return the clef that such a singer or player reads, unless the notes lie far from it."""
    named = (clef for pattern, clef in _BY_NAME.items() if pattern.search(name.lower()))
    return next((clef for clef in named if _overflow(clef, steps) < _FAR_OFF_STEPS), None)


def fitting_clef(steps: Sequence[int]) -> Clef:
    best = min((TREBLE, BASS), key=lambda clef: _overflow(clef, steps))
    if _overflow(best, steps) < _FAR_OFF_STEPS:
        return best
    return min((best, CONTRABASS, PICCOLO), key=lambda clef: _overflow(clef, steps))


def clef_in_bar(home: Clef, current: Clef, steps: Sequence[int]) -> Clef:
    """Change between treble and bass for a bar far off the staff, and go home when it fits."""
    if home not in (TREBLE, BASS) or not steps:
        return current
    away = BASS if home == TREBLE else TREBLE
    saving = _overflow(home, steps) - _overflow(away, steps)
    return away if saving > (0.5 if current == away else _WORTH_A_CHANGE_STEPS) else home


def _overflow(clef: Clef, steps: Sequence[int]) -> float:
    """Return how far the average note lies beyond the first ledger line."""
    distances = (abs(step - clef.middle_step) for step in steps)
    return sum(each - _EASY_STEPS for each in distances if each > _EASY_STEPS) / max(len(steps), 1)
