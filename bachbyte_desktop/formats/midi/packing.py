"""Puts notes and events in playing order, as the bytes of a MIDI file."""

import struct
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bachbyte_desktop.score.midi_messages import (
    NOTE_OFF,
    NOTE_ON,
    TEXT,
    TRACK_END,
    meta,
    variable_int,
)
from bachbyte_desktop.score.notes import Notes, end_ticks
from bachbyte_desktop.score.track import MidiEvent

_LONGEST_DELTA_TICKS = 0x0FFFFFFF
# The order on one tick. A note with no length has its on and off together.
_RELEASE, _EVENT, _INSTANT, _STRIKE = range(4)


def file_bytes(chunks: Sequence[bytes], ticks_per_quarter: int) -> bytes:
    header = struct.pack(">4sLHHH", b"MThd", 6, 1, len(chunks), ticks_per_quarter)
    return header + b"".join(struct.pack(">4sL", b"MTrk", len(each)) + each for each in chunks)


def chunk_bytes(notes: Notes, events: Sequence[MidiEvent], scale: Fraction) -> bytes:
    """Return a track's contents, with every tick multiplied by the scale."""

    def scaled(ticks: ArrayLike) -> NDArray[np.int64]:
        return np.asarray(ticks, np.int64) * scale.numerator // scale.denominator

    kept = [event for event in events if not event.data.startswith(TRACK_END)]
    starts, ends = scaled(notes["start_tick"]), scaled(end_ticks(notes))
    is_instant = starts == ends
    event_ticks = scaled([event.tick for event in kept])
    ticks = np.r_[np.c_[starts, ends].ravel(), event_ticks]
    note_ranks = np.where(is_instant[:, None], _INSTANT, [_STRIKE, _RELEASE]).ravel()
    order = np.lexsort((np.r_[note_ranks, np.full(len(kept), _EVENT)], ticks))

    channels, pitches = notes["channel"].astype(np.uint8), notes["pitch"]
    ons = [NOTE_ON | channels, pitches, np.maximum(notes["velocity"], 1)]
    offs = [NOTE_OFF | channels, pitches, notes["release_velocity"]]
    rows = np.stack([*ons, *offs], axis=1).astype(np.uint8)
    messages = [*rows.view("V3").ravel().tolist(), *(event.data for event in kept), meta(TRACK_END)]

    end_tick = np.r_[0, ticks, scaled([event.tick for event in events])].max()
    deltas = np.diff(np.r_[0, ticks[order], end_tick]).tolist()
    coded = {delta: _delta_bytes(delta) for delta in set(deltas)}
    places = [*order.tolist(), -1]
    return b"".join([coded[delta] + messages[i] for delta, i in zip(deltas, places, strict=True)])


def _delta_bytes(ticks: int) -> bytes:
    """Bridge a silence too long for one number with empty texts."""
    waits, rest = divmod(ticks, _LONGEST_DELTA_TICKS)
    longest_wait = variable_int(_LONGEST_DELTA_TICKS) + meta(TEXT)
    return longest_wait * waits + variable_int(rest)
