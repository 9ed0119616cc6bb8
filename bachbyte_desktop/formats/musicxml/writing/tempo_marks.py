"""Tempo changes: all are played, and those that a performer would notice are printed."""

from collections.abc import Iterator
from typing import NamedTuple

from lxml.etree import _Element as Element

from bachbyte_desktop.formats.musicxml.vocabulary import figure_of
from bachbyte_desktop.formats.musicxml.writing.elements import add, decimal
from bachbyte_desktop.score.piece import Score

_LEAST_PRINTED_CHANGE = 0.05


class TempoMark(NamedTuple):
    tick: int
    quarters_per_minute: float
    printed_beat: tuple[str, int] | None  # its note value and dots
    beats_per_minute: int


def tempo_marks(score: Score) -> Iterator[TempoMark]:
    printed = 0.0
    ends = [*(each.tick for each in score.tempos[1:]), score.end_tick]
    for change, end_tick in zip(score.tempos, ends, strict=True):
        bar, tempo = score.bars.at(change.tick), change.quarters_per_minute
        lasts = end_tick - change.tick >= 2 * bar.length_ticks
        is_printed = not printed or (lasts and abs(tempo / printed - 1) >= _LEAST_PRINTED_CHANGE)
        printed = tempo if is_printed else printed
        beat = figure_of(bar.beat_ticks, score.ticks_per_quarter) if is_printed else None
        beats_per_minute = round(tempo * score.ticks_per_quarter / bar.beat_ticks)
        yield TempoMark(change.tick, tempo, beat, beats_per_minute)


def write_tempo(measure: Element, mark: TempoMark, delay_divisions: int) -> None:
    tempo = decimal(mark.quarters_per_minute)
    if mark.printed_beat:
        timed = add(measure, "direction", placement="above")
        metronome = add(add(timed, "direction-type"), "metronome")
        name, dots = mark.printed_beat
        add(metronome, "beat-unit", name)
        if dots:
            add(metronome, "beat-unit-dot")
        add(metronome, "per-minute", mark.beats_per_minute)
    else:
        timed = add(measure, "sound", tempo=tempo)
    if delay_divisions:
        add(timed, "offset", delay_divisions, sound="yes")
    if mark.printed_beat:
        add(timed, "sound", tempo=tempo)
