"""What a benchmark reports, and how it takes a time."""

import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

PUBLIC_FILES = Path(__file__).resolve().parents[2] / "shared"


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def holds(self) -> bool:
        too_high = self.at_most is not None and not self.value <= self.at_most
        too_low = self.at_least is not None and not self.value >= self.at_least
        return not (too_high or too_low)

    def __str__(self) -> str:
        limits = [f"≥ {self.at_least:g}"] if self.at_least is not None else []
        limits += [f"≤ {self.at_most:g}"] if self.at_most is not None else []
        target = ", ".join(limits) + ("" if self.holds else " **missed**")
        value = f"{self.value:,.0f}" if abs(self.value) >= 100 else f"{self.value:.3g}"
        return f"| {self.name} | {value} {self.unit}".rstrip() + f" | {target} |"


class UnavailableError(Exception):
    """Raised by a benchmark that lacks a file or a program, with the reason."""


def public_files(*parts: str) -> Path:
    path = PUBLIC_FILES.joinpath(*parts)
    if not path.exists():
        raise UnavailableError("the public test files are not beside this checkout")
    return path


def median_ms(work: Callable[[], object], repeats: int = 7) -> float:
    """Return the median wall time of the work, after one run to warm it."""
    return medians_in_turn_ms([work], repeats)[0]


def medians_in_turn_ms(works: Sequence[Callable[[], object]], repeats: int = 15) -> list[float]:
    """Time each in turn, round after round, so that a drift of the machine touches all alike."""
    rounds = [[_once_ms(work) for work in works] for _ in range(1 + repeats)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


def _once_ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)
