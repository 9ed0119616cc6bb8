"""Reads the marks around the notes: metre, key, tempo, dynamics and bar lines."""

import re

from lxml.etree import _Element as Element

from bachbyte_desktop.formats.musicxml.reading.measure import Measure
from bachbyte_desktop.formats.musicxml.reading.values import clamped, number, text_at, whole
from bachbyte_desktop.formats.musicxml.vocabulary import FORTE_VELOCITY, NOTE_VALUES
from bachbyte_desktop.score.key import MODES, MOST_SHARPS, Key
from bachbyte_desktop.score.meter import DENOMINATORS, LARGEST_NUMERATOR, Meter

_JUMPS = ("dacapo", "dalsegno", "segno", "tocoda", "fine")
_VELOCITIES = {"pppp": 10, "ppp": 16, "pp": 33, "p": 49, "mp": 64, "mf": 80, "f": 96, "ff": 112}
_VELOCITIES |= {"fff": 126, "ffff": 127, "fp": 49, "sfp": 49}
_ACCENTS = ("sf", "sfz", "sffz", "fz", "rf", "rfz")
_SLOWEST_QUARTERS_PER_MINUTE = 4  # the slowest that a MIDI file can hold
_FASTEST_QUARTERS_PER_MINUTE = 10_000
_MOST_REPEAT_TIMES = 100


def meter_of(time: Element) -> Meter | None:
    """Add up a signature such as 3+2/8 or 3/8 + 2/4; there is none without a bar length."""
    terms = [
        (sum(map(whole, (beats.text or "").split("+"))), whole(unit.text))
        for beats, unit in zip(time.iter("beats"), time.iter("beat-type"), strict=False)
        if beats.getparent() is time
    ]
    if not terms or any(unit not in DENOMINATORS for _, unit in terms):
        return None
    denominator = max(unit for _, unit in terms)
    numerator = sum(beats * denominator // unit for beats, unit in terms)
    return Meter(numerator, denominator) if 1 <= numerator <= LARGEST_NUMERATOR else None


def key_of(key: Element, transposed_fifths: int) -> Key | None:
    """Return the key as it sounds, unless its signature is not one of the usual fifteen."""
    sharps = whole(key.findtext("fifths"), MOST_SHARPS + 1)
    if abs(sharps) > MOST_SHARPS:
        return None
    sharps += transposed_fifths
    if abs(sharps) > MOST_SHARPS:
        sharps = (sharps + 6) % 12 - 6
    mode = text_at(key, "mode").lower().replace("aeolian", "minor")
    return Key(sharps, mode if mode in MODES else "major")


def velocity_of(percent: str | None) -> int:
    """Return 0 where no dynamics are given."""
    value = number(percent, -1)
    return clamped(value * FORTE_VELOCITY / 100, 1, 127) if value >= 0 else 0


def quarters_in(element: Element, value_tag: str, dot_tag: str) -> float:
    """Return the length of a printed note value, or 0 if there is none."""
    value = NOTE_VALUES.get(text_at(element, value_tag), 0)
    return float(value) * (2 - 0.5 ** len(element.findall(dot_tag)))


def read_dynamics(dynamics: Element, measure: Measure, offset_ticks: int) -> None:
    for mark in dynamics:
        if mark.tag in _VELOCITIES:
            measure.velocities[offset_ticks] = _VELOCITIES[str(mark.tag)]


def read_direction(direction: Element, measure: Measure, offset_ticks: int) -> None:
    """Read a <direction> or a bare <sound>. What it says to play outranks what it prints."""
    for metronome in direction.iter("metronome"):
        _set_tempo(measure, offset_ticks, _printed_tempo(metronome))
    for dynamics in direction.iter("dynamics"):
        read_dynamics(dynamics, measure, offset_ticks)
    for sound in direction.iter("sound"):
        _set_tempo(measure, offset_ticks, number(sound.get("tempo")))
        # An accent's loudness is for one note, and must not last until the next mark.
        is_accent = next(direction.iter(*_ACCENTS), None) is not None
        if not is_accent and (velocity := velocity_of(sound.get("dynamics"))):
            measure.velocities[offset_ticks] = velocity
        measure.signposts.jumps.update(jump for jump in _JUMPS if sound.get(jump, "no") != "no")


def read_barline(barline: Element, measure: Measure) -> None:
    signposts = measure.signposts
    for repeat in barline.iter("repeat"):
        if repeat.get("direction") == "forward":
            signposts.starts_repeat = True
        else:
            signposts.repeat_times = clamped(number(repeat.get("times"), 2), 1, _MOST_REPEAT_TIMES)
    for ending in barline.iter("ending"):
        if ending.get("type") == "start":
            signposts.ending_numbers = _ending_numbers(ending.get("number") or ending.text or "")
        else:
            signposts.ends_ending = True
    if barline.get("segno"):
        signposts.jumps.add("segno")
    if barline.get("location", "right") == "right":
        measure.ends_section = signposts.repeat_times > 0 or "-" in text_at(barline, "bar-style")


def _ending_numbers(text: str) -> frozenset[int]:
    ranges = re.findall(r"(\d{1,2})\.?(?:\s*[-–]\s*(\d{1,2}))?", text)
    return frozenset(n for first, last in ranges for n in range(int(first), int(last or first) + 1))


def _printed_tempo(metronome: Element) -> float:
    beats = re.search(r"\d+(\.\d+)?", text_at(metronome, "per-minute"))
    return number(beats[0]) * quarters_in(metronome, "beat-unit", "beat-unit-dot") if beats else 0


def _set_tempo(measure: Measure, offset_ticks: int, quarters_per_minute: float) -> None:
    if _SLOWEST_QUARTERS_PER_MINUTE <= quarters_per_minute <= _FASTEST_QUARTERS_PER_MINUTE:
        measure.tempos[offset_ticks] = quarters_per_minute
