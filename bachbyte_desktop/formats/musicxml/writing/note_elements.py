"""The <note> elements of a chord or rest."""

from collections import Counter
from collections.abc import Container, Sequence

from lxml.etree import _Element as Element

from bachbyte_desktop.formats.musicxml.vocabulary import FORTE_VELOCITY
from bachbyte_desktop.formats.musicxml.writing.chords import Chord
from bachbyte_desktop.formats.musicxml.writing.elements import add, add_words, decimal
from bachbyte_desktop.formats.musicxml.writing.rhythm import Value
from bachbyte_desktop.formats.musicxml.writing.tones import LETTERS, Tone
from bachbyte_desktop.score.notes import DEFAULT_VELOCITY

_ACCIDENTALS = {-2: "flat-flat", -1: "flat", 0: "natural", 1: "sharp", 2: "double-sharp"}
# By whether the syllable carries on a word, and whether the word goes on after it.
_SYLLABICS = (("single", "begin"), ("end", "middle"))
_CYMBAL_KEYS = (37, 42, 44, 46, 49, 51, 52, 53, 55, 57, 59)


def drum_id(part_id: str, key: int) -> str:
    return f"{part_id}-I{key + 1}"


class NoteWriter:
    def __init__(
        self, part_id: str, division_ticks: int, coloured_ids: Container[int], colour: str
    ) -> None:
        self._part_id = part_id
        self._division_ticks = division_ticks
        self._coloured_ids = coloured_ids
        self._colour = colour
        self._heads_written: Counter[int] = Counter()  # by the id of a tied note

    def write(self, measure: Element, chord: Chord, voice: int, staff: int | None) -> None:
        heads: Sequence[Tone | None] = chord.tones or (None,)
        for tone in heads:
            is_first = tone is heads[0]
            note = add(measure, "note")
            ties = (
                self._write_head(note, chord, tone, is_first) if tone else _write_rest(note, chord)
            )
            add(note, "duration", (chord.end_tick - chord.start_tick) // self._division_ticks)
            for tie in ties:
                add(note, "tie", type=tie)
            if tone and tone.is_drum:
                add(note, "instrument", id=drum_id(self._part_id, tone.pitch))
            add(note, "voice", voice)
            if chord.value:
                _write_value(note, chord.value, tone if tone in chord.accidentals else None)
            if tone:
                self._write_look(note, chord, tone)
            if staff:
                add(note, "staff", staff)
            for number, beam in enumerate(chord.beams if is_first else (), 1):
                add(note, "beam", beam, number=str(number))
            if ties or (is_first and (chord.tuplet_edges or chord.fermata)):
                _write_notations(add(note, "notations"), chord, ties, is_first)
            if is_first and any(each.syllables or each.ends_melismas for each in chord.tones):
                _write_lyrics(note, chord)

    def _write_head(self, note: Element, chord: Chord, tone: Tone, is_first: bool) -> list[str]:
        """Write which note it is, and return its ties."""
        ties = []
        suffix = ""
        if tone.start_tick < chord.start_tick:
            ties.append("stop")
            self._heads_written[tone.id] += 1
            suffix = f"-{self._heads_written[tone.id] + 1}"
        if tone.end_tick > chord.end_tick:
            ties.append("start")
        note.set("id", f"n{tone.id}{suffix}")
        if tone.velocity != DEFAULT_VELOCITY:
            note.set("dynamics", decimal(100 * tone.velocity / FORTE_VELOCITY))
        if not is_first:
            add(note, "chord")
        octave, letter = divmod(tone.step, 7)
        if tone.is_drum:
            place = add(note, "unpitched")
            add(place, "display-step", LETTERS[letter])
            add(place, "display-octave", octave)
        else:
            pitch = add(note, "pitch")
            add(pitch, "step", LETTERS[letter])
            if tone.alter:
                add(pitch, "alter", tone.alter)
            add(pitch, "octave", octave)
        return ties

    def _write_look(self, note: Element, chord: Chord, tone: Tone) -> None:
        if chord.value and chord.value.name not in ("whole", "breve"):
            add(note, "stem", chord.stem)
        if tone.is_drum and tone.pitch in _CYMBAL_KEYS:
            add(note, "notehead", "x")
        if tone.id in self._coloured_ids:
            note.set("color", self._colour.upper())


def _write_rest(note: Element, chord: Chord) -> list[str]:
    rest = add(note, "rest")
    if not chord.value:
        rest.set("measure", "yes")
    if chord.is_hidden:
        note.set("print-object", "no")
    return []


def _write_value(note: Element, value: Value, with_accidental: Tone | None) -> None:
    add(note, "type", value.name)
    if value.dots:
        add(note, "dot")
    if with_accidental:
        add(note, "accidental", _ACCIDENTALS[with_accidental.alter])
    if value.tuplet:
        ratio = add(note, "time-modification")
        add(ratio, "actual-notes", value.tuplet.units)
        add(ratio, "normal-notes", value.tuplet.normal_units)
        if value.tuplet_name != value.name:
            add(ratio, "normal-type", value.tuplet_name)


def _write_notations(notations: Element, chord: Chord, ties: list[str], is_first: bool) -> None:
    for tie in ties:
        add(notations, "tied", type=tie)
    if not is_first:
        return
    for edge in chord.tuplet_edges:
        tuplet = add(notations, "tuplet", type=edge)
        if edge == "start":
            tuplet.set("bracket", "yes" if chord.has_bracket else "no")
    if chord.fermata:
        add(notations, "fermata", type=chord.fermata)


def _write_lyrics(note: Element, chord: Chord) -> None:
    struck = (tone for tone in chord.tones if tone.start_tick == chord.start_tick)
    by_verse = {sung[0].verse: sung for tone in struck for sung in tone.syllables}
    released = (tone for tone in chord.tones if tone.end_tick == chord.end_tick)
    melisma_ends = {verse for tone in released for verse in tone.ends_melismas}
    for verse in sorted(melisma_ends.union(by_verse)):
        lyric = add(note, "lyric", number=str(verse))
        if verse not in by_verse:
            add(lyric, "extend", type="stop")
            continue
        syllable, carries_on = by_verse[verse]
        add(lyric, "syllabic", _SYLLABICS[carries_on][syllable.hyphen])
        add_words(lyric, "text", syllable.text)
        if syllable.extended and verse not in melisma_ends:
            add(lyric, "extend", type="start")
