"""Names and units that the MusicXML reader and writer share."""

from fractions import Fraction

# In quarter notes, longest first.
NOTE_VALUES = {
    name: Fraction(32, 2**halvings)
    for halvings, name in enumerate(
        ["maxima", "long", "breve", "whole", "half", "quarter", "eighth"]
        + ["16th", "32nd", "64th", "128th", "256th", "512th", "1024th"]
    )
}
FORTE_VELOCITY = 90  # dynamics are percentages of this
CONTAINER_PATH = "META-INF/container.xml"

# Our own <miscellaneous-field>s, which bring the same tracks back.
LAYOUT_FIELD = "bachbyte-layout"
EMPTY_TRACK_FIELD = "bachbyte-empty-track-"  # followed by the track's index
