"""The .bachbyte project file: a whole score as versioned JSON, with notes in columns."""

import json
from typing import Any

from bachbyte_desktop.formats.outcome import FormatError, Opened, Written
from bachbyte_desktop.formats.project_fields import SETTINGS, score_from
from bachbyte_desktop.progress import Progress
from bachbyte_desktop.score.notes import NOTE, Notes
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import MidiEvent, Track

VERSION = 1
_FORMAT_NAME = "bachbyte"


def dumps(score: Score) -> bytes:
    fields = {
        "format": _FORMAT_NAME,
        "version": VERSION,
        "title": score.title,
        "composer": score.composer,
        "ticks_per_quarter": score.ticks_per_quarter,
        "next_note_id": score.next_note_id,
        "meters": [
            (each.tick, each.meter.numerator, each.meter.denominator, each.first_bar_ticks)
            for each in score.meters
        ],
        "tempos": [(each.tick, each.microseconds_per_quarter) for each in score.tempos],
        "keys": [(each.tick, each.key.sharps, each.key.mode, each.chosen) for each in score.keys],
        "fermatas": score.fermatas,
        "lyrics": [
            (note_id, each.verse, each.text, each.hyphen, each.extended)
            for note_id, syllables in score.lyrics.items()
            for each in syllables
        ],
        "events": _event_rows(score.events),
    }
    # A line for each field and track lets people read the file and version control compare it.
    lines = [f'"{name}": {_json(value)}' for name, value in fields.items()]
    tracks = ",\n".join(map(_track_json, score.tracks))
    text = "{\n" + ",\n".join([*lines, f'"tracks": [\n{tracks}\n]']) + "\n}\n"
    return text.encode(errors="backslashreplace")


def loads(data: bytes) -> Score:
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise FormatError("it is damaged, cut short or not a BachByte project") from error
    if not isinstance(fields, dict) or fields.get("format") != _FORMAT_NAME:
        raise FormatError("it is not a BachByte project")
    version = fields.get("version")
    if type(version) is not int or version < 1:
        raise FormatError('its "version" is damaged')
    if version > VERSION:
        raise FormatError(
            f"it was saved by a newer BachByte (project version {version}; this one reads up to "
            f"{VERSION}), so update BachByte to open it"
        )
    return score_from(fields)


def read(data: bytes, progress: Progress) -> Opened:
    return Opened(loads(data))


def write(score: Score, progress: Progress) -> Written:
    return Written(dumps(score))


def _json(value: object) -> str:
    # An edit may leave one of numpy's scalars in the score, which json does not know.
    return json.dumps(
        value, ensure_ascii=False, separators=(",", ":"), default=lambda scalar: scalar.item()
    )


def _track_json(track: Track) -> str:
    fields = {name: _json(getattr(track, name)) for name in SETTINGS}
    # A column at a time: json holds Python's lock, and recovery writes while the user edits.
    columns = {name: _json(_column(track.notes, name)) for name in NOTE.names or ()}
    return _object(fields | {"events": _json(_event_rows(track.events)), "notes": _object(columns)})


def _object(encoded: dict[str, str]) -> str:
    return "{" + ",".join(f'"{name}":{value}' for name, value in encoded.items()) + "}"


def _event_rows(events: tuple[MidiEvent, ...]) -> list[tuple[int, str]]:
    return [(tick, data.hex()) for tick, data in events]


def _column(notes: Notes, name: str) -> Any:
    """Return a list, or just one value where every note has the same."""
    column = notes[name]
    is_constant = name != "id" and len(column) > 1 and (column == column[0]).all()
    return (column[0] if is_constant else column).tolist()
