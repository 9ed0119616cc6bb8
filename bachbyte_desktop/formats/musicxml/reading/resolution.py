"""Finds how many ticks a quarter note needs for the divisions of every part."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

import numpy as np
from lxml.etree import _Element as Element

from bachbyte_desktop.formats.musicxml.reading.values import number
from bachbyte_desktop.score.piece import DEFAULT_TICKS_PER_QUARTER

_FINEST_TICKS_PER_QUARTER = 30_240  # divides by 2 to 10, and fits in a MIDI file


def resolution_for(parts: Sequence[Element]) -> int:
    """Return the ticks in a quarter note that hold every duration exactly, within reason."""
    ticks_per_quarter = DEFAULT_TICKS_PER_QUARTER
    for part in parts:
        divisions = {round(number(each.text)) for each in part.iter("divisions")} - {0}
        if all(ticks_per_quarter % each == 0 for each in divisions):
            continue
        durations = {round(number(text)) for text in {e.text for e in part.iter("duration")}}
        step = int(np.gcd.reduce([0, *durations]))
        for each in divisions:
            ticks_per_quarter = lcm(ticks_per_quarter, Fraction(step, each).denominator)
            if ticks_per_quarter > _FINEST_TICKS_PER_QUARTER:
                return _FINEST_TICKS_PER_QUARTER
    return ticks_per_quarter
