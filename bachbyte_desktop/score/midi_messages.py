"""The bytes of the kept MIDI events that files, edits and playback look into."""

from collections.abc import Iterable

from bachbyte_desktop.score.track import MidiEvent

# Status bytes. The low four bits of those before SYSTEM are a channel.
NOTE_OFF, NOTE_ON, CONTROLLER, PROGRAM, PRESSURE, BEND = 0x80, 0x90, 0xB0, 0xC0, 0xD0, 0xE0
SYSTEM, ESCAPE, META = 0xF0, 0xF7, 0xFF

# Controllers.
BANK, VOLUME, PAN, SUSTAIN = 0, 7, 10, 64

# How each kind of meta event starts.
TEXT = b"\xff\x01"
TRACK_NAME = b"\xff\x03"
INSTRUMENT_NAME = b"\xff\x04"
LYRIC = b"\xff\x05"
TRACK_END = b"\xff\x2f"
TEMPO = b"\xff\x51"
TIME_SIGNATURE = b"\xff\x58"
KEY_SIGNATURE = b"\xff\x59"
_PRIVATE = b"\xff\x7f"

# Our own events, which other programs skip: the id for non-commercial use, "BB" and a letter.
FERMATA = b"\x7dBBf"
BAR_IN_METER = b"\x7dBBm"  # what the time signature beside it stands for
PARKED = b"\x7dBBp"  # wraps a message whose value a field of the track now holds


def variable_int(value: int) -> bytes:
    """Seven bits to a byte, with the top bit set on all but the last."""
    shifts = range((value.bit_length() - 1) // 7 * 7, 0, -7)
    return bytes([*(value >> shift & 0x7F | 0x80 for shift in shifts), value & 0x7F])


def meta(kind: bytes, contents: bytes = b"") -> bytes:
    return kind + variable_int(len(contents)) + contents


def contents_of(data: bytes) -> bytes:
    """Return what follows a meta event's length."""
    start = 2
    while start < len(data) and data[start] & 0x80:
        start += 1
    return data[start + 1 :]


def own(kind: bytes, contents: bytes = b"") -> bytes:
    return meta(_PRIVATE, kind + contents)


def own_contents(data: bytes, kind: bytes) -> bytes | None:
    """Return what one of our events holds, or None if it is any other event."""
    if data.startswith(_PRIVATE) and data.startswith(kind, 3):
        return data[3 + len(kind) :]
    return None


def of_kind(events: Iterable[MidiEvent], kind: bytes) -> list[MidiEvent]:
    return [event for event in events if event.data.startswith(kind)]


def channel_of(data: bytes) -> int | None:
    return data[0] & 0x0F if data[0] < SYSTEM else None


def status_of(data: bytes) -> int:
    """Return a message's status without its channel."""
    return data[0] & 0xF0


def unparked(event: MidiEvent) -> MidiEvent:
    data = own_contents(event.data, PARKED)
    return MidiEvent(event.tick, data) if data else event
