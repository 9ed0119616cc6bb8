"""Finishes each bar of a staff: its clef, stems, accidentals, fermatas and shared rests."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bachbyte_desktop.formats.musicxml.writing.chords import Chord, bar_of_rest, bars_of
from bachbyte_desktop.formats.musicxml.writing.clefs import Clef, clef_in_bar
from bachbyte_desktop.formats.musicxml.writing.frame import Frame
from bachbyte_desktop.formats.musicxml.writing.layout import Staff
from bachbyte_desktop.score.key import Key

_STEPS_BY_FIFTHS = (3, 0, 4, 1, 5, 2, 6)  # F C G D A E B, in steps above C


class StaffBar(NamedTuple):
    clef: Clef
    voices: list[list[Chord]]  # a voice that is silent here is empty, unless it is the first


def staff_bars(staff: Staff, frame: Frame) -> Iterator[StaffBar]:
    clef = staff.clef
    accidentals = _Accidentals()
    by_voice = [
        bars_of(voice, frame.bars, frame.ticks_per_quarter) for voice in staff.voices or [[]]
    ]
    for bar, key, *voices in zip(frame.bars, frame.signatures, *by_voice, strict=True):
        voices[0] = voices[0] or bar_of_rest(bar, frame.ticks_per_quarter)
        played = [chords for chords in voices if chords]
        if staff.may_change_clef:
            steps = [tone.step for chords in played for chord in chords for tone in chord.tones]
            clef = clef_in_bar(staff.clef, clef, steps)
        _point_stems(played, clef)
        _hide_needless_rests(played)
        accidentals.mark(played, key)
        first, last = (bisect_left(frame.held_ticks, t) for t in (bar.start_tick, bar.end_tick))
        for tick in frame.held_ticks[first:last]:
            _place_fermata(played, tick, staff.has_fermatas_below)
        yield StaffBar(clef, voices)


def _point_stems(voices: list[list[Chord]], clef: Clef) -> None:
    """Stems go by voice where there are several, else away from the note farthest out."""
    for place, chords in enumerate(voices):
        group: list[Chord] = []
        for chord in chords:
            group.append(chord)
            if chord.beams[:1] in (("begin",), ("continue",)):
                continue
            if steps := [tone.step for each in group for tone in each.tones]:
                is_low = min(steps) + max(steps) < 2 * clef.middle_step
                is_up = 2 * place < len(voices) if len(voices) > 1 else is_low
                for each in group:
                    each.stem = "up" if is_up else "down"
            group = []


def _hide_needless_rests(voices: list[list[Chord]]) -> None:
    """Two voices share a rest, and inner voices show none."""
    if len(voices) < 2:
        return
    shown = {(chord.start_tick, chord.end_tick) for chord in voices[0] if not chord.tones}
    for chords in voices[1:]:
        for chord in chords:
            if not chord.tones and not (chord.value and chord.value.tuplet):
                chord.is_hidden = len(voices) > 2 or (chord.start_tick, chord.end_tick) in shown


def _place_fermata(voices: list[list[Chord]], tick: int, is_below: bool) -> None:
    """Mark the outermost voice that has a note at the tick, unless that note goes on."""
    there = [next(chord for chord in chords if tick < chord.end_tick) for chords in voices]
    sounding = [chord for chord in there if chord.tones] or there[:1]
    chord = sounding[-1] if is_below else sounding[0]
    if not chord.tones or any(tone.end_tick == chord.end_tick for tone in chord.tones):
        chord.fermata = "inverted" if is_below else "upright"


class _Accidentals:
    """An accidental holds for its line or space until the bar line."""

    def __init__(self) -> None:
        self._last_bar: dict[int, int] = {}

    def mark(self, voices: Sequence[list[Chord]], key: Key) -> None:
        signature = [(key.sharps + 6 - _STEPS_BY_FIFTHS.index(step)) // 7 for step in range(7)]
        in_force: dict[int, int] = {}
        chords = [chord for voice in voices for chord in voice]
        for chord in sorted(chords, key=lambda chord: chord.start_tick):
            for tone in chord.tones:
                if tone.is_drum or tone.start_tick < chord.start_tick:
                    continue
                # The first note after an accidental in the bar before gets a reminder.
                expected = (
                    {in_force[tone.step]}
                    if tone.step in in_force
                    else {signature[tone.step % 7], self._last_bar.get(tone.step, tone.alter)}
                )
                if expected != {tone.alter}:
                    chord.accidentals.append(tone)
                in_force[tone.step] = tone.alter
        self._last_bar = {s: alter for s, alter in in_force.items() if alter != signature[s % 7]}
