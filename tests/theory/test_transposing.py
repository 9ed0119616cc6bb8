import numpy as np
import pytest

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score.edits import change_notes
from bachbyte_desktop.score.key import Key, KeyChange
from bachbyte_desktop.score.locks import lock_notes
from bachbyte_desktop.score.notes import DRUM_CHANNEL, UNSPELLED, changed
from bachbyte_desktop.theory.spelling import note_name
from bachbyte_desktop.theory.transposing import (
    INTERVALS,
    Interval,
    invert,
    shift_pitch,
    transpose,
    transpose_piece,
)
from tests.pieces import QUARTER, heard, piece
from tests.score.strategies import every_id


def spelled(line, alters, **fields):
    score = piece(line, **fields)
    return change_notes(score, every_id(score), lambda notes: changed(notes, alter=alters))


def names(score):
    return [note_name(p, Key(), a) for p, a in score.all_notes()[["pitch", "alter"]].tolist()]


def test_an_interval_carries_the_spelling():
    score = spelled("F#4 Gb4 B4 E#4", [1, -1, 0, 1])
    moved = transpose(score, every_id(score), INTERVALS["Major third"])
    assert names(moved) == ["A♯4", "B♭4", "D♯5", "G𝄪4"]
    assert transpose(moved, every_id(score), -INTERVALS["Major third"]) == score


def test_a_semitone_clears_the_spelling_and_an_octave_keeps_it():
    score = spelled("Gb4", -1)
    assert shift_pitch(score, every_id(score), 1).all_notes()["alter"] == UNSPELLED
    assert names(shift_pitch(score, every_id(score), 12)) == ["G♭5"]


def test_a_whole_piece_takes_its_keys_and_locked_notes_along():
    keys = (KeyChange(0, Key.parse("G minor"), True), KeyChange(QUARTER, Key.parse("B major")))
    score = lock_notes(piece("G4 B4", keys=keys), np.array([0]), True)
    moved = transpose_piece(score, Interval.between(keys[0].key, Key.parse("B minor")))
    assert heard(moved) == heard(piece("B4 Eb5"))
    assert [(str(c.key), c.chosen) for c in moved.keys] == [("B minor", True), ("E♭ major", False)]


def test_notes_are_respelled_with_a_key_that_would_have_too_many_sharps():
    score = spelled("B4 D#5", [0, 1], keys=(KeyChange(0, Key(5)),))
    moved = transpose_piece(score, INTERVALS["Major third"])
    assert (str(moved.keys[0].key), names(moved)) == ("E♭ major", ["E♭5", "G5"])


@pytest.mark.parametrize(("way", "semitones"), [(0, -5), (1, 7), (-1, -5)])
def test_the_way_to_a_key_can_be_chosen(way, semitones):
    assert Interval.between(Key(0), Key(1), way) == Interval(semitones, 1)


def test_drums_move_only_on_their_own():
    score = piece("C4 E4", "C2")
    score = change_notes(score, np.array([2]), lambda notes: changed(notes, channel=DRUM_CHANNEL))
    assert heard(transpose_piece(score, INTERVALS["Octave"])) == heard(piece("C5 E5", "C2"))
    assert heard(invert(score, every_id(score))) == heard(piece("E4 C4", "C2"))
    assert heard(shift_pitch(score, every_id(score), 2)) == heard(piece("D4 F#4", "C2"))
    assert heard(shift_pitch(score, np.array([2]), 2)) == heard(piece("C4 E4", "D2"))


def test_notes_are_not_pushed_off_the_keyboard():
    with pytest.raises(BachByteError, match="keyboard"):
        transpose_piece(piece("C4+C9"), INTERVALS["Octave"])
