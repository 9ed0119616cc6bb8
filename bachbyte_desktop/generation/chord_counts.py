"""What was counted of Bach's harmony for every model to use. training.counting makes it."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from bachbyte_desktop.generation.sketch import Ints
from bachbyte_desktop.locations import RESOURCES

CHORD_COUNTS_FILE = RESOURCES / "models" / "chords.npz"


@cache
def chord_counts() -> Mapping[str, Ints]:
    """Return these tables, in which triads are numbered as if the tonic were C:

    sonorities  (set above the lowest note): times on a beat
    approaches  rows of a kind of approach, its bass and set above the goal's root, and a count
    goals       (minor key, the last phrase's goal or none, goal)
    closes      (minor key, the melody's last degree but one, its last, goal)
    passages    the sorted hashes of every long run of chords
    """
    with np.load(CHORD_COUNTS_FILE) as stored:
        return dict(stored)
