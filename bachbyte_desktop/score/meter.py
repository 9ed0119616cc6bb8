"""Time signatures."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from bachbyte_desktop.errors import BachByteError

DENOMINATORS = (1, 2, 4, 8, 16, 32, 64)
LARGEST_NUMERATOR = 255  # all that a MIDI file can hold


@dataclass(frozen=True)
class Meter:
    numerator: int = 4
    denominator: int = 4

    @classmethod
    def parse(cls, text: str) -> "Meter":
        match = re.fullmatch(r"\s*(\d{1,3})\s*/\s*(\d{1,2})\s*", text)
        if not (
            match and 1 <= int(match[1]) <= LARGEST_NUMERATOR and int(match[2]) in DENOMINATORS
        ):
            raise BachByteError(f'"{text}" is not a metre; write one like 3/4 or 6/8.')
        return cls(int(match[1]), int(match[2]))

    @property
    def is_compound(self) -> bool:
        """Whether the beat is a dotted note, as in 6/8, 6/4 and 3/8."""
        return self.numerator % 3 == 0 and (self.numerator > 3 or self.denominator >= 8)

    @property
    def beats(self) -> int:
        return self.numerator // 3 if self.is_compound else self.numerator

    def bar_ticks(self, ticks_per_quarter: int) -> int:
        return max(1, 4 * ticks_per_quarter * self.numerator // self.denominator)

    def beat_ticks(self, ticks_per_quarter: int) -> int:
        return max(1, self.bar_ticks(ticks_per_quarter) // self.beats)

    def __str__(self) -> str:
        return f"{self.numerator}/{self.denominator}"


@dataclass(frozen=True)
class MeterChange:
    """Starts a bar, cutting short the one before. A short bar is a change to the same metre."""

    tick: int
    meter: Meter
    # Set where the first bar is not a full one: shorter for an upbeat, longer for a cadenza.
    first_bar_ticks: int = 0


def without_needless(
    changes: Iterable[MeterChange], ticks_per_quarter: int
) -> tuple[MeterChange, ...]:
    """Leave out any change that keeps the metre and moves no bar line."""
    first, *later = changes
    kept = [first]
    for change in later:
        last = kept[-1]
        bar_ticks = last.meter.bar_ticks(ticks_per_quarter)
        since_second_bar = change.tick - last.tick - (last.first_bar_ticks or bar_ticks)
        is_on_a_line = since_second_bar >= 0 and since_second_bar % bar_ticks == 0
        if change.meter != last.meter or change.first_bar_ticks or not is_on_a_line:
            kept.append(change)
    return tuple(kept)
