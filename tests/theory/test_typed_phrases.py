from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.theory.sargam import middle_sa, swara_name
from bachbyte_desktop.theory.typed.reading import KOMAL_NOTICE, MOST_CHARACTERS, read_typed


def pitches(text):
    return [phrase.pitches for phrase in read_typed(text).phrases]


@pytest.mark.parametrize(
    "text",
    [
        ".N R G M# D N S'\nS' N D P",
        ".n r g m# d n s'\r\ns' n d p\r\n",
        ".NRGM#DNS'\rS'NDP",
        "\ufeff  .N\tR   G M♯ D N S’  \n\n\n S′\u00a0N D P",
        ".Ni Re Ga tivra Ma Dha Ni Sa', SA' NI DHA PA",
        "Ṇ R G M̍ D N Ṡ; Ṡ N D P",
        "'N R G M+ | D N S' ||\nS' N D P // down again",
        "# Yaman\nRaga: yaman\n1. .N, R, G, M, D, N, S'\n2. S', N, D, P",
        "thaat = KALYAN\n.n r g m d n s'\ns' n d p",
        "ऩि रे ग म# ध नि सा'\nसा' नि ध प".replace("ऩि", ".नि"),
        "B3 D4 E4 F#4 A4 B4 C5\nC5 B4 A4 G4",
        "b3 d e f# a b c\nc5 b a g",
        "B3D4E4F♯4A4B4C5, C5B4A4G4",
        "B3, D, E, F sharp, A, B, C\nC5 B A G",
    ],
)
def test_common_spellings_agree(text):
    assert pitches(text) == [[59, 62, 64, 66, 69, 71, 72], [72, 71, 69, 67]]


@pytest.mark.parametrize(
    "text",
    [
        "S r g m P d n S'",
        "S _R _G M P _D _N S'",
        "S Rb G♭ M P D(k) N_ S'",
        "s rb gb m p db nb s'",
        "S R̲ G̲ M P Ḏ Ṉ S'",
        "Sa komal Re Komal Ga Ma Pa KOMAL DHA komal Ni Sa'",
        "thaat: bhairavi\nS R G M P D N S'",
        "C4 Db Eb F G Ab Bb C",
        "C4 DB EB F G AB BB C",
        "c4 d-flat e♭ f g ab bb c",
    ],
)
def test_komal_and_flats(text):
    assert pitches(text) == [[60, 61, 63, 65, 67, 68, 70, 72]]


def test_case_counts_only_where_it_is_clearly_meant():
    assert read_typed("S r G M P").notices == (KOMAL_NOTICE,)
    assert pitches("S r G M P") == [[60, 61, 64, 66, 67]]
    assert pitches("S r g m p") == pitches("S R G M P") == [[60, 62, 64, 65, 67]]
    assert pitches("small letters: komal\nS r g") == [[60, 61, 63]]
    assert pitches("Small letters: plain\nS r G") == [[60, 62, 64]]


def test_lengths_and_upbeats():
    (phrase,) = read_typed("metre: 3/4\nS | R - [G M] | P:3/2 D:0.5 [N - S'] | [S R G]:2").phrases
    half, third = Fraction(1, 2), Fraction(1, 3)
    assert phrase.quarters == [1, 2, half, half, 1.5, half, 2 * third, third, *[2 * third] * 3]
    assert phrase.first_bar_quarters == 1


def test_dashes_hold_notes_wherever_they_cannot_be_only_parting_them():
    typed = read_typed("never: N-P\navoid: S-R-G\nS-R-G-\nS - R\nS - R - G:2 M")
    assert [each.quarters for each in typed.phrases] == [[2, 2, 2], [2, 1], [2, 2, 2, 1]]
    assert typed.avoid == [[60, 62, 64]]


def test_headings():
    typed = read_typed("key: G minor\nnever: F# D\navoid: C D E, G A Bb\nrest on: G, D\nG A Bb")
    assert typed.key == Key.parse("Gm")
    assert (typed.never, typed.rest_on) == ([[66, 62]], [67, 62])
    assert typed.avoid == [[60, 62, 64], [67, 69, 70]]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("S R G\n\nS R X G", 'Line 3: "X" is not a swara'),
        ("C E G\r\nC H4 G", 'Line 2: "H4" is not a note name'),
        ("S R G\nN. R G", 'Line 2: "N." could mean either octave'),
        ("S R G\nS Pb", 'Line 2: "Pb" cannot be komal'),
        ("S R# G", 'Line 1: "R#" cannot be tivra'),
        ("N R G\nNrg", 'Line 2: "r" is a small letter among capitals'),
        ("S r G p", 'Line 1: "p" is a small letter among capitals'),
        ("CDEB", 'Line 1: "EB" could be one flat note or two'),
        ("G D G", 'Line 1: "G D G" could be sargam or note names'),
        ("C-D-E-F", 'Line 1: "-" could hold each note or only part them'),
        ("S R\nS R, N - R - G", 'Line 2: "-" could hold each note'),
        ("S [R G", 'Line 1: "[" opens a bracket'),
        ("S R] G", 'Line 1: "]" closes a bracket'),
        ("S R:1/0", 'Line 1: "R:1/0" needs a length'),
        ("C4 C44", 'Line 1: "C44" is not a note name'),
        ("S S''''''", "lies outside the keyboard"),
        ("raga: Marva Kalyan\nS R", 'Line 1: "Marva Kalyan" is not one of'),
        ("S R\nmetre: 3/4\nmetre: 4/4", 'Line 3: "4/4" contradicts'),
        ("S R\nnever: N", 'Line 2: "N" should be two notes'),
        ("S" * (MOST_CHARACTERS + 1), "at most 300,000 characters"),
    ],
    ids=lambda text: text[:24],
)
def test_faults_name_the_line_and_symbol(text, fault):
    with pytest.raises(BachByteError) as raised:
        read_typed(text)
    assert fault in str(raised.value)


@given(
    st.lists(st.lists(st.integers(36, 95), min_size=2, max_size=9), min_size=1, max_size=5),
    st.sampled_from(["\n", "\r\n", "\r", " ,", ";\n"]),
    st.sampled_from([" ", "\t", "  "]),
)
def test_what_the_keyboard_shows_can_be_typed(phrases, between_phrases, between_notes):
    text = between_phrases.join(between_notes.join(map(swara_name, each)) for each in phrases)
    assert pitches(f"notation: sargam\nsmall letters: komal\n{text}") == phrases


@given(st.text("SRGMPDNsrgmCEb#.',:-[]|/ \n0149", max_size=30))
def test_any_text_is_read_or_refused_in_words(text):
    try:
        phrases = read_typed(text).phrases
    except BachByteError as refusal:
        assert str(refusal).startswith("Line ")
    else:
        assert all(len(each.pitches) == len(each.quarters) > 0 for each in phrases)


def test_swaras_follow_sa():
    assert [swara_name(pitch, middle_sa(2)) for pitch in (61, 62, 68, 74)] == [".N", "S", "M", "S'"]
