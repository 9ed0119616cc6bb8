"""The title, composer and track names, from and to text events."""

import re
from collections.abc import Sequence

from bachbyte_desktop.formats.midi.text import text_event, text_of
from bachbyte_desktop.score.midi_messages import (
    INSTRUMENT_NAME,
    TEXT,
    TRACK_NAME,
    contents_of,
    of_kind,
)
from bachbyte_desktop.score.notes import DRUM_CHANNEL
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import MidiEvent, Track

_COMPOSER = "Composer: "
_KARAOKE_TITLE = "@T"
_NOT_A_TITLE = re.compile(
    r"(control|tempo|conductor|master)( ?track)?|untitled|track ?\d*|soft karaoke|seq-\d+",
    re.IGNORECASE,
)
_STAND_IN = re.compile(r"(Track|Channel) \d+|Drums")


def stand_in_name(number: int, channel: int | None, shares_chunk: bool) -> str:
    if channel == DRUM_CHANNEL:
        return "Drums"
    return f"Channel {channel + 1}" if shares_chunk and channel is not None else f"Track {number}"


def track_name(events: Sequence[MidiEvent]) -> str:
    return _first(events, TRACK_NAME) or _first(events, INSTRUMENT_NAME)


def title_of(score: Score) -> str:
    name = _first(score.events, TRACK_NAME)
    if name and not _NOT_A_TITLE.fullmatch(name):
        return name
    everywhere = [*score.events, *(event for track in score.tracks for event in track.events)]
    return _first(everywhere, TEXT, _KARAOKE_TITLE)


def composer_of(score: Score) -> str:
    return _first(score.events, TEXT, _COMPOSER)


def named_track_events(track: Track, is_from_midi: bool) -> Sequence[MidiEvent]:
    name = track_name(track.events)
    if name == track.name or (is_from_midi and not name and _STAND_IN.fullmatch(track.name)):
        return track.events
    return _replaced(track.events, TRACK_NAME, track.name)


def named_score_events(score: Score) -> Sequence[MidiEvent]:
    events: Sequence[MidiEvent] = score.events
    if composer_of(score) != score.composer:
        events = _replaced(events, TEXT, score.composer, _COMPOSER)
    if title_of(score) != score.title:
        events = _replaced(events, TRACK_NAME, score.title)
    return events


def _labelled(events: Sequence[MidiEvent], kind: bytes, label: str) -> list[MidiEvent]:
    return [e for e in of_kind(events, kind) if contents_of(e.data).startswith(label.encode())]


def _first(events: Sequence[MidiEvent], kind: bytes, label: str = "") -> str:
    texts = (text_of(event.data).removeprefix(label) for event in _labelled(events, kind, label))
    return " ".join(next(texts, "").split())


def _replaced(
    events: Sequence[MidiEvent], kind: bytes, text: str, label: str = ""
) -> list[MidiEvent]:
    old = _labelled(events, kind, label)[:1]
    new = [MidiEvent(0, text_event(kind, label + text))] if text else []
    return [*new, *(event for event in events if event not in old)]
