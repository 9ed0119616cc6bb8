from dataclasses import replace

import pytest

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score.key import Key, KeyChange
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.key_finding import key_at
from benchmarks.material import labelled_keys, melodies
from tests.pieces import QUARTER, piece

MINOR_TUNE = "G4 A4 Bb4 G4 D5 Eb5 D5:2 C5 Bb4 A4 F#4 G4:4"


def test_public_tunes_are_heard_in_their_keys(shared):
    tunes, keys = melodies(), labelled_keys()
    assert {name: key_at(tunes[name], 0) for name in keys} == keys
    misheard = [name for name in keys if key_at(replace(tunes[name], keys=()), 0) != keys[name]]
    assert len(misheard) <= 1


@pytest.mark.parametrize("signature", ["Bb major", "C major", "G minor"])
def test_the_notes_outweigh_a_careless_signature_but_not_the_users_choice(signature):
    marked = KeyChange(0, Key.parse(signature))
    assert key_at(piece(MINOR_TUNE, keys=(marked,)), 0) == Key.parse("G minor")
    assert key_at(piece(MINOR_TUNE, keys=(replace(marked, chosen=True),)), 0) == marked.key


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("C5", "C major"),
        ("E4 E4 F4 G4 G4 F4 E4 D4", "C major"),
        ("G4 E4 E4:2 F4 D4 D4:2", "C major"),
        ("D4 F#4 A4 F#4 G4 E4", "D major"),
        ("A4 B4 C5 A4 E5 D5 C5 B4", "A minor"),
        ("C4 Eb4 G4 F4 Eb4 D4", "C minor"),
    ],
)
def test_a_short_phrase_need_not_end_on_its_tonic(line, name):
    assert str(key_at(piece(line), 0)) == name


def test_each_section_has_its_own_key():
    keys = (KeyChange(0, Key(-2)), KeyChange(16 * QUARTER, Key(3)))
    score = piece(MINOR_TUNE + " A4 C#5 E5 D5 C#5 B4 A4:2", keys=keys)
    assert [str(key_at(score, tick)) for tick in (0, 16 * QUARTER)] == ["G minor", "A major"]
    assert key_at(Score(), 0) == Key()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Bb", "B♭ major"),
        ("b minor", "B minor"),
        ("bbm", "B♭ minor"),
        (" F# Min ", "F♯ minor"),
        ("E-flat major", "E♭ major"),
        ("CM", "C major"),
        ("D dorian", "D dorian"),
        ("C♯ minor", "C♯ minor"),
    ],
)
def test_keys_are_read_as_people_type_them(text, name):
    assert str(Key.parse(text)) == name


@pytest.mark.parametrize(("text", "hint"), [("H dur", "not a key"), ("G# major", "A♭ major")])
def test_other_text_is_refused_with_a_hint(text, hint):
    with pytest.raises(BachByteError, match=hint):
        Key.parse(text)
