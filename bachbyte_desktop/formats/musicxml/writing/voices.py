"""Shares a staff's overlapping notes among voices, with the highest voice first."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean

from bachbyte_desktop.formats.limits import MOST_UNISONS, check_count
from bachbyte_desktop.formats.musicxml.writing.tones import Tone
from bachbyte_desktop.score.bars import Bars

Voice = list[Tone]  # in order of start
MOST_VOICES = 4  # on a staff, in every notation program


def voices_of(tones: Sequence[Tone], bars: Bars, most_voices: int = MOST_VOICES) -> list[Voice]:
    """Beyond the most voices, notes are tied through chords. Only unisons can force more."""
    voices: list[Voice] = []
    for passage in _passages(tones, bars):
        lanes = _lanes(passage, most_voices)
        if len(lanes) > 1:
            lanes.sort(key=lambda lane: (lane.written_voice, -fmean(t.pitch for t in lane.tones)))
        voices += [[] for _ in lanes[len(voices) :]]
        for voice, lane in zip(voices, lanes, strict=False):
            voice += lane.tones
    return voices


class _Lane:
    def __init__(self, written_voice: int) -> None:
        self.written_voice = written_voice
        self.tones: Voice = []
        self.end_tick = 0
        self._pitch_ends: dict[int, int] = {}

    def add(self, chord: list[Tone]) -> None:
        self.tones += chord
        self.end_tick = max(self.end_tick, chord[0].end_tick)
        self._pitch_ends.update((tone.pitch, tone.end_tick) for tone in chord)

    def can_tie_in(self, chord: list[Tone]) -> bool:
        return all(self._pitch_ends.get(tone.pitch, 0) <= tone.start_tick for tone in chord)

    def distance(self, top: Tone) -> tuple[bool, bool, int]:
        is_other_voice = top.voice != self.written_voice
        return (
            is_other_voice,
            self.end_tick != top.start_tick,
            abs(self.tones[-1].pitch - top.pitch),
        )


def _passages(tones: Sequence[Tone], bars: Bars) -> Iterator[list[Tone]]:
    """Split at the bar lines that no note crosses, where voices may be dealt afresh."""
    passage: list[Tone] = []
    end_tick = 0
    for tone in tones:
        if passage and tone.start_tick >= end_tick:
            yield passage
            passage = []
        passage.append(tone)
        if tone.end_tick > end_tick:
            end_tick = bars.line_from(tone.end_tick)
    if passage:
        yield passage


def _lanes(passage: list[Tone], most_voices: int) -> list[_Lane]:
    lanes: list[_Lane] = []
    for chord in _chords(passage):
        top = chord[-1]
        choices = [lane for lane in lanes if lane.end_tick <= top.start_tick]
        if len(lanes) >= most_voices:
            choices = choices or [lane for lane in lanes if lane.can_tie_in(chord)]
        elif top.voice:
            choices = [lane for lane in choices if lane.written_voice in (top.voice, 0)]
        if not choices:
            lanes.append(_Lane(top.voice))
            choices = lanes[-1:]
            check_count(len(lanes), MOST_UNISONS, "notes of one pitch sounding at once")
        if len(choices) > 1:
            choices.sort(key=lambda lane: lane.distance(top))
        choices[0].add(chord)
    return lanes


def _chords(passage: list[Tone]) -> Iterator[list[Tone]]:
    """Yield the notes that can share a stem, from the top down where several start together."""
    for _, together in groupby(passage, lambda tone: tone.start_tick):
        chords: dict[tuple[int, int, int], list[Tone]] = {}
        unisons: dict[tuple[int, int, int], int] = {}
        for tone in together:
            sound = tone.end_tick, tone.voice, tone.pitch
            unisons[sound] = unisons.get(sound, 0) + 1
            chords.setdefault((tone.end_tick, tone.voice, unisons[sound]), []).append(tone)
        yield from sorted(chords.values(), key=lambda chord: -chord[-1].pitch)
