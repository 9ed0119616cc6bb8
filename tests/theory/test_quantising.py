from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bachbyte_desktop.score.edits import add_notes, change_track
from bachbyte_desktop.score.meter import Meter, MeterChange
from bachbyte_desktop.score.notes import changed, make_notes
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.quantising import tidy_timing
from tests.pieces import QUARTER, heard, piece

TUNES = [
    ("C4 D4 E4 F4 G4:2 G4:2 A4:3 B4 C5:4", "4/4", 0),
    ("C4 D4:3/2 E4:1/2 F4:1/2 G4:1/2 A4:3/4 B4:1/4 C5 r D5 C5:3", "3/4", 1),
    ("C4:1/3 D4:1/3 E4:1/3 F4 G4:1/4 A4:1/4 B4:1/4 C5:1/4 D5 C5:2", "4/4", 0),
    ("C4:1/2 D4 E4:1/2 F4:1/2 G4:1/2 A4:1/2 B4:3/2 C5:3/2", "6/8", 0.5),
    ("C4+E4+G4 D4+F4+A4:1/2 E4+G4+B4:1/2 C4+E4+G4:2", "4/4", 0),
]


def played(score, share, jitter_ticks=0, seed=0):
    notes = score.tracks[0].notes
    jitter = np.random.default_rng(seed).integers(-jitter_ticks, jitter_ticks + 1, len(notes))
    starts = np.maximum(notes["start_tick"] + jitter, 0)
    lengths = np.rint(notes["length_ticks"] * share)
    return change_track(score, 0, notes=changed(notes, start_tick=starts, length_ticks=lengths))


@pytest.mark.parametrize(("line", "meter", "pickup"), TUNES)
@pytest.mark.parametrize("share", [0.8, 0.85, 0.9, 0.95, 0.998, 1.04])
def test_a_played_tune_is_written_as_it_was_meant(line, meter, pickup, share):
    meant = piece(line, meter=meter, pickup=pickup)
    for seed in range(5):
        tidy = tidy_timing(played(meant, share, jitter_ticks=6 * seed, seed=seed))
        assert heard(tidy) == heard(meant)
        assert tidy.tracks[0].notes["id"].tolist() == meant.tracks[0].notes["id"].tolist()


@pytest.mark.parametrize(
    "line",
    [
        "C4:3/4 r:1/4 D4:3/4 r:1/4 E4:5 r F4",
        "C4:1/3 D4:1/3 r:1 E4:1/3",
        "C4:1/5 D4:1/5 E4:1/5 F4:1/5 G4:1/5 A4:4/5 B4:4/5 C5:4/5 D5:4/5 E5:4/5",
        "C4:7/8 D4:1/8 E4:1/6 F4:1/6 G4:2/3 A4:1/16 B4:15/16",
        "C4:1/8 r:7/8 D4 E4 F4:2/3 G4:2/3 A4:2/3",
    ],
)
def test_written_rhythms_are_left_alone(line):
    assert heard(tidy_timing(piece(line))) == heard(piece(line))


def test_an_exact_score_is_not_copied():
    score = piece("C4 D4:1/2 E4:1/2 F4:1/3 G4:2/3")
    assert tidy_timing(score) is score


def test_a_fermata_moves_with_its_note():
    score = add_notes(Score(fermatas=(470,)), 0, make_notes([5, 470], 440, [60, 62]))
    assert tidy_timing(score).fermatas == (QUARTER,)


def test_a_metre_change_between_beats_is_moved_to_one():
    meters = (MeterChange(0, Meter()), MeterChange(4 * QUARTER - 7, Meter(3, 4)))
    tidy = tidy_timing(replace(piece("C4:4 D4:3"), meters=meters))
    assert [change.tick for change in tidy.meters] == [0, 4 * QUARTER]


def test_a_drum_stroke_lasts_until_the_next():
    score = add_notes(Score(), 0, make_notes([0, 240, 960], 10, 38, channel=9))
    assert [length for _, length, _ in heard(tidy_timing(score))[0]] == [Fraction(1, 2)] * 2 + [1]


@given(
    st.lists(st.tuples(st.integers(0, 4000), st.integers(0, 1500), st.integers(60, 64)), min_size=1)
)
def test_no_note_is_lost_or_moved_far(rows):
    score = add_notes(Score(), 0, make_notes(*zip(*rows, strict=True)))
    before, after = (np.sort(each.all_notes(), order="id") for each in (score, tidy_timing(score)))
    assert after[["id", "pitch"]].tolist() == before[["id", "pitch"]].tolist()
    assert (after["length_ticks"] >= QUARTER // 16).all()
    assert (abs(after["start_tick"] - before["start_tick"]) <= QUARTER // 3).all()
