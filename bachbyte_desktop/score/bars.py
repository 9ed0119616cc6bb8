"""Where the bar lines fall."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from bachbyte_desktop.score.meter import Meter, MeterChange


@dataclass(frozen=True)
class Bar:
    number: int  # a pickup is bar 0
    start_tick: int
    end_tick: int
    meter: Meter
    beat_ticks: int
    downbeat_tick: int  # where beat one is, or in an upbeat where it would have been

    @property
    def length_ticks(self) -> int:
        return self.end_tick - self.start_tick

    @property
    def is_upbeat(self) -> bool:
        return self.downbeat_tick < self.start_tick


class Bars:
    """The endless run of bars that a list of metre changes lays out from tick 0."""

    def __init__(self, changes: Sequence[MeterChange], ticks_per_quarter: int) -> None:
        self._changes = changes
        self._ticks_per_quarter = ticks_per_quarter
        self._start_ticks = [change.tick for change in changes]
        opening = changes[0]
        has_pickup = 0 < opening.first_bar_ticks < opening.meter.bar_ticks(ticks_per_quarter)
        self._first_numbers = [0 if has_pickup else 1]
        for change, following in pairwise(changes):
            bar_count = self._bars_before(change, following.tick - 1) + 1
            self._first_numbers.append(self._first_numbers[-1] + bar_count)

    def at(self, tick: int) -> Bar:
        tick = max(tick, 0)
        section = bisect_right(self._start_ticks, tick) - 1
        return self._bar(section, self._bars_before(self._changes[section], tick))

    def numbered(self, number: int) -> Bar:
        """Return a bar by its number, or the first bar for any number before it."""
        number = max(number, self._first_numbers[0])
        section = bisect_right(self._first_numbers, number) - 1
        return self._bar(section, number - self._first_numbers[section])

    def between(self, start_tick: int, end_tick: int) -> Iterator[Bar]:
        """Yield every bar that overlaps the stretch."""
        bar = self.at(start_tick)
        while bar.start_tick < end_tick:
            yield bar
            bar = self.at(bar.end_tick)

    def line_from(self, tick: int) -> int:
        """Return the first bar line at or after a tick."""
        bar = self.at(tick)
        return bar.start_tick if bar.start_tick >= tick else bar.end_tick

    def _bars_before(self, change: MeterChange, tick: int) -> int:
        full_ticks = change.meter.bar_ticks(self._ticks_per_quarter)
        second_bar_tick = change.tick + (change.first_bar_ticks or full_ticks)
        return max(0, (tick - second_bar_tick) // full_ticks + 1)

    def _bar(self, section: int, index: int) -> Bar:
        change = self._changes[section]
        full_ticks = change.meter.bar_ticks(self._ticks_per_quarter)
        end_tick = change.tick + (change.first_bar_ticks or full_ticks) + index * full_ticks
        start_tick = end_tick - full_ticks if index else change.tick
        downbeat_tick = min(start_tick, end_tick - full_ticks)
        if section + 1 < len(self._changes):
            end_tick = min(end_tick, self._start_ticks[section + 1])
        return Bar(
            self._first_numbers[section] + index,
            start_tick,
            end_tick,
            change.meter,
            change.meter.beat_ticks(self._ticks_per_quarter),
            downbeat_tick,
        )
