"""What is said to the synthesizer: that one of its controls takes a value."""

from enum import IntEnum
from typing import NamedTuple

from bachbyte_desktop.score.midi_messages import SUSTAIN


class Kind(IntEnum):
    PRESET = 0  # the value is a Preset's code
    CONTROLLER = 1
    BEND = 2  # from 0 to 16383
    BEND_RANGE = 3  # in semitones
    PRESSURE = 4
    KEY = 5  # the value is a velocity, and zero lifts the key


class Control(NamedTuple):
    channel: int
    kind: Kind
    number: int = 0  # which controller or key


class Preset(NamedTuple):
    """An instrument in one of the fonts that a synthesizer has loaded."""

    font_id: int
    bank: int
    program: int

    @property
    def code(self) -> int:
        return self.font_id << 24 | self.bank << 8 | self.program

    @classmethod
    def of(cls, code: int) -> "Preset":
        return cls(code >> 24, code >> 8 & 0xFFFF, code & 0xFF)


Controls = dict[Control, int]

PEDALS = (SUSTAIN, 66)  # sustain and sostenuto, either of which keeps a lifted key sounding
DRUM_BANK = 128

CHANNEL_COUNT = 256  # the most that FluidSynth has
# These have channels to themselves, so that no pedal or bend of the piece can reach them.
KEYBOARD_CHANNEL, METRONOME_CHANNEL, DRONE_CHANNEL = range(3)
TOUCH_CHANNELS = range(3, 7)  # one for each instrument in a touched chord
PART_CHANNELS = range(7, CHANNEL_COUNT)


def holds_sound(control: Control) -> bool:
    return control.kind == Kind.KEY or (
        control.kind == Kind.CONTROLLER and control.number in PEDALS
    )
