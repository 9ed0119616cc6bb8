from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from lxml import etree

from bachbyte_desktop.formats.musicxml.reader import read
from bachbyte_desktop.formats.musicxml.vocabulary import NOTE_VALUES
from bachbyte_desktop.formats.musicxml.writer import musicxml_bytes, write
from bachbyte_desktop.playback.mixing import with_instrument
from bachbyte_desktop.score.edits import add_notes, change_track
from bachbyte_desktop.score.key import Key, KeyChange
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.notes import make_notes
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.tempo import TempoChange
from tests.formats.samples import everything, hymn, scores
from tests.pieces import QUARTER, heard, piece

SHORT_NAMES = {"whole": "1", "half": "2", "quarter": "4", "eighth": "8", "16th": "16", None: ""}


def written(score, *arguments):
    return etree.fromstring(musicxml_bytes(score, *arguments))


def shorthand(note):
    """Such as "(8.~" for a tied dotted eighth that opens a tuplet, or "r4" for a quarter rest."""
    signs = {
        "notations/tuplet[@type='start']": "(",
        "rest": "r",
        "type": SHORT_NAMES[note.findtext("type")],
        "dot": ".",
        "tie[@type='start']": "~",
        "notations/tuplet[@type='stop']": ")",
    }
    return "".join(sign for path, sign in signs.items() if note.find(path) is not None)


@pytest.mark.parametrize(
    ("meter", "line", "expected"),
    [
        ("4/4", "C4:1/3 D4:1/3 r:1 E4:1/3 F4:2", "(8 8 r8) (r4 8) 2"),
        ("4/4", "C4:2/3 D4:2/3 E4:2/3 F4:2", "(4 4 4) 2"),
        ("4/4", "C4:4/3 D4:2/3 E4:2", "(2 4) 2"),
        ("4/4", "C4:1/5 D4:4/5 E4:3", "(16 4) 2."),
        ("4/4", "C4 D4:2 E4", "4 2 4"),
        ("4/4", "C4:3/2 D4 E4:3/2", "4. 8~ 8 4."),
        ("4/4", "C4:1/2 D4 E4:1/2 F4:3/4 G4:5/4", "8 4 8 8. 16~ 4"),
        ("4/4", "C4 r:2 D4:2", "4 r4 r4 4~ | 4 r4 r2"),
        ("4/4", "r:4 C4:80", " | ".join(["r", *["1~"] * 19, "1"])),
        ("3/4", "C4:3/2 D4:3/2 E4 r:2", "4. 8~ 4 | 4 r4 r4"),
        ("6/8", "C4 D4 E4 F4:3/2 r:1 G4:1/2", "4 8~ 8 4 | 4. r4 8"),
        ("9/8", "C4:9/2", "2.~ 4."),
        ("5/4", "C4:5", "2.~ 2"),
        ("2/2", "C4:3 D4", "2. 4"),
    ],
)
def test_rhythms_show_the_beat(meter, line, expected):
    measures = written(piece(line, meter=meter)).iter("measure")
    assert " | ".join(" ".join(map(shorthand, m.iter("note"))) for m in measures) == expected


@pytest.mark.parametrize(
    ("meter", "line", "expected"),
    [
        ("4/4", "C4:1/2 " * 4 + "C4:3/4 C4:1/4 C4", "b c c e b eb -"),
        ("3/4", "C4:1/2 " * 4 + "r:1/2 C4:1/2", "b e b e - -"),
        ("6/8", "C4:1/2 " * 4 + "C4:1/4 C4:1/4 C4:1/2", "b c e b cb ce e"),
    ],
)
def test_beams_follow_the_beat(meter, line, expected):
    notes = written(piece(line, meter=meter)).iter("note")
    assert " ".join("".join(b.text[0] for b in n.iter("beam")) or "-" for n in notes) == expected


def test_accidentals_hold_for_a_bar_and_are_cancelled_in_the_next():
    score = piece("F#4 F#4 G#4 G#4:2 G#4 F4 F4", keys=(KeyChange(0, Key(0, "minor")),))
    marks = [note.findtext("accidental") for note in written(score).iter("note")]
    assert marks == ["sharp", None, "sharp", None, None, "sharp", "natural", None]


def test_a_piece_with_no_key_gets_the_signature_of_its_notes():
    data, notices = write(piece("Eb4 G4 Bb4 Ab4 G4 F4 D4 Eb4"))
    assert etree.fromstring(data).findtext(".//fifths") == "-3"
    assert notices == ("The key signature is guessed from the notes.",)


def test_each_voice_gets_its_clef_and_piano_music_two_staves():
    clefs = written(piece("C5", "E4", "G3", "C3")).iter("clef")
    assert ["".join(clef.itertext()).split() for clef in clefs] == [
        ["G", "2"],
        ["G", "2"],
        ["G", "2", "-1"],
        ["F", "4"],
    ]
    assert written(piece("C2+G2+E5+C6")).xpath("//note[pitch]/staff/text()") == ["1", "1", "2", "2"]


def test_the_pickup_is_bar_0_and_empty_tracks_are_not_printed():
    root = written(hymn())
    assert [(m.get("number"), m.get("implicit")) for m in root.find("part")][:2] == [
        ("0", "yes"),
        ("1", None),
    ]
    assert root.xpath("//part-name/text()") == ["Soprano", "Dvořák <b>&", "Bass"]
    assert root.xpath("//syllabic/text()") == ["begin", "end", "single"]
    assert root.xpath("//note[notations/fermata]/@id") == ["n7", "n11", "n15"]


