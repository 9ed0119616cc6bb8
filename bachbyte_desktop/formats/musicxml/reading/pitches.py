"""What a part's notes sound: pitches under the transposition in force, or drums."""

from collections.abc import Mapping
from typing import Any

from lxml.etree import _Element as Element

from bachbyte_desktop.formats.musicxml.reading.values import number, whole
from bachbyte_desktop.formats.outcome import FormatError
from bachbyte_desktop.score.notes import HIGHEST_PITCH, UNSPELLED
from bachbyte_desktop.theory.spelling import LETTER_FIFTHS, alter_of

Children = Mapping[Any, Element]  # of a <note>, by tag


class PitchReader:
    def __init__(self, drum_keys: dict[str, int], dropped: set[str]) -> None:
        self.is_transposing = False
        self.fifths = 0  # from written to sounding
        self._semitones = 0
        self._drum_keys = drum_keys
        self._dropped = dropped

    def transpose(self, element: Element) -> None:
        semitones = whole(element.findtext("chromatic"))
        steps = whole(element.findtext("diatonic"), round(semitones * 7 / 12))
        self._semitones = semitones + 12 * whole(element.findtext("octave-change"))
        self.fifths = 7 * semitones - 12 * steps
        self.is_transposing |= self.fifths != 0

    def sound_of(self, children: Children) -> tuple[int, int] | None:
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
        alter = alter_of(fifths + 7 * alter + self.fifths)
        return pitch, alter if abs(alter) <= 2 else UNSPELLED
