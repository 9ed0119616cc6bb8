import pytest

from bachbyte_desktop.score.key import MODES, Key
from bachbyte_desktop.score.notes import changed
from bachbyte_desktop.theory.spelling import alter_of, letter_of, note_name, spell
from tests.pieces import piece, pitch_of


def names(notes, key):
    signs = {-1: "b", 0: "", 1: "#", 2: "##"}
    return [letter_of(each) + signs[alter_of(each)] for each in spell(notes, key).tolist()]


@pytest.mark.parametrize(
    ("key", "line"),
    [
        ("A minor", "E4 F#4 G#4 A4 G4 F#4 F4 E4 D#4 E4 Bb4 A4 C#5 D5"),
        ("C major", "C4 C#4 D4 D#4 E4 F4 F#4 G4 G#4 A4 A#4 B4 C5"),
        ("C major", "C5 B4 Bb4 A4 Ab4 G4 F#4 F4 E4 Eb4 D4 Db4 C4"),
        ("G minor", "G4 F#4 G4 Eb4 E4 C#4 D4 B4 C5 Ab4 G4"),
        ("G# minor", "G#4 F##4 G#4 B#4 C#5"),
        ("Gb major", "Gb4 Cb5 Bb4 C5 Db5"),
        ("D dorian", "D4 C#4 D4 B4 C5 Bb4 A4"),
    ],
)
def test_spelling_follows_key_and_line(key, line):
    assert names(piece(line).tracks[0].notes, Key.parse(key)) == [n[:-1] for n in line.split()]


def test_a_written_accidental_is_kept_only_while_it_fits_the_pitch():
    notes = changed(piece("Gb4 F4 G4").tracks[0].notes, alter=[-1, 1, -1])
    assert names(notes, Key()) == ["Gb", "E#", "G"]


def test_the_octave_goes_with_the_letter():
    assert note_name(pitch_of("C4"), Key.parse("C# minor")) == "B♯3"
    assert note_name(pitch_of("B3"), Key(), alter=-1) == "C♭4"
    assert note_name(pitch_of("F#4"), Key.parse("A minor"), with_octave=False) == "F♯"


@pytest.mark.parametrize("mode", MODES)
def test_every_key_names_its_own_scale_and_every_other_pitch(mode):
    for key in (Key(sharps, mode) for sharps in range(-7, 8)):
        assert note_name(60 + key.tonic, key, with_octave=False) == str(key).split()[0]
        assert len({note_name(pitch, key)[0] for pitch in key.scale}) == 7
        assert len({note_name(pitch, key) for pitch in range(60, 72)}) == 12
