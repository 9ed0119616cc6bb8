from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from bachbyte_desktop.score import bar_edits
from bachbyte_desktop.score.meter import Meter, MeterChange
from tests.pieces import QUARTER, heard, piece
from tests.score.strategies import scores


def bar_lengths(score, count=5):
    first = score.bars.at(0).number
    bars = (score.bars.numbered(number) for number in range(first, first + count))
    return [bar.length_ticks / score.ticks_per_quarter for bar in bars]


def with_short_second_bar():
    changes = (MeterChange(0, Meter()), MeterChange(7 * QUARTER, Meter(), QUARTER))
    return replace(piece("C4:12"), meters=changes)


def test_a_metre_holds_up_to_the_next_change():
    score = bar_edits.set_meter(piece(), 12 * QUARTER, Meter(2, 4))
    assert bar_lengths(bar_edits.set_meter(score, 0, Meter(3, 4))) == [3, 3, 3, 3, 2]
    assert bar_edits.remove_meter(score, 12 * QUARTER) == piece()


def test_a_new_metre_keeps_the_pickup_and_goes_on_through_odd_bars():
    assert bar_lengths(bar_edits.set_meter(piece(pickup=1), 0, Meter(3, 4)), 3) == [1, 3, 3]
    assert bar_lengths(bar_edits.set_meter(piece(pickup=3), 0, Meter(2, 4)), 2) == [2, 2]
    assert bar_edits.meter_start(with_short_second_bar(), 9 * QUARTER) == 0
    assert bar_lengths(bar_edits.set_meter(with_short_second_bar(), 0, Meter(6, 8))) == [3] * 5


def test_a_pickup_moves_either_the_bar_lines_or_the_notes():
    score = piece("C4 D4")
    rebarred = bar_edits.set_pickup(score, QUARTER, keeping_beats=False)
    assert rebarred == piece("C4 D4", pickup=1)
    assert bar_edits.set_pickup(score, QUARTER, keeping_beats=True) == piece("r C4 D4", pickup=1)
    assert bar_edits.set_pickup(rebarred, 0, keeping_beats=True) == piece("r:3 C4 D4")


def test_bars_before_a_pickup_fill_it_out():
    score = bar_edits.insert_bars(piece("C4 D4", pickup=1), 0, 1)
    assert score == piece("r:7 C4 D4")


def test_bars_inserted_among_odd_ones_are_full_and_move_no_note_in_its_bar():
    assert bar_lengths(bar_edits.insert_bars(with_short_second_bar(), 7 * QUARTER, 1)) == [
        4,
        3,
        4,
        1,
        4,
    ]


@given(scores(), st.integers(1, 4), st.integers(1, 3))
def test_deleting_inserted_bars_restores_every_start(score, number, count):
    bar = score.bars.numbered(number)
    longer = bar_edits.insert_bars(score, bar.start_tick, count)
    restored = bar_edits.delete_bars(
        longer, bar.start_tick, longer.bars.numbered(number + count).start_tick
    )
    assert restored.meters == score.meters
    assert [[n[::2] for n in t] for t in heard(restored)] == [
        [n[::2] for n in t] for t in heard(score)
    ]
