"""Finds how many ticks a quarter note needs for the divisions of every part."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

import numpy as np
from lxml.etree import _Element as Element

from bachbyte_desktop.formats.musicxml.reading.values import whole
from bachbyte_desktop.score.piece import DEFAULT_TICKS_PER_QUARTER

_FINEST_TICKS_PER_QUARTER = 30_240  # divides by 2 to 10, and fits in a MIDI file


def resolution_for(parts: Sequence[Element]) -> int:
    """Return the ticks in a quarter note that hold every duration exactly, within reason."""
    ticks_per_quarter = DEFAULT_TICKS_PER_QUARTER
    for part in parts:
        divisions = {whole(each.text) for each in part.iter("divisions")} - {0}
        if all(ticks_per_quarter % each == 0 for each in divisions):
            continue
        durations = {whole(text) for text in {e.text for e in part.iter("duration")}}
        step = int(np.gcd.reduce([0, *durations]))
        for each in divisions:
            ticks_per_quarter = lcm(ticks_per_quarter, Fraction(step, each).denominator)
            if ticks_per_quarter > _FINEST_TICKS_PER_QUARTER:
                return _FINEST_TICKS_PER_QUARTER
    # A file's divisions may be too coarse for its tuplets.
    for text in sorted({each.text or "" for part in parts for each in part.iter("actual-notes")}):
        finer = lcm(ticks_per_quarter, max(whole(text), 1))
        ticks_per_quarter = finer if finer <= _FINEST_TICKS_PER_QUARTER else ticks_per_quarter
    return ticks_per_quarter
