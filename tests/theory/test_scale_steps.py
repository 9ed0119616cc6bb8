import pytest

from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.marks import set_key
from bachbyte_desktop.theory.scale_steps import by_scale_steps
from tests.pieces import QUARTER, heard, piece
from tests.score.strategies import every_id


@pytest.mark.parametrize(
    ("key", "line", "steps", "moved"),
    [
        ("C", "C4 E4 B4", 1, "D4 F4 C5"),
        ("G minor", "G4 Bb4 F#4", 1, "A4 C5 G4"),
        ("G minor", "G4 Bb4 F#4", -1, "F4 A4 Eb4"),
        ("Gb", "Bb4 Cb5", 1, "Cb5 Db5"),
        ("C#", "A#3 B#3", 1, "B#3 C#4"),
        ("D dorian", "A4", 7, "A5"),
    ],
)
def test_notes_move_along_their_scale(key, line, steps, moved):
    score = set_key(piece(line), 0, Key.parse(key))
    assert heard(by_scale_steps(score, every_id(score), steps)) == heard(piece(moved))


def test_each_note_follows_the_key_that_it_is_in():
    score = set_key(set_key(piece("E4 E4"), 0, Key(0)), QUARTER, Key(1))
    assert heard(by_scale_steps(score, every_id(score), 1)) == heard(piece("F4 F#4"))
