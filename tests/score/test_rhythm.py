from fractions import Fraction

import numpy as np
from hypothesis import given

from bachbyte_desktop.score import rhythm
from bachbyte_desktop.score.edits import change_notes
from bachbyte_desktop.score.grid import Grid
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.notes import changed
from tests.pieces import QUARTER, heard, piece
from tests.score.strategies import every_id, scores


def test_quantising_never_squashes_a_note_to_nothing():
    score = piece("r:1/16 C4:7/8 r:1/16 D4:1/16")
    quantised = rhythm.quantise(score, every_id(score), Grid(score, Fraction(1, 2)))
    assert heard(quantised) == heard(piece("C4 D4:1/2"))


def test_legato_reaches_the_next_note_even_if_that_is_not_selected():
    score = piece("C4+E4:1/2 r:3/2 D4:1/2 r F4")
    assert heard(rhythm.legato(score, np.array([0, 1]))) == heard(piece("C4+E4:2 D4:1/2 r F4"))


def test_legato_keeps_the_voices_of_one_staff_apart():
    score = piece("C4:1/2 r:1/2 G4:1/2 r:1/2 D4")
    score = change_notes(score, np.array([1]), lambda notes: changed(notes, voice=2))
    assert [length for _, length, _ in heard(rhythm.legato(score, every_id(score)))[0]] == [
        2,
        0.5,
        1,
    ]


def test_a_split_note_keeps_its_syllable_on_the_first_part():
    score = rhythm.split(piece("C4:4", lyrics={0: (Syllable("A"),)}), np.array([0]), QUARTER)
    assert heard(score) == heard(piece("C4 C4:3"))
    assert list(score.lyrics) == [score.tracks[0].notes["id"][0]]


def test_glue_bridges_rests_but_not_other_notes():
    score = piece("C4 r C4 D4 C4")
    assert heard(rhythm.glue(score, every_id(score))) == heard(piece("C4:3 D4 C4"))


@given(scores())
def test_halving_loses_no_tick(score):
    score = change_notes(score, every_id(score), lambda n: rhythm.lengthened(n, 1, 1))
    halved = rhythm.stretch(score, every_id(score), 0, doubled=False)
    assert heard(rhythm.stretch(halved, every_id(score), 0, doubled=True)) == heard(score)


@given(scores())
def test_reversing_twice_restores_the_piece(score):
    ids, span = every_id(score), (0, score.end_tick)
    assert rhythm.reverse(rhythm.reverse(score, ids, span), ids, span) == score
