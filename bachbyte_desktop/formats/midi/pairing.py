"""Pairs note-ons with note-offs, so that no note is lost and none becomes a drone."""

from collections import deque
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.formats.midi.chunks import Chunk
from bachbyte_desktop.score.midi_messages import NOTE_ON
from bachbyte_desktop.score.notes import DEFAULT_RELEASE_VELOCITY, NO_NOTES, Notes, make_notes

_Indexes = NDArray[np.intp]


def notes_of(chunk: Chunk) -> tuple[Notes, bool]:
    """Return the notes, and whether any had no end. Of overlapping ones, the first ends first."""
    if not chunk.note_messages:
        return NO_NOTES, False
    messages = np.array(chunk.note_messages, np.int64).reshape(-1, 4)
    keys = (messages[:, 1] & 0x0F) * 128 + messages[:, 2]
    order = np.argsort(keys, kind="stable")
    ticks, statuses, pitches, velocities = messages[order].T
    velocities = np.minimum(velocities, 127)
    is_on = (statuses >= NOTE_ON) & (velocities > 0)
    # For each note-on, the message that ends it: -1 for the end of the track.
    enders = np.full(len(ticks), -1)
    edges = [0, *(np.flatnonzero(np.diff(keys[order])) + 1).tolist(), len(ticks)]
    for first, last in pairwise(edges):
        ons, offs = (np.flatnonzero(is_on[first:last] == wanted) for wanted in (True, False))
        if len(ons) != len(offs) or (offs < ons).any():
            offs = _enders(ticks[first:last].tolist(), is_on[first:last].tolist())
        enders[first + ons] = np.where(offs < 0, -1, first + offs)
    enders = enders[is_on]
    ends = np.where(enders < 0, chunk.end_tick, ticks[enders])
    has_release = (enders >= 0) & (statuses[enders] < NOTE_ON)
    notes = make_notes(
        ticks[is_on],
        ends - ticks[is_on],
        pitches[is_on],
        velocity=velocities[is_on],
        release_velocity=np.where(has_release, velocities[enders], DEFAULT_RELEASE_VELOCITY),
        channel=statuses[is_on] & 0x0F,
    )
    return notes, bool(((enders < 0) | is_on[enders]).any())


def _enders(ticks: list[int], is_on: list[bool]) -> _Indexes:
    """Pair one key's messages where some are stray, missing or in the wrong order."""
    # From each message on, the most note-offs that later note-ons will not need.
    spare_offs = [0] * (len(ticks) + 1)
    for index in reversed(range(len(ticks))):
        spare_offs[index] = max(0, spare_offs[index + 1] + (-1 if is_on[index] else 1))
    enders: dict[int, int] = {}
    sounding: deque[int] = deque()
    stray = None
    for index, tick in enumerate(ticks):
        if not is_on[index]:
            if sounding:
                enders[sounding.popleft()] = index
            else:
                stray = index
            continue
        lacks_off = len(sounding) >= spare_offs[index + 1]
        enders[index] = -1
        if lacks_off and stray is not None and ticks[stray] == tick:
            enders[index], stray = stray, None  # no length, and its off was sorted first
            continue
        if lacks_off and sounding:
            enders[sounding.popleft()] = index
        sounding.append(index)
    return np.array(list(enders.values()), np.intp)
