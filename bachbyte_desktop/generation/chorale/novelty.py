"""Telling when a model has only recited a chorale."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bachbyte_desktop.generation.chord_counts import chord_counts
from bachbyte_desktop.generation.sketch import STEPS_PER_BEAT, VOICES, Flags, Ints

_BEATS = 10
_PRIME = 2**31 - 1
_POWERS = np.array([pow(48271, power, _PRIME) for power in range(1, _BEATS * VOICES + 1)])


def passage_hashes(pitches: Ints) -> Ints:
    """Turn (step, voice) into a hash for each run of chords on the beat, the same in any key."""
    if len(pitches) < _BEATS * STEPS_PER_BEAT:
        return np.zeros(0, np.int64)
    runs = sliding_window_view(pitches[::STEPS_PER_BEAT].ravel(), _BEATS * VOICES)[::VOICES]
    hashes: Ints = (runs - runs[:, :1]) @ _POWERS % _PRIME
    return hashes


def recites(pitches: Ints, is_new: Flags) -> bool:
    """Say whether any long run of wholly new chords is Bach's own."""
    hashes, known = passage_hashes(pitches * is_new), chord_counts()["passages"]
    return bool((known.take(known.searchsorted(hashes), mode="clip") == hashes).any())
