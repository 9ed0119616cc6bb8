"""Stretches of time, as rows of (start tick, end tick), in order and apart."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.generation.sketch import Flags, Ints
from bachbyte_desktop.score.notes import Notes, end_ticks, make_notes

Spans = Ints
NO_SPANS: Spans = np.zeros((0, 2), np.int64)
FOREVER = 2**62


def span(start_tick: int, end_tick: int) -> Spans:
    return np.array([[start_tick, end_tick]]) if start_tick < end_tick else NO_SPANS


def stretches_of(notes: Notes) -> Ints:
    """Return each note's start and end. Unlike spans, these may touch or overlap."""
    return np.stack([notes["start_tick"], end_ticks(notes)], 1)


def spans_of(notes: Notes) -> Spans:
    """Return the stretches in which any of the notes sounds."""
    return merged(stretches_of(notes))


def merged(stretches: Ints) -> Spans:
    """Put any stretches in order, and join those that touch."""
    stretches = stretches[stretches[:, 0] < stretches[:, 1]]
    if not len(stretches):
        return NO_SPANS
    starts, ends = stretches[stretches[:, 0].argsort()].T
    ends = np.maximum.accumulate(ends)
    apart = starts[1:] > ends[:-1]
    return np.stack([starts[np.append(True, apart)], ends[np.append(apart, True)]], 1)


def _overlaps(these: Spans, those: Spans) -> tuple[Spans, Ints]:
    """Return where the two meet, and which of the first each meeting belongs to."""
    first = those[:, 1].searchsorted(these[:, 0], "right")
    counts = (those[:, 0].searchsorted(these[:, 1]) - first).clip(0)
    # A row for each meeting: which of these it is in, and which of those.
    this = np.repeat(np.arange(len(these)), counts)
    that = first[this] + np.arange(len(this)) - (counts.cumsum() - counts)[this]
    starts = np.maximum(these[this, 0], those[that, 0])
    return np.stack([starts, np.minimum(these[this, 1], those[that, 1])], 1), this


def within(these: Spans, those: Spans) -> Spans:
    return _overlaps(these, those)[0]


def notes_within(stretches: Ints, pitches: NDArray[np.integer[Any]], spans: Spans) -> Notes:
    """Make a note of each stretch and its pitch, cutting away what lies outside the spans."""
    pieces, rows = _overlaps(stretches, spans)
    return make_notes(pieces[:, 0], pieces[:, 1] - pieces[:, 0], pitches[rows])


def without(these: Spans, those: Spans) -> Spans:
    return within(these, np.concatenate([[-FOREVER], those.ravel(), [FOREVER]]).reshape(-1, 2))


def at_least(spans: Spans, length_ticks: int) -> Spans:
    long_enough: Spans = spans[spans[:, 1] - spans[:, 0] >= length_ticks]
    return long_enough


def covers(spans: Spans, ticks: Ints) -> Flags:
    # A tick is inside when an odd number of edges come before it.
    inside: Flags = spans.ravel().searchsorted(ticks, "right") % 2 == 1
    return inside