def test_overlapping_notes_become_voices_with_the_highest_first():
    score = add_notes(piece("r E5 F5 G5"), 0, make_notes(0, 3 * QUARTER, 64))
    notes = written(score).xpath("//note[pitch]")
    assert [(n.findtext("voice"), n.findtext("stem")) for n in notes] == [("1", "up")] * 3 + [
        ("2", "down")
    ]


def test_loose_timing_is_quantised_with_a_notice():
    score = add_notes(Score(keys=(KeyChange(0, Key()),)), 0, make_notes([7, 470], [400, 440], 60))
    data, notices = write(score)
    assert heard(read(data).score) == heard(piece("C4 C4"))
    assert notices == ("Loose timing is quantised in the exported copy.",)


def test_a_hymn_has_stems_by_voice_and_words_between_its_staves():
    verses = (Syllable("A"), Syllable("O", verse=2))
    score = piece("C5:6", "E4:2 F4:4", "G3:2 A3:4", "C3:2 F3:4", lyrics={0: verses, 5: verses})
    upper, lower = written(score, "hymn", {0}, "#ff8800").findall("part")
    for staff in (upper, lower):
        stems = {(n.findtext("voice"), n.findtext("stem")) for n in staff.xpath(".//note[stem]")}
        assert stems == {("1", "up"), ("2", "down")}
    assert (upper.xpath(".//lyric/@number"), lower.xpath(".//lyric")) == (["1", "2"], [])
    assert upper.xpath(".//note[@color='#FF8800']/@id") == ["n0", "n0-2"]
    assert heard(read(musicxml_bytes(score, "hymn")).score) == heard(score)


def test_an_extender_line_stops_with_its_melisma():
    held = (Syllable("Ah", extended=True),)
    score = piece("C4 D4 E4:3 r F4 G4 A4", lyrics={0: held, 3: held, 4: held})
    extends = [
        (e.getparent().getparent().get("id"), e.get("type")) for e in written(score).iter("extend")
    ]
    assert extends == [("n0", "start"), ("n2-2", "stop"), ("n4", "start"), ("n5", "stop")]


def test_a_fifth_unison_goes_on_another_staff():
    score = add_notes(Score(), 0, make_notes([0] * 5, QUARTER, 60))
    assert written(score).xpath("//note[pitch]/staff/text()") == ["1"] * 4 + ["2"]


def test_drums_velocities_and_tempos_come_back():
    score = add_notes(
        piece("C4:8"), 1, make_notes(0, QUARTER, [36, 42], channel=9, velocity=[1, 127])
    )
    score = replace(score, tempos=tuple(TempoChange.of(i * QUARTER, 90 - i) for i in range(4)))
    back = read(write(score).data).score
    assert back.tracks[1].notes[["pitch", "channel", "velocity"]].tolist() == [
        (36, 9, 1),
        (42, 9, 127),
    ]
    assert back.tempos == score.tempos
    assert len(written(score).findall(".//metronome")) == 1


def test_the_schema_accepts_every_feature(schema):
    score = replace(add_notes(everything(), 1, make_notes(0, 9, 38, channel=9)), title="a\0b\x0b")
    schema.assertValid(written(score, "open", {0}, "#aa00cc"))
    schema.assertValid(written(hymn(), "hymn"))


@given(scores(step_ticks=QUARTER // 4))
def test_any_exact_score_comes_back(score):
    back = read(write(score).data).score
    assert list(map(sorted, heard(back))) == list(map(sorted, heard(score)))


@given(scores() | scores(step_ticks=QUARTER // 12))
def test_any_score_has_full_bars_true_values_and_all_its_pitches(score):
    root = written(score)
    divisions = int(root.findtext(".//divisions"))
    for note in root.xpath("//note[type]"):
        ratio = Fraction(*(int(note.findtext(f".//{n}-notes", "1")) for n in ("normal", "actual")))
        quarters = (
            NOTE_VALUES[note.findtext("type")] * ratio * Fraction(2 + len(note.findall("dot")), 2)
        )
        assert quarters * divisions == int(note.findtext("duration"))
    for measure in root.iter("measure"):
        voices = set(measure.xpath("note/voice/text()"))
        assert (
            len({measure.xpath(f"sum(note[voice={v}][not(chord)]/duration)") for v in voices}) == 1
        )
    back = read(etree.tostring(root)).score
    assert sorted(back.all_notes()["pitch"]) == sorted(score.all_notes()["pitch"])


@pytest.mark.parametrize("name", ["Alto", "Violin II"])
def test_singers_and_players_keep_their_own_clef_through_low_notes(name):
    score = change_track(piece("C4:4 G3 G3 G3 G3 A3:4"), 0, name=name)
    assert written(score).xpath("//clef/sign/text()") == ["G"]


def test_one_hand_changes_clef_and_is_not_split_over_two_staves():
    root = written(change_track(piece("C2+C3:4 C2+C3:4 C5+E5:4"), 0, name="Left hand"))
    assert (root.find(".//staves"), root.xpath("//clef/sign/text()")) == (None, ["F", "G"])


def test_a_piano_in_two_tracks_has_two_staves():
    score = with_instrument(piece("C6", "C2+G2+A4+C5"), 0)
    assert len(written(score).findall(".//clef")) == 2
    assert len(written(change_track(score, 0, program=40)).findall(".//clef")) == 3
