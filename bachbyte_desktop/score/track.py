"""A track: one voice or instrument, with its notes and how it is played."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bachbyte_desktop.score.notes import NO_NOTES, Notes, end_ticks, in_order

PIPE_ORGAN, SITAR = 19, 104
DEFAULT_VOLUME = 100
CENTRE_PAN = 64


class MidiEvent(NamedTuple):
    """Something that we keep but do not edit: pedal, a bend, a program change, a marker."""

    tick: int
    data: bytes  # the whole message as a MIDI file holds it, status byte first


@dataclass(frozen=True, eq=False)
class Track:
    name: str
    notes: Notes = field(default_factory=lambda: NO_NOTES)
    events: tuple[MidiEvent, ...] = ()
    program: int = PIPE_ORGAN  # General MIDI, from zero
    bank: int = 0
    volume: int = DEFAULT_VOLUME  # 0 to 127
    pan: int = CENTRE_PAN  # 0 is left and 127 right
    muted: bool = False
    solo: bool = False
    locked: bool = False
    spare_words: str = ""  # the ends of verses that run past the last note, as they are typed

    def __post_init__(self) -> None:
        # Only in_order makes notes read-only, so those that are need no second look.
        if self.notes.flags.writeable:
            object.__setattr__(self, "notes", in_order(self.notes))

    @cached_property
    def end_tick(self) -> int:
        return int(end_ticks(self.notes).max(initial=0))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Track):
            return NotImplemented
        names = (each.name for each in fields(self) if each.name != "notes")
        return all(getattr(self, name) == getattr(other, name) for name in names) and (
            self.notes is other.notes
            or np.array_equal(self.notes.view(np.int64), other.notes.view(np.int64))
        )
