"""Tempo, kept in MIDI's own unit so that files come back exactly."""

from dataclasses import dataclass

_MICROSECONDS_PER_MINUTE = 60_000_000
DEFAULT_QUARTERS_PER_MINUTE = 80
MOST_MICROSECONDS_PER_QUARTER = 0xFFFFFF  # all that a MIDI file can hold


@dataclass(frozen=True)
class TempoChange:
    tick: int
    microseconds_per_quarter: int

    @classmethod
    def of(cls, tick: int, quarters_per_minute: float) -> "TempoChange":
        return cls(tick, round(_MICROSECONDS_PER_MINUTE / quarters_per_minute))

    @property
    def quarters_per_minute(self) -> float:
        return _MICROSECONDS_PER_MINUTE / self.microseconds_per_quarter
