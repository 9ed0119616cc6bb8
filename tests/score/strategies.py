"""Random small scores, for properties that must hold of any."""

from hypothesis import strategies as st

from bachbyte_desktop.score.edits import add_notes
from bachbyte_desktop.score.meter import Meter, MeterChange
from bachbyte_desktop.score.notes import make_notes
from bachbyte_desktop.score.piece import Score


def every_id(score):
    return score.all_notes()["id"]


@st.composite
def scores(draw):
    quarter = draw(st.sampled_from([4, 96, 256, 480]))
    meter = Meter.parse(draw(st.sampled_from(["4/4", "3/4", "6/8", "7/8"])))
    opening = MeterChange(0, meter, draw(st.sampled_from([0, quarter, 3 * quarter // 2])))
    score = Score(ticks_per_quarter=quarter, meters=(opening,))
    note = st.tuples(st.integers(0, 12 * quarter), st.integers(0, 3 * quarter), st.integers(58, 66))
    for index in range(3):
        if rows := draw(st.lists(note, max_size=8)):
            score = add_notes(score, index, make_notes(*zip(*rows, strict=True)))
    return score
