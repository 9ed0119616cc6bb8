"""The tempo and key maps, from and to their events."""

from collections.abc import Iterable, Sequence

from bachbyte_desktop.score.key import MOST_SHARPS, Key, KeyChange
from bachbyte_desktop.score.marks import without_repeats
from bachbyte_desktop.score.midi_messages import KEY_SIGNATURE, TEMPO, contents_of, meta, of_kind
from bachbyte_desktop.score.tempo import MOST_MICROSECONDS_PER_QUARTER, TempoChange
from bachbyte_desktop.score.track import MidiEvent

_UNMARKED_MICROSECONDS_PER_QUARTER = 500_000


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
    marked = {tick: tempo for tick, data in of_kind(events, TEMPO) if (tempo := tempo_in(data))}
    changes = without_repeats({0: _UNMARKED_MICROSECONDS_PER_QUARTER} | marked)
    return tuple(TempoChange(*change) for change in changes)


def keys_from(events: Sequence[MidiEvent]) -> tuple[KeyChange, ...]:
    # On one tick the first track wins, as later ones may be transposing instruments.
    signatures = reversed(of_kind(events, KEY_SIGNATURE))
    marked = {tick: key for tick, data in signatures if (key := key_in(data))}
    return tuple(KeyChange(*change) for change in without_repeats(marked))


def tempo_events(tempos: Iterable[TempoChange]) -> list[MidiEvent]:
    return [MidiEvent(each.tick, meta(TEMPO, _tempo_bytes(each))) for each in tempos]


def key_events(keys: Iterable[KeyChange]) -> list[MidiEvent]:
    return [MidiEvent(each.tick, meta(KEY_SIGNATURE, _key_bytes(each.key))) for each in keys]


def _tempo_bytes(tempo: TempoChange) -> bytes:
    return min(tempo.microseconds_per_quarter, MOST_MICROSECONDS_PER_QUARTER).to_bytes(3)


def _key_bytes(key: Key) -> bytes:
    return bytes([key.sharps % 256, key.mode == "minor"])
