"""Names and units that the MusicXML reader and writer share."""

from fractions import Fraction
from functools import lru_cache

_SHORT_NAMES = ("16th", "32nd", "64th", "128th", "256th", "512th", "1024th")
# In quarter notes, longest first.
NOTE_VALUES = {
    name: Fraction(32, 2**halvings)
    for halvings, name in enumerate(
        ("maxima", "long", "breve", "whole", "half", "quarter", "eighth", *_SHORT_NAMES)
    )
}
_FIGURES = {
    quarters * (2 - Fraction(1, 2**dots)): (name, dots)
    for name, quarters in NOTE_VALUES.items()
    for dots in (0, 1)
    if quarters <= NOTE_VALUES["breve"]
}
FORTE_VELOCITY = 90  # dynamics are percentages of this
VOLUME_PER_PERCENT = 1.27
CONTAINER_PATH = "META-INF/container.xml"

# Our own <miscellaneous-field>s, which bring the same tracks back.
LAYOUT_FIELD = "bachbyte-layout"
EMPTY_TRACK_FIELD = "bachbyte-empty-track-"  # followed by the track's index


@lru_cache(maxsize=1024)
def figure_of(ticks: int, ticks_per_quarter: int) -> tuple[str, int] | None:
    """Return the name and dots of the one note value that lasts this long, if any does."""
    return _FIGURES.get(Fraction(ticks, ticks_per_quarter))
