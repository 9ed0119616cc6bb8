"""Which of a bar's note values are beamed together, and what each beam does at each note."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from bachbyte_desktop.formats.musicxml.vocabulary import NOTE_VALUES
from bachbyte_desktop.formats.musicxml.writing.rhythm import BarRhythm, Value, values_of
from bachbyte_desktop.formats.musicxml.writing.spans import Span

_FLAGS = {name: max(value.denominator.bit_length() - 1, 0) for name, value in NOTE_VALUES.items()}
_START = attrgetter("start_tick")

Beams = tuple[str, ...]  # at one note, from the outermost


@lru_cache(maxsize=4096)
def beam_groups(rhythm: BarRhythm) -> tuple[tuple[tuple[Value, Beams], ...], ...]:
    """Return every value of the bar, in groups that share a beam or stand alone."""
    values = values_of(rhythm)
    beat_starts = list(_beat_starts(rhythm.span, rhythm, values))

    def beam_of(value: Value) -> object:
        if value.is_rest or not _FLAGS[value.name]:
            return value
        is_long_tuplet = value.tuplet and value.tuplet.length_ticks >= rhythm.ticks_per_quarter
        return value.tuplet if is_long_tuplet else bisect_right(beat_starts, value.start_tick)

    groups = (list(group) for _, group in groupby(values, beam_of))
    return tuple(tuple(zip(group, _beams(group), strict=True)) for group in groups)


def _beat_starts(span: Span, rhythm: BarRhythm, values: Sequence[Value]) -> Iterator[int]:
    quarter = rhythm.ticks_per_quarter
    is_beat = span.length_ticks <= quarter or (span.units == 3 and span.unit_ticks < quarter)
    first, last = (bisect_left(values, t, key=_START) for t in (span.start_tick, span.end_tick))
    # Four plain eighths in a half bar share one beam.
    if is_beat or (
        span.length_ticks == 2 * quarter < rhythm.span.length_ticks
        and [(each.end_tick - each.start_tick, each.is_rest) for each in values[first:last]]
        == [(quarter // 2, False)] * 4
    ):
        yield span.start_tick
    else:
        for part in span.parts():
            yield from _beat_starts(part, rhythm, values)


def _beams(group: Sequence[Value]) -> list[Beams]:
    if len(group) == 1:
        return [()]
    flags = [0, *(_FLAGS[value.name] for value in group), 0]
    return [
        tuple(_beam(level, flags[place - 1], flags[place + 1]) for level in range(flags[place]))
        for place in range(1, len(group) + 1)
    ]


def _beam(level: int, flags_before: int, flags_after: int) -> str:
    if flags_before > level:
        return "continue" if flags_after > level else "end"
    if flags_after > level:
        return "begin"
    return "backward hook" if flags_before else "forward hook"
