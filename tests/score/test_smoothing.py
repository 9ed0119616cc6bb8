import numpy as np
import pytest
from hypothesis import given

from bachbyte_desktop.score.edits import change_notes, change_track
from bachbyte_desktop.score.fermatas import fermata_spans
from bachbyte_desktop.score.locks import lock_notes
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.notes import DRUM_CHANNEL, changed
from bachbyte_desktop.score.smoothing import smooth
from tests.pieces import QUARTER, heard, piece
from tests.score.strategies import every_id, scores


def smoothed(score):
    return heard(smooth(score, every_id(score)))


@pytest.mark.parametrize(
    ("line", "joined"),
    [
        ("C4 C4 C4 D4 D4 C4", "C4:3 D4:2 C4"),
        ("C4 r:1/4 C4", "C4 r:1/4 C4"),
        ("C4:15/16 r:1/16 C4", "C4:2"),
        ("C4:1/8 r:1/8 C4:1/8", "C4:1/8 r:1/8 C4:1/8"),
        ("C4+E4 C4+E4", "C4+E4:2"),
    ],
)
def test_repeats_join_and_rests_stay(line, joined):
    assert smoothed(piece(line)) == heard(piece(joined))


def test_voices_are_not_joined_to_each_other():
    score = piece("C4", "r C4")
    assert smoothed(score) == heard(score)


def test_a_short_note_inside_a_long_one_does_not_break_the_line():
    score = piece("C4 C4 r:2 C4")
    score = change_notes(
        score, np.array([0]), lambda notes: changed(notes, length_ticks=4 * QUARTER)
    )
    assert smoothed(score) == heard(piece("C4:5"))


def test_syllables_and_fermatas_are_struck():
    sung = piece("C4 C4 C4 C4", lyrics={2: (Syllable("la"),)})
    assert smoothed(sung) == heard(piece("C4:2 C4:2"))
    held = piece("C4 C4 C4 C4 C4", fermatas=(2 * QUARTER,))
    assert smoothed(held) == heard(piece("C4:2 C4 C4:2"))


def test_locked_notes_and_drums_are_left_alone():
    score = piece("C4 C4 C4", "E3 E3", "C2 C2")
    score = change_track(lock_notes(score, np.array([1]), True), 1, locked=True)
    score = change_notes(
        score, np.array([5, 6]), lambda notes: changed(notes, channel=DRUM_CHANNEL)
    )
    assert smoothed(score) == heard(score)


def test_a_fermata_lasts_as_long_as_its_top_note_or_a_beat():
    score = piece("C5:2 D5", "C4:3", fermatas=(0, 8 * QUARTER))
    assert fermata_spans(score) == [(0, 2 * QUARTER), (8 * QUARTER, 9 * QUARTER)]


@given(scores())
def test_smoothing_silences_nothing_and_is_done_in_one_go(score):
    once = smooth(score, every_id(score))
    assert smooth(once, every_id(once)) == once
    for before, after in zip(heard(score), heard(once), strict=True):
        for start, length, pitch in before:
            assert any(p == pitch and s <= start and s + n >= start + length for s, n, p in after)
