import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bachbyte_desktop.editor.document import Document
from bachbyte_desktop.editor.lyric_sheet import LyricSheet
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats.files import read_file, write_file
from bachbyte_desktop.score.edits import add_notes, change_notes, remove_notes
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.notes import changed, make_notes
from bachbyte_desktop.score.underlay import set_syllable, set_verses, verses_of
from bachbyte_desktop.score.verses import parse_verses, verses_text
from tests.hymns import hymn_tune
from tests.pieces import QUARTER, piece

GLORIA = [Syllable("Glo", hyphen=True), None, Syllable("ri", hyphen=True), Syllable("a!")]


def texts(verses):
    return [[each and each.text for each in verse] for verse in verses]


@pytest.mark.parametrize(
    "text",
    [
        "Glo-_ri-a!",
        "Glo - _ ri - a !",
        "Glo -- _ ri -- a!",
        "\ufeff1. Glo\u00ad_ri\u2011a!\r\n\r\n",
        "\n\nVerse 1\n\nGlo_-\nri-\ta\u00a0!",
        "1 Glo-_ri-a!",
    ],
)
def test_a_verse_reads_the_same_however_it_was_typed(text):
    assert parse_verses(text) == [GLORIA]


def test_verses_refrain_and_signs():
    verses = parse_verses("1. one_ * two\n2. the~un \\-do\n\nRefrain:\nA-men\n\nRefrain\n\nthree")
    assert texts(verses) == [["one", None, None, "two", "A", "men"], ["the‿un", "-do"], ["three"]]
    assert verses[0][0].extended
    assert [verse[0].verse for verse in verses] == [1, 2, 3]


def test_too_much_text_is_refused():
    for text in ("la\n\n" * 21, "la " * 100_000):
        with pytest.raises(BachByteError, match="up to"):
            parse_verses(text)


SYLLABLES = st.tuples(
    st.text("aB1.-_*~\\(,‿é字 ", min_size=1, max_size=4)
    .map(lambda t: " ".join(t.split()))
    .filter(bool),
    st.booleans(),
)


@given(st.lists(st.lists(st.none() | SYLLABLES, max_size=9), max_size=3))
def test_any_words_come_back_from_their_text(drawn):
    verses = [
        [each and Syllable(each[0], number, each[1]) for each in verse]
        for number, verse in enumerate(drawn, 1)
    ]
    tune = piece("C4 " * 9)
    score = set_verses(tune, 0, verses)
    text = verses_text(verses_of(score, 0), [True, False] * 5)
    assert set_verses(tune, 0, parse_verses(text)).lyrics == score.lyrics


def test_a_chord_takes_one_syllable_and_other_tracks_keep_theirs():
    score = set_verses(piece("C4+E4 D4", "A3"), 1, parse_verses("low"))
    score = set_verses(score, 0, parse_verses("high-er"))
    assert {key: sung[0].text for key, sung in score.lyrics.items()} == {
        1: "high",
        2: "er",
        3: "low",
    }
    assert set_syllable(score, 2, 1, None).lyrics.keys() == {1, 3}


@pytest.mark.parametrize("suffix", [".bachbyte", ".musicxml", ".mxl"])
def test_verses_are_saved_and_exported(tmp_path, suffix):
    write_file(hymn_tune(), tmp_path / f"hymn{suffix}")
    assert verses_of(read_file(tmp_path / f"hymn{suffix}").score, 0) == verses_of(hymn_tune(), 0)


def test_the_text_follows_edits_and_keeps_its_own_form_until_it_must_change():
    document = Document(piece("C4 D4 E4 F4"))
    sheet = LyricSheet(document, 0)
    sheet.type("1. Sing a - new\n song")
    second = np.array([1], np.int32)
    document.apply("Up", lambda s: change_notes(s, second, lambda n: changed(n, pitch=72)))
    sheet.follow_score()
    assert sheet.text == "1. Sing a - new\n song"
    document.apply("Delete", lambda score: remove_notes(score, second))
    sheet.follow_score()
    assert sheet.text.split() == ["Sing", "new", "song"]


def test_words_past_the_last_note_wait_for_more_notes():
    document = Document(piece("C4 D4"))
    sheet = LyricSheet(document, 0)
    sheet.type("Sing a new song\n\nPraise")
    assert sheet.report() == [
        "Verse 1: 2 syllables past the last note",
        "Verse 2: 1 note to go",
    ]
    document.undo()
    sheet.follow_score()
    document.redo()
    sheet.follow_score()
    assert sheet.text == "Sing a new song\n\nPraise"
    document.apply(
        "Add", lambda s: add_notes(s, 0, make_notes([2 * QUARTER, 3 * QUARTER], QUARTER, 64))
    )
    sheet.follow_score()
    assert sheet.has_unplaced_words
    sheet.type(sheet.text)
    assert texts(verses_of(document.score, 0))[0] == ["Sing", "a", "new", "song"]
    assert not sheet.has_unplaced_words
