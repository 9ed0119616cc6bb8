"""Walks through a part's measures, keeping the time and the transposition in force."""

from collections.abc import Iterator, Mapping
from typing import Any

from lxml.etree import _Element as Element

from bachbyte_desktop.formats.musicxml.reading import marks
from bachbyte_desktop.formats.musicxml.reading.measure import Measure, WrittenNote
from bachbyte_desktop.formats.musicxml.reading.syllables import syllables_of
from bachbyte_desktop.formats.musicxml.reading.values import clamped, number, whole
from bachbyte_desktop.formats.outcome import FormatError
from bachbyte_desktop.score.notes import HIGHEST_PITCH, UNSPELLED
from bachbyte_desktop.theory.spelling import LETTER_FIFTHS, alter_of

_MOST_STAVES = 16


class PartReader:
    def __init__(self, ticks_per_quarter: int, drum_keys: dict[str, int], dropped: set[str]):
        self.is_transposing = False
        self._ticks_per_quarter = ticks_per_quarter
        self._drum_keys = drum_keys
        self._dropped = dropped
        self._ticks_per_division = float(ticks_per_quarter)
        self._semitones = 0
        self._fifths = 0
        self._voices: dict[str | None, int] = {}
        self._measure = Measure()
        self._now = 0.0  # in ticks from the start of the measure
        self._chord_start = 0.0
        self._grace_count = 0

    def measures(self, part: Element) -> Iterator[Measure]:
        for element in part.iterchildren("measure"):
            self._measure = Measure(is_implicit=element.get("implicit") == "yes")
            self._now = self._chord_start = self._grace_count = 0
            try:
                for child in element:
                    self._read(child)
            except FormatError as error:
                place = f"bar {element.get('number', '?')[:10]}"
                raise FormatError(f"{error.cause} in {place}") from error
            yield self._measure

    def _read(self, element: Element) -> None:
        match element.tag:
            case "note":
                self._read_note(element)
            case "backup":
                self._now = max(0, self._now - self._ticks(element.find("duration")))
                self._grace_count = 0
            case "forward":
                self._advance(self._ticks(element.find("duration")))
            case "attributes":
                self._read_attributes(element)
            case "direction" | "sound":
                offset = element.find("offset[@sound='yes']")
                delay = 0 if offset is None else number(offset.text) * self._ticks_per_division
                marks.read_direction(element, self._measure, round(max(self._now + delay, 0)))
            case "barline":
                marks.read_barline(element, self._measure)

    def _ticks(self, duration: Element | None) -> float:
        divisions = -1 if duration is None else number(duration.text, -1)
        if divisions < 0:
            raise FormatError("a duration is missing or damaged")
        return divisions * self._ticks_per_division

    def _advance(self, ticks: float) -> None:
        self._now += ticks
        self._measure.length_ticks = max(self._measure.length_ticks, round(self._now))

    def _read_attributes(self, attributes: Element) -> None:
        if (divisions := number(attributes.findtext("divisions"))) >= 0.001:
            self._ticks_per_division = self._ticks_per_quarter / divisions
        if (transpose := attributes.find("transpose")) is not None:
            semitones = whole(transpose.findtext("chromatic"))
            steps = whole(transpose.findtext("diatonic"), round(semitones * 7 / 12))
            self._semitones = semitones + 12 * whole(transpose.findtext("octave-change"))
            self._fifths = 7 * semitones - 12 * steps
            self.is_transposing |= self._fifths != 0
        if (time := attributes.find("time")) is not None:
            self._measure.meter = marks.meter_of(time)
        if (signature := attributes.find("key")) is not None:
            if key := marks.key_of(signature, self._fifths):
                self._measure.keys.setdefault(round(self._now), key)
            else:
                self._dropped.add("unusual key signatures")

    def _read_note(self, element: Element) -> None:
        children = {child.tag: child for child in element}
        is_grace = "grace" in children
        length_ticks = 0 if is_grace else self._ticks(children.get("duration"))
        rest = children.get("rest")
        if "chord" not in children:
            self._chord_start = self._now
            self._grace_count = self._grace_count + 1 if is_grace else 0
            if rest is not None and rest.get("measure") == "yes":
                self._now += length_ticks  # in an upbeat it often claims a full bar
            else:
                self._advance(length_ticks)
        start = round(self._chord_start)
        notations = element.findall("notations") if "notations" in children else []
        if rest is not None:
            if any(each.find("fermata") is not None for each in notations):
                self._measure.held_rests[start] = round(length_ticks)
        elif "cue" in children:
            self._dropped.add("cue notes")
        elif sound := self._sound(children):
            voice, staff = children.get("voice"), children.get("staff")
            note = WrittenNote(
                start,
                round(self._chord_start + length_ticks) - start,
                *sound,
                voice=self._voice_number(None if voice is None else voice.text),
                staff=1 if staff is None else clamped(number(staff.text), 1, _MOST_STAVES),
                is_drum="pitch" not in children,
                grace_number=self._grace_count or int(is_grace or not length_ticks),
                syllables=syllables_of(element) if "lyric" in children else (),
            )
            if percent := element.get("dynamics"):
                note.velocity = marks.velocity_of(percent)
            if notations or "tie" in children:
                self._read_notations(element, note)
            self._measure.notes.append(note)

    def _read_notations(self, element: Element, note: WrittenNote) -> None:
        for mark in element.iter("tie", "tied", "fermata", "dynamics"):
            if mark.tag == "fermata":
                note.has_fermata = True
            elif mark.tag == "dynamics":
                marks.read_dynamics(mark, self._measure, note.offset_ticks)
            else:
                note.starts_tie |= mark.get("type") == "start"
                note.stops_tie |= mark.get("type") == "stop"

    def _voice_number(self, name: str | None) -> int:
        if name not in self._voices:
            self._voices[name] = clamped(number(name, len(self._voices) + 1), 1, 999)
        return self._voices[name]

    def _sound(self, children: Mapping[Any, Element]) -> tuple[int, int] | None:
        """Return the sounding pitch and its accidental."""
        if "pitch" in children:
            return self._pitch(children["pitch"])
        named = children["instrument"].get("id", "") if "instrument" in children else ""
        key = self._drum_keys.get(named or next(iter(self._drum_keys), ""))
        if key is None:
            self._dropped.add("unpitched notes that name no drum")
            return None
        return key, UNSPELLED

    def _pitch(self, element: Element) -> tuple[int, int] | None:
        fields = {child.tag: child.text for child in element}
        fifths = LETTER_FIFTHS.get((fields.get("step") or "").strip().upper())
        octave = whole(fields.get("octave"), -99)
        if fifths is None or octave == -99:
            raise FormatError("a pitch is damaged")
        exact_alter = number(fields["alter"]) if "alter" in fields else 0
        alter = round(exact_alter)
        if alter != exact_alter:
            self._dropped.add("microtones")
        pitch = 12 * (octave + 1) + fifths * 7 % 12 + alter + self._semitones
        if not 0 <= pitch <= HIGHEST_PITCH:
            self._dropped.add("notes beyond MIDI's range")
            return None
        alter = alter_of(fifths + 7 * alter + self._fifths)
        return pitch, alter if abs(alter) <= 2 else UNSPELLED
