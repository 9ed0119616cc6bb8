"""Lays the played measures end to end, and finds the metre, tempo and key along them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TypeVar

from bachbyte_desktop.formats.musicxml.reading.measure import Measure
from bachbyte_desktop.formats.musicxml.reading.repeats import playing_order
from bachbyte_desktop.score.marks import without_repeats
from bachbyte_desktop.score.meter import Meter, MeterChange

_Mark = TypeVar("_Mark")
# Tuplets that a file cannot divide exactly leave a bar this share of a quarter note out.
_SLACK_QUARTERS = 1 / 50


class Timing:
    """The parts' common course through the piece. The first part to mark a thing decides it."""

    def __init__(self, parts: Sequence[Sequence[Measure]], ticks_per_quarter: int) -> None:
        self._ticks_per_quarter = ticks_per_quarter
        self.measures = [Measure() for _ in range(max(map(len, parts), default=0))]
        for part in parts:
            for common, measure in zip(self.measures, part, strict=False):
                _add(common, measure)
        self.guessed_meter = None
        if self.measures and self.measures[0].meter is None:
            self.guessed_meter = self._likeliest_meter()
        self._meters: list[Meter] = []
        meter = self.guessed_meter or Meter()
        for index, measure in enumerate(self.measures):
            meter = measure.meter or meter
            self._meters.append(meter)
            in_parts = [part[index] for part in parts if index < len(part)]
            measure.length_ticks = _agreed_ticks(in_parts, meter, ticks_per_quarter)
        self.visits = playing_order([measure.signposts for measure in self.measures])
        self.start_ticks = list(accumulate(self._played_lengths(parts), initial=0))

    def meter_changes(self) -> tuple[MeterChange, ...]:
        changes: list[MeterChange] = []
        on_course = False  # whether the last change still puts a bar line here
        place = 0
        while place < len(self.visits):
            index = self.visits[place].measure_index
            meter, full_ticks = self._meters[index], self._full_ticks(index)
            following = place + 1 + self._is_first_half(place)
            tick = self.start_ticks[place]
            length_ticks = self.start_ticks[following] - tick
            is_upbeat = length_ticks < full_ticks and self._is_upbeat(place)
            first_bar_ticks = length_ticks if is_upbeat or length_ticks > full_ticks else 0
            if first_bar_ticks or not on_course or meter != changes[-1].meter:
                changes.append(MeterChange(tick, meter, first_bar_ticks))
            on_course = is_upbeat or length_ticks >= full_ticks
            place = following
        return tuple(changes) or (MeterChange(0, Meter()),)

    def changes(
        self, measures: Sequence[Measure], marks_of: Callable[[Measure], dict[int, _Mark]]
    ) -> list[tuple[int, _Mark]]:
        """Return each tick where a mark's value changes. A jump brings back the old value."""
        written = [
            ((index, offset), mark)
            for index, measure in enumerate(measures)
            for offset, mark in sorted(marks_of(measure).items())
        ]
        by_tick: dict[int, _Mark] = {}
        last_index = -1
        for (index, _), tick in zip(self.visits, self.start_ticks, strict=False):
            if index <= last_index and written:
                earlier = bisect_right(written, (index, 0), key=lambda each: each[0])
                by_tick[tick] = written[max(earlier - 1, 0)][1]
            if index < len(measures):
                by_tick.update((tick + at, mark) for at, mark in marks_of(measures[index]).items())
            last_index = index
        return without_repeats(by_tick)

    def _played_lengths(self, parts: Sequence[Sequence[Measure]]) -> list[int]:
        lengths = [self.measures[visit.measure_index].length_ticks for visit in self.visits]
        # An upbeat that is padded with rests shares its bar with a short bar that repeats to it.
        opening = (note.offset_ticks for part in parts if part for note in part[0].notes)
        padding_ticks = min(opening, default=0)
        for place, visit in enumerate(self.visits[1:]):
            if visit.measure_index == 0 and lengths[place] == padding_ticks:
                lengths[place] = 0
        return lengths

    def _full_ticks(self, index: int) -> int:
        return self._meters[index].bar_ticks(self._ticks_per_quarter)

    def _is_first_half(self, place: int) -> bool:
        """Whether a repeat sign or a line break splits a bar between this measure and the next."""
        if place + 1 == len(self.visits):
            return False
        first, second = (visit.measure_index for visit in self.visits[place : place + 2])
        both_ticks = self.start_ticks[place + 2] - self.start_ticks[place]
        return both_ticks == self._full_ticks(first) and self._meters[first] == self._meters[second]

    def _is_upbeat(self, place: int) -> bool:
        """Whether a short measure leads into the next bar, rather than breaking off early."""
        index = self.visits[place].measure_index
        measure = self.measures[index]
        if place + 1 == len(self.visits):
            return place == 0 and measure.is_implicit
        if index == 0 or (measure.is_implicit and not measure.ends_section):
            return True
        opens_section = self.measures[index - 1].ends_section or measure.signposts.starts_repeat
        return (opens_section or measure.meter is not None) and not measure.ends_section

    def _likeliest_meter(self) -> Meter:
        lengths = Counter(measure.length_ticks for measure in self.measures[1:] or self.measures)
        eighths = 2 * lengths.most_common(1)[0][0] / self._ticks_per_quarter
        if not (eighths.is_integer() and 3 <= eighths <= 24):
            return Meter()
        return Meter(int(eighths), 8) if eighths % 2 else Meter(int(eighths) // 2, 4)


def _agreed_ticks(in_parts: list[Measure], meter: Meter, ticks_per_quarter: int) -> int:
    """Return a bar's length. Rests at its end lengthen it only if it is long in every part."""
    full_ticks = meter.bar_ticks(ticks_per_quarter)
    lengths = [measure.length_ticks for measure in in_parts]
    length_ticks = max(lengths) or full_ticks
    if min(lengths) <= full_ticks < length_ticks:
        ends = (note.offset_ticks + note.length_ticks for m in in_parts for note in m.notes)
        length_ticks = max([full_ticks, *ends])
    is_full = abs(length_ticks - full_ticks) < _SLACK_QUARTERS * ticks_per_quarter
    return full_ticks if is_full else length_ticks


def _add(common: Measure, measure: Measure) -> None:
    common.length_ticks = max(common.length_ticks, measure.length_ticks)
    common.is_implicit |= measure.is_implicit
    common.ends_section |= measure.ends_section
    common.meter = common.meter or measure.meter
    common.tempos = measure.tempos | common.tempos
    common.signposts.add(measure.signposts)
