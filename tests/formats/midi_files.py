"""Builds MIDI files byte by byte, and lists what a file holds as mido sees it."""

import io
import struct
from collections import Counter

import mido

END = "00 ff2f00"


def chunk(name, body):
    return name + struct.pack(">L", len(body)) + body


def midi_file(*tracks, kind=1, division=96):
    """Each track is hexadecimal digits, without its end."""
    header = chunk(b"MThd", struct.pack(">HHh", kind, len(tracks), division))
    return header + b"".join(chunk(b"MTrk", bytes.fromhex(f"{each} {END}")) for each in tracks)


def text(kind, contents, delta=0):
    return bytes([delta, 0xFF, kind, len(contents), *contents]).hex()


def timed_messages(data):
    """Yield (track index, tick, message)."""
    for index, track in enumerate(mido.MidiFile(file=io.BytesIO(data)).tracks):
        tick = 0
        for message in track:
            tick += message.time
            yield index, tick, message


def contents(data):
    """Count the note-ons and other events by tick, and apart from them the note-offs."""
    events, releases = Counter(), Counter()
    for _, tick, message in timed_messages(data):
        if message.type == "note_off" or (message.type == "note_on" and not message.velocity):
            releases[tick, message.channel, message.note] += 1
        elif message.type != "end_of_track":
            events[tick, bytes(message.bytes())] += 1
    return events, releases
