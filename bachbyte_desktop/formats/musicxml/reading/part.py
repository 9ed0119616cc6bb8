"""Walks through a part's measures, keeping the time and the transposition in force."""

import math
from collections.abc import Iterator

from lxml.etree import _Element as Element

from bachbyte_desktop.formats.musicxml.reading import marks
from bachbyte_desktop.formats.musicxml.reading.measure import Measure, WrittenNote
from bachbyte_desktop.formats.musicxml.reading.pitches import Children, PitchReader
from bachbyte_desktop.formats.musicxml.reading.syllables import syllables_of
from bachbyte_desktop.formats.musicxml.reading.values import clamped, number, whole
from bachbyte_desktop.formats.outcome import FormatError

_MOST_STAVES = 16
_MOST_ROUNDING_SHARE = 0.2


class PartReader:
    def __init__(self, ticks_per_quarter: int, drum_keys: dict[str, int], dropped: set[str]):
        self.pitches = PitchReader(drum_keys, dropped)
        self._ticks_per_quarter = ticks_per_quarter
        self._dropped = dropped
        self._ticks_per_division = float(ticks_per_quarter)
        self._bar_ticks = math.inf
        self._tablature_staves: set[int] = set()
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
            if self._tablature_staves:
                self._drop_tablature()
            yield self._measure

    def _drop_tablature(self) -> None:
        """Tablature under a staff shows the same notes again."""
        notes, tablature = self._measure.notes, self._tablature_staves
        on_staves = {(n.offset_ticks, n.pitch) for n in notes if n.staff not in tablature}
        self._measure.notes = [
            note
            for note in notes
            if note.staff not in tablature or (note.offset_ticks, note.pitch) not in on_staves
        ]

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
            self.pitches.transpose(transpose)
        for clef in attributes.iterchildren("clef"):
            if clef.findtext("sign") == "TAB":
                self._tablature_staves.add(whole(clef.get("number"), 1))
        if (time := attributes.find("time")) is not None:
            meter = self._measure.meter = marks.meter_of(time)
            self._bar_ticks = meter.bar_ticks(self._ticks_per_quarter) if meter else math.inf
        if (signature := attributes.find("key")) is not None:
            if key := marks.key_of(signature, self.pitches.fifths):
                self._measure.keys.setdefault(round(self._now), key)
            else:
                self._dropped.add("unusual key signatures")

    def _read_note(self, element: Element) -> None:
        children = {child.tag: child for child in element}
        is_grace = "grace" in children
        length_ticks = 0 if is_grace else self._ticks(children.get("duration"))
        if "time-modification" in children or length_ticks * 8 % self._ticks_per_quarter:
            length_ticks = self._unrounded_ticks(element, length_ticks)
        rest = children.get("rest")
        if "chord" not in children:
            self._chord_start = self._now
            self._grace_count = self._grace_count + 1 if is_grace else 0
            if rest is not None and self._fills_any_bar(rest, length_ticks):
                self._now += length_ticks
            else:
                self._advance(length_ticks)
        if rest is not None:
            if "notations" in children and element.find("notations/fermata") is not None:
                self._measure.held_rests[round(self._chord_start)] = round(length_ticks)
        elif "cue" in children:
            self._dropped.add("cue notes")
        else:
            self._add_note(element, children, length_ticks)

    def _unrounded_ticks(self, note: Element, length_ticks: float) -> float:
        """Sibelius rounds triplets to 85, 85 and 86 divisions, but their value is printed too."""
        actual = number(note.findtext("time-modification/actual-notes"), 1)
        normal = number(note.findtext("time-modification/normal-notes"), 1)
        quarters = marks.quarters_in(note, "type", "dot") * normal / actual if actual else 0
        exact_ticks = quarters * self._ticks_per_quarter
        slack_ticks = min(actual * self._ticks_per_division, _MOST_ROUNDING_SHARE * length_ticks)
        return exact_ticks if abs(exact_ticks - length_ticks) < slack_ticks else length_ticks

    def _fills_any_bar(self, rest: Element, length_ticks: float) -> bool:
        """A bar's rest often claims a full bar in an upbeat, or a whole note in 2/4."""
        return rest.get("measure") == "yes" or (not self._now and length_ticks > self._bar_ticks)

    def _add_note(self, element: Element, children: Children, length_ticks: float) -> None:
        if not (sound := self.pitches.sound_of(children)):
            return
        start = round(self._chord_start)
        voice, staff = children.get("voice"), children.get("staff")
        note = WrittenNote(
            start,
            round(self._chord_start + length_ticks) - start,
            *sound,
            voice=self._voice_number(None if voice is None else voice.text),
            staff=1 if staff is None else clamped(number(staff.text), 1, _MOST_STAVES),
            is_drum="pitch" not in children,
            grace_number=self._grace_count or int(not length_ticks),
            syllables=syllables_of(element) if "lyric" in children else (),
        )
        if percent := element.get("dynamics"):
            note.velocity = marks.velocity_of(percent)
        if "notations" in children or "tie" in children:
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
