"""A bar as nested spans of time, and which of them must be written as tuplets."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import gcd
from typing import NamedTuple


class Span(NamedTuple):
    start_tick: int
    units: int
    unit_ticks: int
    normal_units: int = 0  # in a tuplet, the units that would usually take its time

    @property
    def length_ticks(self) -> int:
        return self.units * self.unit_ticks

    @property
    def end_tick(self) -> int:
        return self.start_tick + self.units * self.unit_ticks

    def parts(self) -> list["Span"]:
        """Divide the span as a musician counts it."""
        unit_ticks = self.unit_ticks // 2 if self.units == 1 else self.unit_ticks
        counts = [1] * self.units if self.normal_units else _grouped(self.units)
        firsts = accumulate(counts, initial=0)
        return [
            Span(self.start_tick + first * unit_ticks, count, unit_ticks)
            for first, count in zip(firsts, counts, strict=False)
        ]


def tuplets_in(span: Span, cuts: Sequence[int], ticks_per_quarter: int) -> Iterator[Span]:
    """Yield whole tuplets around the cuts that no plain note value reaches."""
    cuts = [tick for tick in cuts if span.start_tick < tick < span.end_tick]
    if all(odd_part(ticks_per_quarter // gcd(ticks_per_quarter, tick)) == 1 for tick in cuts):
        return
    length_ticks = span.length_ticks
    steps = length_ticks // gcd(length_ticks, *(tick - span.start_tick for tick in cuts))
    is_plain = odd_part(span.units) == 1
    if is_plain and length_ticks <= ticks_per_quarter:
        is_tuplet = span.start_tick + length_ticks // 2 not in cuts
    else:
        fits = steps in (3, 5, 7) if is_plain else span.units == 3 and steps in (5, 7)
        is_tuplet = fits and length_ticks <= 4 * ticks_per_quarter
    if not is_tuplet:
        for part in span.parts():
            yield from tuplets_in(part, cuts, ticks_per_quarter)
        return
    count, normal_units = odd_part(steps), odd_part(span.units)
    while 2 * normal_units < count:
        normal_units *= 2
    yield Span(span.start_tick, count, length_ticks // count, normal_units)


def odd_part(number: int) -> int:
    return number // (number & -number)


def _grouped(count: int) -> list[int]:
    if count <= 3:
        return [1] * max(count, 2)
    if count % 2 == 0:
        return [count // 2] * 2
    if count % 3 == 0:
        return [3] * (count // 3)
    return [3, 2] if count == 5 else [2] * (count // 2 - 1) + [3]
