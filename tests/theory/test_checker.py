from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bachbyte_desktop.formats.chorales import corpus_folder
from bachbyte_desktop.formats.files import read_file
from bachbyte_desktop.score.edits import add_notes, change_notes, change_track, remove_notes
from bachbyte_desktop.score.notes import changed, join, make_notes
from bachbyte_desktop.score.track import Track
from bachbyte_desktop.theory.analysis import Analysis, check
from bachbyte_desktop.theory.choir import choir_of, voices_named
from bachbyte_desktop.theory.faults import Rule
from bachbyte_desktop.theory.respelling import respell
from bachbyte_desktop.theory.transposing import Interval, transpose_piece
from tests.hymns import CLEAN_MAJOR, CLEAN_MINOR, chords, in_key
from tests.pieces import QUARTER, piece

PLANTED = [
    (Rule.FIFTHS, "Soprano Bass", "C", "G4/E4/C4/C3 A4/F4/A3/D3"),
    (Rule.FIFTHS, "Tenor Bass", "C", "G4/E4/G3/C3 F4/D4/A3/D3"),
    (Rule.FIFTHS, "Alto Tenor", "C", "C5/G4/C4/E3 C5/A4/D4/F3"),
    (Rule.FIFTHS, "Tenor Bass", "C", "B4/G4/D4/G2 C5/E4/G3/C3"),  # by contrary motion
    (Rule.OCTAVES, "Soprano Tenor", "C", "G4/C4/G3/E3 A4/C4/A3/F3"),
    (Rule.OCTAVES, "Alto Bass", "C", "A4/F4/C4/F3 G4/G4/B3/G3"),
    (Rule.OCTAVES, "Alto Tenor", "C", "G4/C4/C4/E3 F4/D4/D4/D3"),  # unisons
    (Rule.DIRECT, "Soprano Bass", "C", "E4/C4/G3/C3 G4/D4/B3/G3"),
    (Rule.DIRECT, "Soprano Bass", "C", "A4/F4/C4/F3 D5/D4/B3/G3"),
    (Rule.CROSSING, "Alto Tenor", "C", "G4/E4/C4/C3 G4/C4/E4/C3"),
    (Rule.CROSSING, "Tenor Bass", "C", "G4/E4/C4/C3 G4/C4/E3/G3"),
    (Rule.SPACING, "Soprano Alto", "C", "C5/E4/G3/C3 E5/C4/G3/C3"),
    (Rule.SPACING, "Alto Tenor", "C", "C5/E4/G3/C3 C5/G4/E3/C3"),
    (Rule.RANGE, "Soprano", "C", "G5/C5/E4/C3 C6/C5/E4/C3"),
    (Rule.RANGE, "Bass", "C", "D4/B3/G3/G2 D4/D4/G3/G1"),
    (Rule.LEADING_NOTE, "Soprano Tenor", "C", "A4/F4/C4/F3 B4/D4/B3/G3"),
    (Rule.LEADING_NOTE, "Soprano Tenor", "Am", "A4/E4/C4/A2 G#4/E4/G#3/E3"),
    (Rule.LEADING_NOTE, "Alto Bass", "C", "C5/G4/E4/E3 A4/F#4/D4/F#3 B4/G4/D4/D3"),  # of V
    (Rule.AUGMENTED, "Alto", "Am", "B4/F4/D4/D3 B4/G#4/B3/E3"),
    (Rule.AUGMENTED, "Bass", "C", "A4/F4/C4/F2 G4/D4/G3/B2"),
]
ACCEPTED = {
    "repeated chord": "G4/E4/C4/C3 G4/E4/C4/C3",
    "fifth repeated an octave away": "G4/E4/C4/C3 G5/C5/E4/C2",
    "perfect to diminished fifth": "G4/E4/C4/C3 F4/D4/B3/D3",
    "across a rest": "G4/E4/C4/C3 r/r/r/r A4/F4/A3/D3",
    "choir in unison": "C5/C4/C4/C3 D5/D4/D4/D3 E5/E4/E4/E3",
    "direct octave by step": "B4/D4/G3/G2 C5/E4/G3/C3",
    "direct fifth within one chord": "E4/C4/G3/G2 G4/E4/G3/C3",
    "contrary octaves at the close": "G4/D4/B3/G3 C5/E4/C4/C3",
    "diminished fifth in the bass": "A4/F4/C4/F3 G4/D4/G3/B2",
    "doubled fifth of iii": "B4/E4/B3/G3",
    "third of a passing tonic": "A4/F#4/D4/D3 B4/G4/B3/G2",
    "doubled third of a borrowed last chord": "B4/E4/G#3/E3 C#5/E4/C#4/A2",
    "minor subdominant": "A4/F4/C4/F3 F4/F4/C4/F3 Ab4/F4/C4/F3",
}


def found(score):
    return [(fault.rule, " ".join(fault.voices), fault.tick / QUARTER) for fault in check(score)]


@pytest.mark.parametrize(("rule", "voices", "key", "text"), PLANTED)
def test_a_planted_fault_is_found_and_nothing_else(rule, voices, key, text):
    assert found(chords(text, key)) == [(rule, voices, 1)]


@pytest.mark.parametrize(("rule", "voices", "key", "text"), PLANTED)
def test_it_is_found_across_any_bar_line(rule, voices, key, text):
    late = chords(f"r/r/r/r:11 {text}", key)  # the second chord opens bar 4, and a new block
    assert found(late) == [(rule, voices, 12)]


@pytest.mark.parametrize("text", ACCEPTED.values(), ids=ACCEPTED)
def test_what_a_teacher_accepts_is_not_marked(text):
    assert found(chords(text)) == []


