"""What comes before the music: the title, the credits and the list of parts."""

import re
from collections.abc import Sequence

from lxml.etree import _Element as Element

from bachbyte_desktop.formats.musicxml.vocabulary import (
    EMPTY_TRACK_FIELD,
    LAYOUT_FIELD,
    VOLUME_PER_PERCENT,
)
from bachbyte_desktop.formats.musicxml.writing.elements import add, add_words, decimal
from bachbyte_desktop.formats.musicxml.writing.layout import Layout, Part
from bachbyte_desktop.formats.musicxml.writing.note_elements import drum_id
from bachbyte_desktop.score.notes import DRUM_CHANNEL, PITCHED_CHANNELS
from bachbyte_desktop.score.piece import VOICE_NAMES, Score
from bachbyte_desktop.score.track import CENTRE_PAN

_LONGEST_SHORT_NAME = 7


def part_id(index: int) -> str:
    return f"P{index + 1}"


def write_credits(root: Element, score: Score, layout: Layout) -> None:
    if score.title:
        add_words(add(root, "work"), "work-title", score.title)
    identification = add(root, "identification")
    if score.composer:
        add_words(identification, "creator", score.composer, type="composer")
    encoding = add(identification, "encoding")
    add(encoding, "software", "BachByte Desktop")
    for element in ("accidental", "beam", "stem"):
        add(encoding, "supports", element=element, type="yes")
    fields = add(identification, "miscellaneous")
    add(fields, "miscellaneous-field", layout, name=LAYOUT_FIELD)
    for index, track in enumerate(score.tracks if score.note_count else ()):
        if not len(track.notes):
            add_words(fields, "miscellaneous-field", track.name, name=f"{EMPTY_TRACK_FIELD}{index}")


def write_part_list(root: Element, parts: Sequence[Part], layout: Layout) -> None:
    part_list = add(root, "part-list")
    is_bracketed = len(parts) > 1 and all(len(part.staves) == 1 for part in parts)
    if is_bracketed:
        group = add(part_list, "part-group", type="start", number="1")
        add(group, "group-symbol", "bracket")
        add(group, "group-barline", "no")  # bar lines would cut through the words
    for index, part in enumerate(parts):
        listing = add(part_list, "score-part", id=part_id(index))
        name = add_words(listing, "part-name", part.name)
        if layout == "hymn" or len(parts) == 1:
            name.set("print-object", "no")
        else:
            add_words(listing, "part-abbreviation", _abbreviated(part.name))
        _write_instruments(listing, part, index)
    if is_bracketed:
        add(part_list, "part-group", type="stop", number="1")


def _abbreviated(name: str) -> str:
    if name in VOICE_NAMES:
        return f"{name[0]}."
    if len(name) <= _LONGEST_SHORT_NAME:
        return name
    number = re.search(r" (\d+|[IV]+)\b", name)
    return f"{name[:4].rstrip('aeiouy ')}.{number[0] if number else ''}"


def _write_instruments(listing: Element, part: Part, index: int) -> None:
    track = part.track
    keys = {drum_id(part_id(index), key): key for key in part.drum_keys}
    ids = list(keys) or [f"{part_id(index)}-I1"]
    for each in ids:
        # Naming the piano shows that it was chosen, and not left over from a default.
        name = f"Drum {keys[each]}" if keys else part.name if track.program else "Piano"
        add_words(add(listing, "score-instrument", id=each), "instrument-name", name)
    channel = DRUM_CHANNEL if keys else PITCHED_CHANNELS[index % len(PITCHED_CHANNELS)]
    for each in ids:
        midi = add(listing, "midi-instrument", id=each)
        add(midi, "midi-channel", channel + 1)
        add(midi, "midi-program", track.program + 1)
        if keys:
            add(midi, "midi-unpitched", keys[each] + 1)
        add(midi, "volume", decimal(track.volume / VOLUME_PER_PERCENT))
        add(midi, "pan", decimal((track.pan / CENTRE_PAN - 1) * 90))
