from dataclasses import replace
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from bachbyte_desktop.score.grid import Grid
from bachbyte_desktop.score.meter import Meter, MeterChange
from tests.pieces import piece
from tests.score.strategies import scores


def lines(score, step, count):
    grid, ticks = Grid(score, step), [0]
    for _ in range(count):
        ticks.append(grid.after(ticks[-1]))
    return [tick / score.ticks_per_quarter for tick in ticks]


def test_the_grid_counts_from_each_downbeat():
    assert lines(piece(pickup=1.5), Fraction(1), 3) == [0, 0.5, 1.5, 2.5]
    assert lines(piece(meter="5/8"), Fraction(1), 4) == [0, 1, 2, 2.5, 3.5]


def test_triplets_meet_each_beat_even_where_they_fall_between_ticks():
    assert lines(piece(ticks_per_quarter=256), Fraction(1, 3), 6)[::3] == [0, 1, 2]


@given(scores(), st.integers(0, 40), st.integers(1, 20), st.integers(0, 7))
def test_a_step_longer_than_the_bar_leaves_the_bar_lines(score, beat, change_beat, first_beats):
    quarter = score.ticks_per_quarter
    change = MeterChange(change_beat * quarter, Meter(3, 4), first_beats * quarter)
    score = replace(score, meters=(*score.meters, change))
    bar = score.bars.at(beat * quarter)
    assert Grid(score, Fraction(99)).around(beat * quarter) == (bar.start_tick, bar.end_tick)
