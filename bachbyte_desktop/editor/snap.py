"""The note values that drawing, dragging and nudging can keep to."""

from dataclasses import dataclass
from fractions import Fraction

from bachbyte_desktop.score.grid import Grid
from bachbyte_desktop.score.meter import LARGEST_NUMERATOR
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.timeline import finer

_UNSNAPPED_NUDGES_PER_QUARTER = 32


@dataclass(frozen=True)
class Snap:
    name: str
    quarters: Fraction

    @property
    def is_triplet(self) -> bool:
        return self.quarters.denominator % 3 == 0

    def refined(self, score: Score) -> Score:
        """Return the score at a resolution that holds every line of the grid."""
        return finer(score, self.quarters.denominator)

    def grid(self, score: Score) -> Grid:
        return Grid(score, self.quarters)

    def step_ticks(self, score: Score, tick: int) -> int:
        """Return how far one nudge goes, which is never more than the bar at the tick."""
        quarters = self.quarters or Fraction(1, _UNSNAPPED_NUDGES_PER_QUARTER)
        bar_ticks = score.bars.at(tick).meter.bar_ticks(score.ticks_per_quarter)
        return max(1, min(round(quarters * score.ticks_per_quarter), bar_ticks))


def beat_start(score: Score, tick: int) -> int:
    """Return where the beat that holds a tick begins."""
    bar = score.bars.at(tick)
    return max(tick - (tick - bar.downbeat_tick) % bar.beat_ticks, bar.start_tick)


OFF = Snap("Off", Fraction(0))
EIGHTH = Snap("1/8", Fraction(1, 2))
SNAPS = (
    Snap("Bar", Fraction(4 * LARGEST_NUMERATOR)),
    Snap("1/2", Fraction(2)),
    Snap("1/4", Fraction(1)),
    EIGHTH,
    Snap("1/16", Fraction(1, 4)),
    Snap("1/32", Fraction(1, 8)),
    Snap("1/4 triplet", Fraction(2, 3)),
    Snap("1/8 triplet", Fraction(1, 3)),
    Snap("1/16 triplet", Fraction(1, 6)),
    OFF,
)
