"""Turns a part's written notes into played ones: ties joined, dynamics and grace notes timed."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bachbyte_desktop.formats.musicxml.reading import syllables
from bachbyte_desktop.formats.musicxml.reading.measure import Measure, WrittenNote
from bachbyte_desktop.formats.musicxml.reading.timing import Timing
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.notes import DEFAULT_VELOCITY

_GRACES_PER_QUARTER = 8
_TIE_SLACK_PER_QUARTER = 50


@dataclass(slots=True)
class PlayedNote:
    written: WrittenNote
    start_tick: int
    end_tick: int
    velocity: int
    has_fermata: bool
    syllables: tuple[Syllable, ...]


def played_notes(
    measures: Sequence[Measure], timing: Timing, ticks_per_quarter: int
) -> list[PlayedNote]:
    notes = _ties_joined(_in_time(measures, timing), ticks_per_quarter // _TIE_SLACK_PER_QUARTER)
    if any(note.written.grace_number for note in notes):
        voices = defaultdict(list)
        for note in notes:
            voices[note.written.voice].append(note)
        for voice in voices.values():
            _time_graces(voice, ticks_per_quarter // _GRACES_PER_QUARTER)
    return notes


def _in_time(measures: Sequence[Measure], timing: Timing) -> Iterator[PlayedNote]:
    dynamics = [(0, DEFAULT_VELOCITY), *timing.changes(measures, lambda each: each.velocities)]
    dynamics_ticks = [tick for tick, _ in dynamics]
    one_verse_a_time = syllables.verses_follow_repeats(measures, timing.visits)
    for (index, time_through), bar_tick in zip(timing.visits, timing.start_ticks, strict=False):
        if index >= len(measures):
            continue
        measure = measures[index]
        verse = syllables.verse_for(measure, time_through) if one_verse_a_time else 0
        for note in sorted(measure.notes, key=lambda each: each.offset_ticks):
            tick = bar_tick + note.offset_ticks
            yield PlayedNote(
                note,
                tick,
                tick + note.length_ticks,
                note.velocity or dynamics[bisect_right(dynamics_ticks, tick) - 1][1],
                note.has_fermata,
                syllables.as_only_verse(note.syllables, verse) if verse else note.syllables,
            )


def _ties_joined(notes: Iterator[PlayedNote], slack_ticks: int) -> list[PlayedNote]:
    joined = []
    tied: dict[int, dict[int, PlayedNote]] = defaultdict(dict)  # by pitch, then by voice
    for note in notes:
        written = note.written
        waiting = tied[written.pitch]
        voice = _voice_tied_to(note, waiting, slack_ticks) if waiting else None
        if voice is None:
            joined.append(note)
        else:
            continued, note = note, waiting.pop(voice)
            note.end_tick = continued.end_tick
            note.has_fermata |= continued.has_fermata
            if continued.syllables:
                by_verse = {each.verse: each for each in (*continued.syllables, *note.syllables)}
                note.syllables = tuple(by_verse[verse] for verse in sorted(by_verse))
        if written.starts_tie and not written.grace_number:
            waiting[written.voice] = note
    return joined


def _voice_tied_to(note: PlayedNote, waiting: dict[int, PlayedNote], slack: int) -> int | None:
    """Find the adjoining tie. Within a voice, it need not be marked at both ends."""
    if note.written.grace_number:
        return None
    adjoining = [v for v, held in waiting.items() if abs(held.end_tick - note.start_tick) <= slack]
    if note.written.voice in adjoining:
        return note.written.voice
    return adjoining[0] if adjoining and note.written.stops_tie else None


def _time_graces(voice: list[PlayedNote], grace_ticks: int) -> None:
    """Play grace notes just before their beat, taking the time from the note before."""
    graces, starting, ending = defaultdict(list), defaultdict(list), defaultdict(list)
    for note in voice:
        if note.written.grace_number:
            graces[note.start_tick].append(note)
        else:
            starting[note.start_tick].append(note)
            ending[note.end_tick].append(note)
    for tick, run in graces.items():
        count = max(note.written.grace_number for note in run)
        lenders = ending[tick] if tick else starting[tick]
        room_ticks = min((note.end_tick - note.start_tick for note in lenders), default=2 * tick)
        length_ticks = grace_ticks
        while count * length_ticks > room_ticks / 2 > 0 and length_ticks % 2 == 0:
            length_ticks //= 2
        first_tick = max(tick - count * length_ticks, 0)
        for note in run:
            note.start_tick = first_tick + (note.written.grace_number - 1) * length_ticks
            note.end_tick = note.start_tick + length_ticks
        for note in lenders if count * length_ticks < room_ticks else ():
            if tick:
                note.end_tick = first_tick
            else:
                note.start_tick = count * length_ticks
