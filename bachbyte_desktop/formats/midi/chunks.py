"""Splits a MIDI file into tracks of timed messages.

mido's own reader would lose the time before a meta event that it does not know, refuse a whole
file for one odd signature, and take many seconds to reach our limits.
"""

import struct
from dataclasses import dataclass, field

from bachbyte_desktop.formats import limits
from bachbyte_desktop.formats.outcome import FormatError
from bachbyte_desktop.progress import Progress, stage
from bachbyte_desktop.score.midi_messages import (
    BEND,
    ESCAPE,
    META,
    NOTE_ON,
    PROGRAM,
    SYSTEM,
    TRACK_END,
    meta,
)
from bachbyte_desktop.score.track import MidiEvent

_END = meta(TRACK_END)
_BYTES_BETWEEN_CHECKS = 50_000
_LONGEST_WRAPPER_BYTES = 4096  # RIFF and MacBinary put a header before the file
_WIRE_ONLY_DATA_BYTES = {0xF1: 1, 0xF2: 2, 0xF3: 1}


@dataclass
class Chunk:
    # The tick, status, pitch and velocity of each note message, end to end.
    note_messages: list[int] = field(default_factory=list)
    events: list[MidiEvent] = field(default_factory=list)  # all but the end of the track
    end_tick: int = 0


@dataclass
class MidiFile:
    kind: int  # the standard's type 0, 1 or 2
    division: int
    chunks: list[Chunk] = field(default_factory=list)
    dropped: set[str] = field(default_factory=set)
    note_on_count: int = 0
    note_off_count: int = 0
    event_count: int = 0


def parse(data: bytes, progress: Progress) -> MidiFile:
    place = data.find(b"MThd", 0, _LONGEST_WRAPPER_BYTES)
    if place < 0:
        raise FormatError("it is not a MIDI file")
    if len(data) < place + 14:
        raise FormatError("it is cut short")
    header_bytes, kind, track_count, division = struct.unpack_from(">LHHh", data, place + 4)
    if header_bytes < 6 or kind > 2 or (division & 0xFF if division < 0 else division) == 0:
        raise FormatError("its header is damaged")
    midi = MidiFile(kind, division)
    place += 8 + header_bytes
    for _ in range(2 * limits.MOST_TRACKS):
        if place + 8 > len(data):
            break
        name, size = struct.unpack_from(">4sL", data, place)
        start, place = place + 8, place + 8 + size
        if name == b"MTrk":
            body = data[start:place]
            # Some programs count a byte or two that they never write.
            if len(body) < size and not body.endswith((_END, TRACK_END)):
                raise FormatError("it is cut short")
            watched = stage(progress, start / len(data), min(place / len(data), 1))
            midi.chunks.append(_read_track(body, midi, watched))
            limits.check_count(len(midi.chunks), limits.MOST_TRACKS, "tracks")
    if (len(midi.chunks) < track_count and place != len(data)) or not midi.chunks:
        raise FormatError("it is damaged or cut short")
    if len(midi.chunks) < track_count:
        midi.dropped.add("tracks that the file lists but does not hold")
    return midi


def _read_track(body: bytes, midi: MidiFile, progress: Progress) -> Chunk:
    reader = _TrackReader(body + b"\0" * body.endswith(TRACK_END), midi)
    try:
        while reader.place < len(body):
            progress(reader.place / len(body))
            reader.read_until(min(reader.place + _BYTES_BETWEEN_CHECKS, len(body)))
            note_count = max(midi.note_on_count, midi.note_off_count)
            limits.check_count(note_count, limits.MOST_NOTES, "notes")
            limits.check_count(
                midi.event_count, limits.MOST_MIDI_EVENTS, "MIDI events besides notes"
            )
    except (IndexError, ValueError) as error:
        raise FormatError(f"track {len(midi.chunks) + 1} is damaged") from error
    return reader.chunk


class _TrackReader:
    def __init__(self, body: bytes, midi: MidiFile) -> None:
        self.chunk = Chunk()
        self.place = 0
        self._body = body
        self._midi = midi
        self._status = 0  # a message may leave out the status of the one before

    def read_until(self, stop: int) -> None:
        body, place, status, tick = self._body, self.place, self._status, self.chunk.end_tick
        note_messages = self.chunk.note_messages
        message_count = on_count = off_count = 0
        while place < stop:
            delta = body[place]
            place += 1
            if delta & 0x80:
                delta, place = _variable_int(body, place - 1)
            tick += delta
            message_count += 1
            if body[place] >= SYSTEM:
                place = self._read_system(place, tick)
                continue
            if body[place] & 0x80:
                status = body[place]
                place += 1
            if not status or body[place] & 0x80:
                raise ValueError("not a message")
            if status < NOTE_ON + 16:
                velocity = body[place + 1]
                note_messages += (tick, status, body[place], velocity)
                if status >= NOTE_ON and velocity:
                    on_count += 1
                else:
                    off_count += 1
                place += 2
            elif PROGRAM <= status < BEND:
                self.chunk.events.append(MidiEvent(tick, bytes((status, body[place]))))
                place += 1
            else:
                data = bytes((status, body[place], min(body[place + 1], 127)))
                self.chunk.events.append(MidiEvent(tick, data))
                place += 2
        self.place, self._status, self.chunk.end_tick = place, status, tick
        self._midi.note_on_count += on_count
        self._midi.note_off_count += off_count
        self._midi.event_count += message_count - on_count - off_count

    def _read_system(self, start: int, tick: int) -> int:
        """Keep a meta or system-exclusive event, and return where the next message starts."""
        body, status = self._body, self._body[start]
        if status not in (SYSTEM, ESCAPE, META):
            self._midi.dropped.add("clock and other live messages")
            return start + 1 + _WIRE_ONLY_DATA_BYTES.get(status, 0)
        size, place = _variable_int(body, start + 1 + (status == META))
        if place + size > len(body):
            raise ValueError("longer than its track")
        data = body[start : place + size]
        if not data.startswith(TRACK_END):
            self.chunk.events.append(MidiEvent(tick, data))
        elif not body.endswith(_END):
            return len(body)  # what follows the end is padding
        return place + size


def _variable_int(body: bytes, start: int) -> tuple[int, int]:
    value = 0
    for place in range(start, start + 5):
        value = value << 7 | body[place] & 0x7F
        if body[place] < 0x80:
            return value, place + 1
    raise ValueError("an endless number")
