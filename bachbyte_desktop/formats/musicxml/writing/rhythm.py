"""Writes one voice's bar as note values that show the beat, with ties and whole tuplets."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bachbyte_desktop.formats.musicxml.vocabulary import figure_of
from bachbyte_desktop.formats.musicxml.writing.spans import Span, tuplets_in
from bachbyte_desktop.score.meter import Meter

_SHORTEST = ("1024th", 0)


class BarRhythm(NamedTuple):
    """Ticks count from the downbeat, even in an upbeat that starts long after it."""

    meter: Meter
    ticks_per_quarter: int
    cuts: tuple[int, ...]  # the start, each change of sound, and the end
    rests: tuple[bool, ...]  # for each stretch between two cuts

    @property
    def span(self) -> Span:
        unit_ticks = 4 * self.ticks_per_quarter // self.meter.denominator
        return Span(0, max(self.meter.numerator, -(-self.cuts[-1] // unit_ticks)), unit_ticks)


@dataclass(frozen=True, slots=True)
class Value:
    """One written note, chord or rest."""

    stretch: int  # the index of the stretch that it is all or part of
    start_tick: int
    end_tick: int
    name: str
    dots: int
    is_rest: bool
    tuplet: Span | None
    tuplet_name: str  # of the value that the tuplet counts


@lru_cache(maxsize=4096)
def values_of(rhythm: BarRhythm) -> tuple[Value, ...]:
    bar = rhythm.span
    tuplets = list(tuplets_in(bar, rhythm.cuts, rhythm.ticks_per_quarter))
    edges = {tick for each in tuplets for tick in (each.start_tick, each.end_tick)}
    cuts = sorted({*rhythm.cuts, *(t for t in edges if rhythm.cuts[0] < t < rhythm.cuts[-1])})
    values = []
    for start, end in pairwise(cuts):
        stretch = bisect_right(rhythm.cuts, start) - 1
        tuplet = next((each for each in tuplets if each.start_tick <= start < each.end_tick), None)
        divider = _Divider(rhythm.ticks_per_quarter, tuplet, rhythm.rests[stretch])
        counted, _ = (tuplet and divider.figure(tuplet.unit_ticks)) or _SHORTEST
        for first, last in divider.pieces(start, end, tuplet or bar):
            name, dots = divider.figure(last - first) or _SHORTEST
            values.append(Value(stretch, first, last, name, dots, divider.is_rest, tuplet, counted))
    return tuple(values)


class _Divider(NamedTuple):
    ticks_per_quarter: int
    tuplet: Span | None
    is_rest: bool

    def figure(self, ticks: int) -> tuple[str, int] | None:
        actual, normal = (self.tuplet.units, self.tuplet.normal_units) if self.tuplet else (1, 1)
        return figure_of(ticks * actual, self.ticks_per_quarter * normal)

    def pieces(self, start: int, end: int, span: Span) -> Iterator[tuple[int, int]]:
        """Cut a stretch within the span into pieces that are one note value each."""
        parts = span.parts()
        fills_span = end - start == span.length_ticks
        is_indivisible = span.units == 1 and span.unit_ticks % 2 == 1
        if (fills_span and self.figure(end - start)) or is_indivisible:
            yield start, end
            return
        lines = [part.start_tick for part in parts if start < part.start_tick < end]
        if not lines:
            yield from self.pieces(start, end, next(p for p in parts if end <= p.end_tick))
        elif self.figure(end - start) and self._may_cross(start, end, span, parts):
            yield start, end
        else:
            on_part = any(part.start_tick == start for part in parts)
            whole = [line for line in lines if on_part and self.figure(line - start)]
            line = whole[-1] if whole and not self.is_rest else lines[0]
            yield from self.pieces(start, line, span)
            yield from self.pieces(line, end, span)

    def _may_cross(self, start: int, end: int, span: Span, parts: list[Span]) -> bool:
        """Whether one value may hide the lines between the span's parts, as a syncopation may."""
        part_ticks = parts[0].length_ticks
        offset, length = start - span.start_tick, end - start
        if self.is_rest:
            # In 6/8, the first two eighths of a beat are one quarter rest.
            is_short_triple = span.units == 3 and part_ticks < self.ticks_per_quarter
            return is_short_triple and offset == 0 and length == 2 * part_ticks
        edges = {part.start_tick for part in parts} | {span.end_tick}
        if start in edges and end in edges:
            return True
        halves = {
            part.start_tick + part.length_ticks // 2 for part in parts if part.units in (1, 2, 4)
        }
        if start in edges:
            return end in halves
        if len(parts) == 2 or span.normal_units:
            return start in halves and end in edges | halves
        # In 3/4, a dotted quarter from the middle of the bar would look like 6/8.
        return start in halves and end in halves and part_ticks >= self.ticks_per_quarter
