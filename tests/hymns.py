"""A hymn tune with two verses, four-part writing with no fault in it, and a way to read pages."""

import shutil
import subprocess

import pytest

from bachbyte_desktop.score.key import Key, KeyChange
from bachbyte_desktop.score.underlay import set_verses
from bachbyte_desktop.score.verses import parse_verses
from tests.pieces import piece

# New Britain (1835), with John Newton's words (1779): 16 bars of 3/4 after a pickup.
TUNE = """
    D4 G4:2 B4:1/2 G4:1/2 B4:2 A4 G4:2 E4 D4:2 D4 G4:2 B4:1/2 G4:1/2 B4:2 A4 D5:5
    B4 D5:2 B4:1/2 G4:1/2 B4:2 A4 G4:2 E4 D4:2 D4 G4:2 B4:1/2 G4:1/2 B4:2 A4 G4:5
"""
VERSES = """\
1. A-maz-ing_ grace! how sweet the sound
That saved a_ wretch like me!
I once was_ lost, but now am found,
Was blind, but_ now I see.

2. ’Twas grace that_ taught my heart to fear,
And grace my_ fears re-lieved;
How pre-cious_ did that grace ap-pear
The hour I_ first be-lieved."""


def in_key(name):
    return (KeyChange(0, Key.parse(name), chosen=True),)


def hymn_tune():
    tune = piece(TUNE, meter="3/4", pickup=1, keys=in_key("G"), title="Amazing Grace")
    return set_verses(tune, 0, parse_verses(VERSES))


def chords(text, key="C", **fields):
    """Build four voices from chords written top down, such as "E4/C4/G3/C3 D4/B3/G3/G2:2"."""
    lines = [[], [], [], []]
    for word in text.split():
        names, colon, length = word.partition(":")
        for line, name in zip(lines, names.split("/"), strict=True):
            line.append(name + colon + length)
    return piece(*map(" ".join, lines), keys=in_key(key), **fields)


def poppler(program, *arguments):
    """Read a PDF with a program that is not ours."""
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return subprocess.run([program, *arguments], capture_output=True, text=True, check=True).stdout


# I IV V I vi ii6 V7 I, and i iv V VI ii°6 i64 V i.
CLEAN_MAJOR = """
    E4/C4/G3/C3 F4/C4/A3/F2 D4/B3/G3/G2 E4/C4/G3/C3
    E4/C4/A3/A2 F4/D4/A3/F2 F4/B3/G3/G2 E4/C4/G3/C3
"""
CLEAN_MINOR = """
    C5/E4/A3/A2 D5/F4/A3/D3 B4/E4/G#3/E3 A4/C4/A3/F3
    B4/F4/D4/D3 A4/E4/C4/E3 G#4/E4/B3/E3 A4/E4/C4/A2
"""
