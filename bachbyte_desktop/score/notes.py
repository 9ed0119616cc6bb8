"""Notes as rows of a numpy array, so that 100,000 of them cost no more code than ten."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

NOTE = np.dtype(
    [
        ("start_tick", np.int64),
        ("length_ticks", np.int64),
        ("id", np.int32),  # unique in the score and kept through edits
        ("pitch", np.int16),  # MIDI number, as it sounds
        ("velocity", np.int16),
        ("release_velocity", np.int16),
        ("voice", np.int16),  # the voice on its staff, from 1; 0 leaves it to the engraver
        ("staff", np.int8),  # the staff of its part, from 1; 0 leaves it to the engraver
        ("channel", np.int8),
        ("alter", np.int8),  # the written accidental, -2 to 2, or UNSPELLED
        ("locked", np.bool_),
    ]
)
Notes = NDArray[np.void]
NoteIds = NDArray[np.int32]

UNSPELLED = 127
DEFAULT_VELOCITY = 80
DEFAULT_RELEASE_VELOCITY = 64
DRUM_CHANNEL = 9
PITCHED_CHANNELS = tuple(channel for channel in range(16) if channel != DRUM_CHANNEL)
HIGHEST_PITCH = 127

# numpy copies records field by field, and plain bytes ten times faster.
_ROW = np.dtype((np.void, NOTE.itemsize))


def make_notes(
    start_tick: ArrayLike, length_ticks: ArrayLike, pitch: ArrayLike, **fields: ArrayLike
) -> Notes:
    """Build notes from columns or single values. Ids are given when a score takes the notes."""
    columns = {
        "start_tick": start_tick,
        "length_ticks": length_ticks,
        "pitch": pitch,
        "velocity": DEFAULT_VELOCITY,
        "release_velocity": DEFAULT_RELEASE_VELOCITY,
        "alter": UNSPELLED,
    } | fields
    notes = np.zeros(np.broadcast(*columns.values()).size, NOTE)
    for name, column in columns.items():
        notes[name] = column
    return notes


def changed(notes: Notes, **fields: ArrayLike) -> Notes:
    """Return a copy with some columns replaced."""
    copy = join([notes])
    for name, column in fields.items():
        copy[name] = column
    return copy


def join(parts: Iterable[Notes]) -> Notes:
    return np.concatenate([NO_NOTES.view(_ROW), *(part.view(_ROW) for part in parts)]).view(NOTE)


def where(notes: Notes, wanted: NDArray[np.bool_]) -> Notes:
    return notes.compress(wanted)


def end_ticks(notes: Notes) -> NDArray[np.int64]:
    ends: NDArray[np.int64] = notes["start_tick"] + notes["length_ticks"]
    return ends


def sounding(notes: Notes, start_tick: int, end_tick: int) -> NDArray[np.bool_]:
    """Mark the notes that sound at any time from the start up to, but not at, the end."""
    return (notes["start_tick"] < end_tick) & (end_ticks(notes) > start_tick)


def pitched(notes: Notes) -> Notes:
    """Leave out drums, whose numbers name instruments and not pitches."""
    return where(notes, notes["channel"] != DRUM_CHANNEL)


def in_order(notes: Notes) -> Notes:
    """Return the notes read-only, sorted by start, then pitch, then id."""
    place = notes["start_tick"] * (HIGHEST_PITCH + 1) + notes["pitch"]
    if (place[1:] <= place[:-1]).any():
        # A stable sort is nearly free on what an edit leaves: long runs already in order.
        order = np.argsort(place, kind="stable")
        if ((np.diff(place[order]) == 0) & (np.diff(notes["id"][order]) < 0)).any():
            order = np.lexsort((notes["id"], place))
        notes = notes.take(order)
    notes.flags.writeable = False
    return notes


NO_NOTES: Notes = in_order(np.zeros(0, NOTE))
