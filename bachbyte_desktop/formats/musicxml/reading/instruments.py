"""Reads the part list: what each part is called and how it is played."""

import re
from dataclasses import dataclass, field, replace

from lxml.etree import _Element as Element

from bachbyte_desktop.formats.musicxml.reading.values import clamped, number, text_at, whole
from bachbyte_desktop.formats.musicxml.vocabulary import VOLUME_PER_PERCENT
from bachbyte_desktop.score.track import CENTRE_PAN, DEFAULT_VOLUME, PIPE_ORGAN, Track

# The first that is in a part's name counts.
_PROGRAMS_BY_WORD = {
    "piano": 0,
    "klavier": 0,
    "harpsichord": 6,
    "organ": PIPE_ORGAN,
    "guitar": 24,
    "bassoon": 70,
    "cello": 42,
    "violin": 40,
    "viola": 41,
    "contrabass": 43,
    "double bass": 43,
    "harp": 46,
    "timpani": 47,
    "trumpet": 56,
    "trombone": 57,
    "tuba": 58,
    "english horn": 69,
    "horn": 60,
    "sax": 65,
    "oboe": 68,
    "clarinet": 71,
    "flute": 73,
}
_SUNG = re.compile(r"\b(soprano?|alto?|tenor|bass|cant(o|us)|voice|vocal|choir|s|a|t|b)\b")
_PLACEHOLDER = re.compile(r"(musicxml part|p\d+|\[staff \d+\])?", re.IGNORECASE)


@dataclass(frozen=True)
class Instrument:
    track: Track
    drum_keys: dict[str, int] = field(default_factory=dict)  # by the id that notes refer to


def instruments_of(root: Element, parts: list[Element]) -> list[Instrument]:
    listed = {each.get("id"): each for each in root.iterfind("part-list/score-part")}
    unnamed = [_stand_in_name(part, place, len(parts)) for place, part in enumerate(parts, 1)]
    return [
        _instrument(listed[part.get("id")], name)
        if part.get("id") in listed
        else Instrument(Track(name))
        for part, name in zip(parts, unnamed, strict=True)
    ]


def _stand_in_name(part: Element, part_number: int, part_count: int) -> str:
    if whole(part.findtext("measure/attributes/staves")) > 1:
        return "Keyboard"
    return "Melody" if part_count == 1 else f"Part {part_number}"


def _instrument(listing: Element, unnamed: str) -> Instrument:
    name = text_at(listing, "part-name")
    instrument_name = text_at(listing, "score-instrument/instrument-name")
    # Pan is an angle, and those behind the listener mirror those in front.
    degrees = (number(listing.findtext("midi-instrument/pan")) + 90) % 360
    volume = number(listing.findtext("midi-instrument/volume"), DEFAULT_VOLUME / VOLUME_PER_PERCENT)
    track = Track(
        unnamed if _PLACEHOLDER.fullmatch(name) else name,
        program=_program(listing, name.lower(), instrument_name.lower()),
        volume=clamped(volume * VOLUME_PER_PERCENT, 0, 127),
        pan=clamped(min(degrees, 360 - degrees) / 90 * CENTRE_PAN, 0, 127),
    )
    drum_keys = {
        each.get("id", ""): clamped(whole(key) - 1, 0, 127)
        for each in listing.iterchildren("midi-instrument")
        if (key := each.findtext("midi-unpitched"))
    }
    is_kit = drum_keys and track.program == PIPE_ORGAN
    return Instrument(replace(track, program=0) if is_kit else track, drum_keys)


def _program(listing: Element, name: str, instrument_name: str) -> int:
    program = whole(listing.findtext("midi-instrument/midi-program")) - 1
    named = [known for word, known in _PROGRAMS_BY_WORD.items() if word in name]
    # Programs write 1, the piano, for a part whose sound nobody chose.
    is_other = named or _SUNG.search(name)
    is_piano_by_accident = program == 0 and is_other and instrument_name != "piano"
    if 0 <= program <= 127 and not is_piano_by_accident:
        return program
    return named[0] if named else PIPE_ORGAN
