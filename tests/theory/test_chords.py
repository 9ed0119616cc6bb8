import numpy as np
import pytest

from bachbyte_desktop.score.key import Key
from bachbyte_desktop.theory.chords import chords_in
from bachbyte_desktop.theory.respelling import respell
from bachbyte_desktop.theory.spelling import note_name
from tests.hymns import CLEAN_MAJOR, CLEAN_MINOR, chords, in_key
from tests.pieces import piece


def named(score):
    bars = list(score.bars.between(0, score.end_tick))
    return chords_in(score.all_notes(), bars, score.signature_at(0))


def test_textbook_progressions():
    major, minor = named(chords(CLEAN_MAJOR)), named(chords(CLEAN_MINOR, "Am"))
    assert " ".join(each.numeral for each in major) == "I IV V I vi ii⁶ V⁷ I"
    assert " ".join(each.numeral for each in minor) == "i iv V VI ii°⁶ i⁶₄ V i"
    assert " ".join(each.name for each in minor) == "Am Dm E F Bdim/D Am/E E Am"


@pytest.mark.parametrize(
    ("key", "notes", "numeral", "name"),
    [
        ("C", "F#3+A3+C4+D4", "V⁶₅/V", "D7/F♯"),
        ("C", "E3+G#3+B3", "V/vi", "E"),
        ("C", "Bb2+C4+E4+G4", "V⁴₂/IV", "C7/B♭"),
        ("C", "F#3+A3+C4", "vii°/V", "F♯dim"),
        ("C", "F3+Ab3+C4", "iv", "Fm"),
        ("C", "Ab2+C4+Eb4", "♭VI", "A♭"),
        ("C", "F3+A3+C4+D4", "ii⁶₅", "Dm7/F"),
        ("C", "C3+E4+G4+B4", "IM⁷", "Cmaj7"),
        ("C", "G3+C4+D4", "Vsus", "Gsus4"),
        ("Cm", "D3+F3+Ab3+B3", "vii°⁶₅", "Bdim7/D"),
        ("Cm", "F3+Ab3+C4+D4", "iiø⁶₅", "Dm7♭5/F"),
        ("Cm", "F3+Ab3+Db4", "♭II⁶", "D♭/F"),
        ("Cm", "C3+E3+G3", "I", "C"),
        ("Cm", "Bb2+D3+F3", "VII", "B♭"),
        ("F#", "C#3+F3+G#3+B3", "V⁷", "C♯7"),
        ("Eb", "Ab2+C4", "IV", "A♭"),
    ],
)
def test_single_chords(key, notes, numeral, name):
    (chord,) = named(piece(notes, keys=in_key(key)))
    assert (chord.numeral, chord.name) == (numeral, name)


def test_passing_notes_a_pickup_and_a_lone_tune():
    score = piece("E4:1/2 F4:1/2 G4:2", "C4 B3:2", "G3 D3:2", "C3 G2:2", pickup=1)
    assert [(each.tick, each.name) for each in named(score)] == [(0, "C"), (480, "G")]
    assert named(piece("C4:1/2 E4:1/2 G4:1/2 E4:1/2")) == []


def test_respelling_goes_round_and_keeps_the_sound():
    score, names = piece("F#4 C4", keys=in_key("G")), []
    for _ in range(3):
        score = respell(score, np.array([0], np.int32))
        pitch, alter = score.tracks[0].notes[["pitch", "alter"]][0].tolist()
        names.append(note_name(pitch, Key(1), alter))
    assert names == ["G♭4", "E𝄪4", "F♯4"]
    assert score.tracks[0].notes["pitch"].tolist() == [66, 60]
