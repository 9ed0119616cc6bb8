"""Turns a project file's JSON into a score, refusing any value that a score cannot hold."""

from collections.abc import Container
from typing import Any

import numpy as np

from bachbyte_desktop.formats.limits import MOST_TRACKS, check_count
from bachbyte_desktop.formats.outcome import FormatError
from bachbyte_desktop.score.key import MODES, MOST_SHARPS, Key, KeyChange
from bachbyte_desktop.score.lyrics import Lyrics, Syllable
from bachbyte_desktop.score.meter import DENOMINATORS, LARGEST_NUMERATOR, Meter, MeterChange
from bachbyte_desktop.score.midi_messages import BEND, ESCAPE, META, NOTE_OFF, PROGRAM, SYSTEM
from bachbyte_desktop.score.notes import NOTE, Notes
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.tempo import TempoChange
from bachbyte_desktop.score.track import MidiEvent, Track

# What a value may be: any of a type, or one of some integers or words.
_Allowed = type | range | tuple[int, ...] | tuple[str, ...]

_TICK = range(2**52)
_POSITIVE = range(1, 2**31)
_SEVEN_BITS = range(128)
SETTINGS: dict[str, _Allowed] = {
    "name": str,
    "program": _SEVEN_BITS,
    "bank": range(2**14),
    "volume": _SEVEN_BITS,
    "pan": _SEVEN_BITS,
    "muted": bool,
    "solo": bool,
    "locked": bool,
    "spare_words": str,
}
_COLUMNS = {
    "start_tick": _TICK,
    "length_ticks": _TICK,
    "id": range(2**31),
    "pitch": _SEVEN_BITS,
    "velocity": _SEVEN_BITS,
    "release_velocity": _SEVEN_BITS,
    "voice": range(2**15),
    "staff": _SEVEN_BITS,
    "channel": range(16),
    "alter": range(-2, 128),
    "locked": range(2),
}


def score_from(fields: dict[str, Any]) -> Score:
    track_fields = _value(fields, "tracks", list)
    check_count(len(track_fields), MOST_TRACKS, "tracks")
    numerators = range(1, LARGEST_NUMERATOR + 1)
    meters = _rows(fields, "meters", _TICK, numerators, DENOMINATORS, _TICK)
    tempos = _rows(fields, "tempos", _TICK, _POSITIVE)
    keys = _rows(fields, "keys", _TICK, range(-MOST_SHARPS, MOST_SHARPS + 1), tuple(MODES), bool)
    fermatas = _value(fields, "fermatas", list)
    _require(_all_allowed(fermatas, _TICK) and fermatas == sorted(fermatas), "fermatas")
    for name, rows in {"meters": meters, "tempos": tempos, "keys": keys}.items():
        ticks = [row[0] for row in rows]
        _require(ticks == sorted(ticks) and (name == "keys" or ticks[:1] == [0]), name)
    score = Score(
        tracks=tuple(map(_track, track_fields)),
        ticks_per_quarter=_value(fields, "ticks_per_quarter", _POSITIVE),
        meters=tuple(MeterChange(tick, Meter(*sign), first) for tick, *sign, first in meters),
        tempos=tuple(TempoChange(*row) for row in tempos),
        keys=tuple(KeyChange(tick, Key(*key), chosen) for tick, *key, chosen in keys),
        fermatas=tuple(fermatas),
        lyrics=_lyrics(fields),
        events=_events(fields),
        title=_value(fields, "title", str),
        composer=_value(fields, "composer", str),
        next_note_id=_value(fields, "next_note_id", _COLUMNS["id"]),
    )
    ids = np.sort(score.all_notes()["id"])
    _require(bool(np.diff(ids).all() and (ids < score.next_note_id).all()), "id")
    return score


def _track(fields: Any) -> Track:
    _require(isinstance(fields, dict), "tracks")
    settings = {name: _value(fields, name, allowed) for name, allowed in SETTINGS.items()}
    return Track(notes=_notes(_value(fields, "notes", dict)), events=_events(fields), **settings)


def _notes(columns: dict[str, Any]) -> Notes:
    notes = np.zeros(len(_value(columns, "id", list)), NOTE)
    for name, allowed in _COLUMNS.items():
        values = columns.get(name)
        is_list = isinstance(values, list)
        listed: Any = values if is_list else [values]
        _require(not is_list or len(listed) == len(notes), name)
        _require(set(map(type, listed)) <= {int, bool}, name)
        _require(not listed or (min(listed) in allowed and max(listed) in allowed), name)
        notes[name] = listed
    return notes


def _lyrics(fields: dict[str, Any]) -> Lyrics:
    lyrics: dict[int, tuple[Syllable, ...]] = {}
    rows = _rows(fields, "lyrics", _COLUMNS["id"], _POSITIVE, str, bool, bool)
    for note_id, verse, text, hyphen, extended in rows:
        lyrics[note_id] = (*lyrics.get(note_id, ()), Syllable(text, verse, hyphen, extended))
    return lyrics


def _events(fields: dict[str, Any]) -> tuple[MidiEvent, ...]:
    rows = _rows(fields, "events", _TICK, str)
    try:
        events = tuple(MidiEvent(tick, bytes.fromhex(digits)) for tick, digits in rows)
    except ValueError:
        events = ()
    messages = {event.data for event in events}
    _require(len(events) == len(rows) and all(map(_is_message, messages)), "events")
    return events


def _is_message(data: bytes) -> bool:
    if len(data) < 2:
        return False
    if data[0] >= SYSTEM:
        return data[0] in (SYSTEM, ESCAPE) or (data[0] == META and len(data) > 2)
    size = 2 if PROGRAM <= data[0] < BEND else 3
    return data[0] >= NOTE_OFF and len(data) == size and data[1:].isascii()


def _rows(fields: dict[str, Any], name: str, *columns: _Allowed) -> list[list[Any]]:
    rows: list[list[Any]] = _value(fields, name, list)
    _require(_all_allowed(rows, list) and set(map(len, rows)) <= {len(columns)}, name)
    for index, allowed in enumerate(columns):
        _require(_all_allowed([row[index] for row in rows], allowed), name)
    return rows


def _value(fields: dict[str, Any], name: str, allowed: _Allowed) -> Any:
    _require(_all_allowed([fields.get(name)], allowed), name)
    return fields[name]


def _all_allowed(values: list[Any], allowed: _Allowed) -> bool:
    if isinstance(allowed, type):
        return set(map(type, values)) <= {allowed}
    choices: Container[Any] = allowed
    return _all_allowed(values, type(allowed[0])) and all(each in choices for each in set(values))


def _require(holds: bool, name: str) -> None:
    if not holds:
        raise FormatError(f'its "{name}" field is missing or damaged')