@pytest.mark.parametrize("fifths", range(-5, 6))
def test_textbook_progressions_are_clean_in_every_key(fifths):
    for score in (chords(CLEAN_MAJOR), chords(CLEAN_MINOR, "Am")):
        moved = transpose_piece(score, Interval((fifths * 7 + 3) % 12 - 3, fifths))
        assert [fault for fault in check(moved) if fault.rule is not Rule.RANGE] == []
        assert found(score) == []


def test_a_new_phrase_starts_afresh_after_a_fermata():
    assert found(chords("G4/E4/C4/C3 A4/F4/A3/D3", fermatas=(0,))) == []


def test_a_fault_names_its_notes_and_explains_itself():
    score = chords("G4/E4/C4/C3 A4/F4/A3/D3")
    (fault,) = check(score)
    assert fault.ids == [0, 1, 6, 7]
    assert fault.ids_to_fix == [6, 7]
    assert fault.place_in(score) == "Bar 1, beat 2"
    assert "Soprano and Bass move in parallel fifths, C3–G4 to D3–A4" in fault.explanation


def test_a_raga_on_the_sitar_is_held_to_no_range():
    sung = piece("B3 D4 E4 F#4", keys=in_key("C lydian"))
    assert found(sung) == [(Rule.RANGE, "Soprano", 0)]
    assert found(change_track(sung, 0, program=104)) == []


def test_a_sitar_among_singers_is_held_to_no_range():
    sung = piece("C4 D4 E4 D4 C4 B3", "G3:6", "E3:6", "C3:6")
    assert found(sung) == [(Rule.RANGE, "Soprano", 5)]
    assert found(change_track(sung, 0, program=104)) == []


def test_respelling_can_make_a_leap_plain():
    score = piece("A4 F4 G#4 A4", keys=in_key("Am"))
    assert found(score) == [(Rule.AUGMENTED, "Soprano", 2)]
    assert found(respell(score, np.array([2], np.int32))) == []


def test_voices_are_found_under_other_names_on_two_staves_and_in_loose_timing():
    score = chords("G4/E4/C4/C3 A4/F4/A3/D3 G4/D4/B3/G2")
    lines = [track.notes for track in score.tracks]
    played = [
        changed(n, start_tick=n["start_tick"] + 7 * i, length_ticks=440)
        for i, n in enumerate(lines)
    ]
    for tracks in (
        [Track(f"Track {i}", notes) for i, notes in enumerate(reversed(lines))],
        [Track("Melody", lines[0]), *score.tracks[1:]],
        [Track("Treble", join(lines[:2])), Track("Bass", join(lines[2:]))],
        [Track("S/A", join(lines[:2])), Track("T/B", join(lines[2:]))],
        [Track("Organ", join(lines))],
        [*score.tracks, Track("Organ", join(lines))],
        [Track("", notes) for notes in played],
    ):
        assert found(replace(score, tracks=tuple(tracks))) == [(Rule.FIFTHS, "Soprano Bass", 1)]


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Soprano 2", (0,)),
        ("T.", (2,)),
        ("Alti", (1,)),
        ("Tenor and Bass", (2, 3)),
        ("Alto Sax", ()),
        ("", ()),
    ],
)
def test_track_names(name, parts):
    assert voices_named(name) == parts


@pytest.mark.parametrize(
    "name",
    [
        "midi/cc0-midis/movin-on.mid",
        "midi/freedoom/d_e1m2.mid",
        "midi/mutopia/0-song-entertainer.mid",
        "midi/vienna4x22/Mozart_K331_1st-mov_p05.mid",
    ],
)
def test_bands_and_pianos_are_left_alone(shared, name):
    score = read_file(shared / "files" / name).score
    assert choir_of(score) == ()
    assert check(score) == []


@pytest.fixture(scope="module")
def chorale():
    return read_file(corpus_folder() / "bwv244.54.mxl").score


def settled(analysis):
    while analysis.name_more(0, analysis.score.end_tick):
        pass
    while not analysis.is_complete:
        analysis.check_more()
    return analysis.faults(), list(analysis.chords(0, analysis.score.end_tick))


@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 250), st.integers(-9, 9)), max_size=4))
def test_following_edits_gives_what_starting_afresh_does(chorale, edits):
    score, analysis = chorale, Analysis(chorale)
    for kind, place, by in edits:
        settled(analysis)
        ids = np.array([place], np.int32)
        score = [
            change_notes(score, ids, lambda n, by=by: changed(n, pitch=n["pitch"] + by)),
            change_notes(score, ids, lambda n, by=by: changed(n, length_ticks=QUARTER * (10 + by))),
            remove_notes(score, ids),
            add_notes(score, place % 4, make_notes(place * QUARTER // 2, QUARTER, 60 + by)),
        ][kind]
        analysis.follow(score)
    assert settled(analysis) == settled(Analysis(score))


def test_an_edit_to_a_long_piece_checks_only_its_own_bars():
    score = chords(CLEAN_MAJOR * 60)
    analysis = Analysis(score)
    settled(analysis)
    analysis.follow(change_notes(score, np.array([201], np.int32), lambda n: changed(n, pitch=84)))
    analysis.check_more()
    if not analysis.is_complete:
        analysis.check_more()
    assert analysis.is_complete
    assert Rule.RANGE in [fault.rule for fault in analysis.faults()]


def test_parallels_agree_with_music21():
    from benchmarks.checks import AGREED, UNEXPLAINED, compare_parallels

    counts = compare_parallels(corpus_folder() / "bwv33.6.mxl")
    assert counts[AGREED] > 0
    assert counts[UNEXPLAINED] == 0
