"""The <measure> elements of a part."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from lxml.etree import _Element as Element

from bachbyte_desktop.formats.musicxml.writing.chords import Chord
from bachbyte_desktop.formats.musicxml.writing.clefs import Clef
from bachbyte_desktop.formats.musicxml.writing.elements import add
from bachbyte_desktop.formats.musicxml.writing.frame import Frame
from bachbyte_desktop.formats.musicxml.writing.layout import Part
from bachbyte_desktop.formats.musicxml.writing.note_elements import NoteWriter
from bachbyte_desktop.formats.musicxml.writing.staff_bars import StaffBar, staff_bars
from bachbyte_desktop.formats.musicxml.writing.tempo_marks import TempoMark, write_tempo
from bachbyte_desktop.formats.musicxml.writing.voices import MOST_VOICES
from bachbyte_desktop.progress import Progress


def write_measures(
    element: Element,
    part: Part,
    frame: Frame,
    notes: NoteWriter,
    tempos: Iterable[TempoMark],
    progress: Progress,
) -> None:
    waiting_tempos = deque(tempos)
    before: Sequence[StaffBar] = ()
    for index, staves in enumerate(zip(*(staff_bars(s, frame) for s in part.staves), strict=True)):
        progress(index / len(frame.bars))
        bar = frame.bars[index]
        measure = add(element, "measure", number=str(bar.number))
        if bar.is_upbeat:
            measure.set("implicit", "yes")
        _write_attributes(measure, part, frame, index, staves, before)
        for staff, voice, chords in _numbered_voices(staves):
            if voice > 1:
                add(add(measure, "backup"), "duration", bar.length_ticks // frame.division_ticks)
            for chord in chords:
                while waiting_tempos and waiting_tempos[0].tick < chord.end_tick:
                    mark = waiting_tempos.popleft()
                    delay = (mark.tick - chord.start_tick) // frame.division_ticks
                    write_tempo(measure, mark, delay)
                notes.write(measure, chord, voice, staff if len(staves) > 1 else None)
        _write_bar_line(measure, frame, index)
        before = staves


def _numbered_voices(staves: Sequence[StaffBar]) -> Iterator[tuple[int, int, list[Chord]]]:
    """Yield the staff, voice and chords of each voice in use. Voices count on through a part."""
    voices_per_staff = max(MOST_VOICES, *(len(staff.voices) for staff in staves))
    for index, staff in enumerate(staves):
        for voice, chords in enumerate(staff.voices, index * voices_per_staff + 1):
            if chords:
                yield index + 1, voice, chords


def _write_bar_line(measure: Element, frame: Frame, index: int) -> None:
    if index + 1 == len(frame.bars):
        add(add(measure, "barline", location="right"), "bar-style", "light-heavy")
    elif frame.signatures[index + 1].sharps != frame.signatures[index].sharps:
        add(add(measure, "barline", location="right"), "bar-style", "light-light")


def _write_attributes(
    measure: Element,
    part: Part,
    frame: Frame,
    index: int,
    staves: Sequence[StaffBar],
    before: Sequence[StaffBar],
) -> None:
    attributes = add(measure, "attributes")
    key, meter = frame.signatures[index], frame.bars[index].meter
    if not before:
        add(attributes, "divisions", frame.ticks_per_quarter // frame.division_ticks)
    if not part.drum_keys and (not before or key != frame.signatures[index - 1]):
        signature = add(attributes, "key")
        add(signature, "fifths", key.sharps)
        add(signature, "mode", key.mode)
    if not before or meter != frame.bars[index - 1].meter:
        time = add(attributes, "time")
        add(time, "beats", meter.numerator)
        add(time, "beat-type", meter.denominator)
    if not before and len(staves) > 1:
        add(attributes, "staves", len(staves))
    for place, (clef, _) in enumerate(staves):
        if not before or clef != before[place].clef:
            _write_clef(attributes, clef, place + 1)
    if not before and part.written_octaves_up:
        transpose = add(attributes, "transpose")
        add(transpose, "chromatic", 0)
        add(transpose, "octave-change", -part.written_octaves_up)
    if not len(attributes):
        measure.remove(attributes)


def _write_clef(attributes: Element, clef: Clef, staff: int) -> None:
    sign = add(attributes, "clef", number=str(staff))
    add(sign, "sign", clef.sign)
    add(sign, "line", clef.line)
    if clef.octave_change:
        add(sign, "clef-octave-change", clef.octave_change)
