"""The tempo and key maps, from and to their events."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bachbyte_desktop.formats.midi.messages import KEY_SIGNATURE, TEMPO, contents_of, meta, of_kind
from bachbyte_desktop.score.key import MOST_SHARPS, Key, KeyChange
from bachbyte_desktop.score.tempo import TempoChange
from bachbyte_desktop.score.track import MidiEvent

_Value = TypeVar("_Value")
UNMARKED_MICROSECONDS_PER_QUARTER = 500_000
_SLOWEST_MICROSECONDS_PER_QUARTER = 0xFFFFFF


def tempo_in(data: bytes) -> int | None:
    contents = contents_of(data)
    return int.from_bytes(contents[:3]) or None if len(contents) >= 3 else None


def key_in(data: bytes) -> Key | None:
    contents = contents_of(data)
    sharps = int.from_bytes(contents[:1], signed=True)
    if len(contents) < 2 or abs(sharps) > MOST_SHARPS or contents[1] > 1:
        return None
    return Key(sharps, "minor" if contents[1] else "major")


def tempos_from(events: Sequence[MidiEvent]) -> tuple[TempoChange, ...]:
    marked = [(tick, tempo) for tick, data in of_kind(events, TEMPO) if (tempo := tempo_in(data))]
    changes = _changes([(0, UNMARKED_MICROSECONDS_PER_QUARTER), *marked])
    return tuple(TempoChange(*change) for change in changes)


def keys_from(events: Sequence[MidiEvent]) -> tuple[KeyChange, ...]:
    # On one tick the first track wins, as later ones may be transposing instruments.
    signatures = reversed(of_kind(events, KEY_SIGNATURE))
    marked = ((tick, key) for tick, data in signatures if (key := key_in(data)))
    return tuple(KeyChange(*change) for change in _changes(marked))


def tempo_events(tempos: Iterable[TempoChange]) -> list[MidiEvent]:
    return [
        MidiEvent(
            each.tick,
            meta(
                TEMPO,
                min(each.microseconds_per_quarter, _SLOWEST_MICROSECONDS_PER_QUARTER).to_bytes(3),
            ),
        )
        for each in tempos
    ]


def key_events(keys: Iterable[KeyChange]) -> list[MidiEvent]:
    return [
        MidiEvent(
            each.tick, meta(KEY_SIGNATURE, bytes([each.key.sharps % 256, each.key.mode == "minor"]))
        )
        for each in keys
    ]


def _changes(marks: Iterable[tuple[int, _Value]]) -> list[tuple[int, _Value]]:
    """Keep each tick's last mark, unless it repeats the one before."""
    changes: list[tuple[int, _Value]] = []
    by_tick = dict(marks)
    for tick in sorted(by_tick):
        if not changes or changes[-1][1] != by_tick[tick]:
            changes.append((tick, by_tick[tick]))
    return changes
