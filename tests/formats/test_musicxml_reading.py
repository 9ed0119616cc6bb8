from fractions import Fraction
from importlib.util import find_spec
from pathlib import Path

import pytest

from bachbyte_desktop.formats.files import read_file
from bachbyte_desktop.formats.musicxml.reader import read
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.meter import Meter, MeterChange
from bachbyte_desktop.score.track import PIPE_ORGAN
from tests.formats.musicxml_files import document, opened
from tests.pieces import QUARTER, heard, piece, pitch_of


def letters(score):
    return "".join("C D EF G A B"[pitch % 12] for _, _, pitch in heard(score)[0])


def bars(score):
    return [
        (bar.number, bar.length_ticks / QUARTER, bar.is_upbeat)
        for bar in score.bars.between(0, score.end_tick)
    ]


@pytest.mark.parametrize(
    ("written", "played"),
    [
        ("C4 | D4 :| | E4", "CDCDE"),
        ("C4 | |: D4 :|3 | E4", "CDDDE"),
        ("C4 :| | D4 :|", "CCDD"),
        ("|: C4 | D4", "CD"),
        ("|: C4 | |: D4 :|", "CDD"),
        ("C4 | [1 D4 ] :| | [2 E4 ] | F4 :|", "CDCEFF"),
        ("C4 | [1,2 D4 :| | [3 E4", "CDCDCE"),
        ("C4 | [1 D4 ] | E4 :| | F4", "CDECF"),
        ("C4 | [1 D4 :| | [2 E4 :| | [3 F4", "CDCECF"),
        ("C4 | [1 D4 ] | [2 E4", "CDE"),
        ("C4 | [2 D4 :| | [1 E4", "CDCDCE"),
        ("C4 !fine | D4 :| | E4 !dacapo", "CDCDEC"),
        ("C4 | !segno D4 !tocoda | E4 !dalsegno | F4", "CDEDF"),
    ],
)
def test_repeats_are_played_out(written, played):
    assert letters(opened(written, beats=1)) == played


def test_a_pickup_and_a_bar_split_by_a_repeat_keep_their_downbeats():
    score = opened("C4 | D4:4 | E4:3 :| | F4 | G4:3")
    assert score.meters == (MeterChange(0, Meter(), QUARTER),)
    assert heard(score)[0] == heard(piece("C4 D4:4 E4:3 C4 D4:4 E4:3 F4 G4:3"))[0]
    padded = opened("r:3 C4 | E4:3 :| | F4 | G4:4")
    assert heard(padded)[0] == heard(piece("r:3 C4 E4:3 C4 E4:3 F4 G4:4"))[0]
    assert len(padded.meters) == 1


def test_short_and_long_bars_keep_their_lengths():
    expected = [(1, 4, False), (2, 2, False), (3, 6, False), (4, 4, False)]
    assert bars(opened("C4:4 | D4:2 | E4:6 | F4:4")) == expected


def test_a_missing_time_signature_is_guessed_with_a_notice():
    score, notices = read(document("C4 | D4:3 | E4:3", beats=0))
    assert score.meters == (MeterChange(0, Meter(3, 4), QUARTER),)
    assert notices == ("There is no time signature, so 3/4 is used.",)


def test_ties_join_only_what_adjoins_even_through_a_repeat():
    assert heard(opened("C4~ C4~_ C4_ D4~ | E4 D4_ r:2")) == [
        [(0, 3, 60), (3, 1, 62), (4, 1, 64), (5, 1, 62)]
    ]
    endings = opened("C4~ | [1 C4_ :| | [2 C4_", beats=1)
    assert heard(endings) == [[(0, 2, 60), (2, 2, 60)]]


def test_a_held_chord_has_one_fermata_at_the_top_voice():
    score = opened("C5 C5~ C5_^ C5^", "C4 C4 C4^ C4^", "r:4^")
    assert score.fermatas == (QUARTER, 3 * QUARTER)


def test_grace_notes_are_short_and_cues_and_chord_symbols_silent():
    score, notices = read(document("B3g C4 D4g E4g F4 G4c <harmony/> A4"))
    assert heard(score)[0] == heard(piece("B3:1/8 C4:5/8 D4:1/8 E4:1/8 F4 r A4"))[0]
    assert notices == ("Grace notes became short notes.", "Left out: chord symbols, cue notes.")


def test_a_transposing_part_sounds_in_its_concert_key_and_spelling():
    clarinet = "<key><fifths>2</fifths></key><transpose><diatonic>-1</diatonic>"
    score = opened("D4 C5 F#4", attributes=f"{clarinet}<chromatic>-2</chromatic></transpose>")
    assert score.tracks[0].notes[["pitch", "alter"]].tolist() == [(60, 0), (70, -1), (64, 0)]
    assert score.signature_at(0) == Key(0)


def test_a_tenor_sounds_in_the_right_octave_however_it_is_marked():
    clef = "<clef><sign>G</sign><line>2</line><clef-octave-change>-1</clef-octave-change></clef>"
    shift = "<transpose><chromatic>0</chromatic><octave-change>-1</octave-change></transpose>"
    assert heard(opened("A3", attributes=clef)) == [[(0, 1, pitch_of("A3"))]]
    assert heard(opened("A4", attributes=shift)) == [[(0, 1, pitch_of("A3"))]]


def test_dynamics_and_tempo_last_until_changed_and_return_with_a_repeat():
    def direction(contents):
        return f"<direction><direction-type>{contents}</direction-type></direction>"

    dotted = "<beat-unit>quarter</beat-unit><beat-unit-dot/><per-minute>c.60</per-minute>"
    opening = direction("<dynamics><p/></dynamics>") + direction(f"<metronome>{dotted}</metronome>")
    later = direction("<dynamics><f/></dynamics>") + '<sound·tempo="50"/>'
    score = opened(f"{opening} C4 | |: D4 | {later} E4 :|", beats=1)
    assert score.tracks[0].notes["velocity"].tolist() == [49, 49, 96, 49, 96]
    assert [round(each.quarters_per_minute) for each in score.tempos] == [90, 50, 90, 50]


def test_verses_follow_a_repeat_unless_the_whole_piece_has_them():
    def sung(score):
        return [[each.text for each in score.lyrics[note_id]] for note_id in sorted(score.lyrics)]

    assert sung(opened("C4=a,b :| | D4=c", beats=1)) == [["a"], ["b"], ["c"]]
    assert sung(opened("C4=a,b :| | D4=c,d", beats=1)) == [["a", "b"], ["a", "b"], ["c", "d"]]


@pytest.mark.parametrize(
    "parts",
    [
        ["E4 G4+ E4 A4+ B4:2 <2 F4v G4v", "C3 C4+ C3 C4+ G2:2 D4:2+"],
        ["G4 A4 B4:2 <4 E4v E4v F4v G4v <4 C3s C4+s C3s C4+s G2:2s D4:2+s"],
    ],
)
def test_a_two_stave_hymn_opens_as_four_voices(parts):
    score = opened(*parts)
    assert [track.name for track in score.tracks] == ["Soprano", "Alto", "Tenor", "Bass"]
    assert heard(score) == heard(piece("G4 A4 B4:2", "E4 E4 F4 G4", "C4 C4 D4:2", "C3 C3 G2:2"))


def test_piano_music_and_a_duet_stay_as_they_are():
    assert len(opened("C5 D5 E5 F5 <4 C3:4s E3:4+s G3:4+s").tracks) == 1
    assert len(opened("C5 D5", "C3 D3").tracks) == 2


@pytest.mark.parametrize(
    ("name", "number", "program"),
    [
        ("Soprano", "", PIPE_ORGAN),
        ("Alto", 1, PIPE_ORGAN),
        ("Alto", 53, 52),
        ("Piano", "", 0),
        ("Violino I.", 1, 40),
        ("Contrabassoon", 1, 70),
        ("Harpsichord", "", 6),
    ],
)
def test_a_part_is_not_a_piano_by_accident(name, number, program):
    listing = f"<midi-instrument><midi-program>{number}</midi-program></midi-instrument>"
    assert opened("C4", name=name, listing=listing).tracks[0].program == program


@pytest.mark.parametrize("name", ["bwv66.6", "bwv269", "bwv347"])
def test_chorales_agree_with_music21(name):
    from music21 import converter

    path = Path(find_spec("music21").origin).parent / "corpus" / "bach" / f"{name}.mxl"
    parts = [
        part.expandRepeats().stripTies().flatten()
        for part in converter.parse(path, forceSource=True).parts
    ]
    score = read_file(path).score
    assert heard(score) == [
        [(n.offset, n.quarterLength, n.pitch.midi) for n in p.notes] for p in parts
    ]
    assert list(score.fermatas) == [n.offset * QUARTER for n in parts[0].notes if n.expressions]
    assert [change.first_bar_ticks for change in score.meters] == [QUARTER]


def test_a_rest_too_long_for_its_bar_does_not_stretch_it():
    score = opened("C4:2 | r:4 | D4:2 <2 r:4v | E4:2", "r:8 | C3:2 | C3:2 | C3:2", beats=2)
    assert heard(score) == heard(piece("C4:2 r:2 D4:2 E4:2", "r:2 C3:2 C3:2 C3:2"))[:2]
    assert heard(opened("C4:4 r:4 | D4", "C3:4 | C3")) == heard(piece("C4:4 D4", "C3:4 C3"))[:2]
    assert bars(opened("C4:4 r:2 | D4:4"))[0] == (1, 6, False)
    assert bars(opened("r:6 C4 | D4:4"))[0] == (1, 7, False)


def test_tablature_does_not_double_the_notes_of_its_staff():
    clef = '<clef number="2"><sign>TAB</sign></clef>'
    assert heard(opened("C4 D4 <2 C4s D4s E4s", attributes=clef)) == heard(piece("C4 D4 E4"))[:1]


def test_a_jump_given_only_in_words_is_named_in_the_notice():
    words = "<direction><direction-type><words>D.C.·al·Fine</words></direction-type></direction>"
    assert "da capo" in read(document(f"C4:4 | D4:4 {words}")).notices[-1]
    assert "da capo" not in read(document(f"C4:4 | D4:4 {words} !dacapo")).notices[-1]


def test_placeholders_are_not_taken_for_names():
    credit = b'<credit><credit-words justify="center" valign="top">Untitled score</credit-words>'
    data = document("C4", name="MusicXML Part", attributes="<staves>2</staves>")
    score = read(data.replace(b"<part-list>", credit + b"</credit><part-list>")).score
    assert (score.title, score.tracks[0].name) == ("", "Keyboard")


@pytest.mark.parametrize(
    ("value", "normal", "durations"), [("eighth", 2, [85, 85, 86]), ("16th", 4, [36] * 6 + [40])]
)
def test_rounded_tuplets_are_read_exactly(value, normal, durations):
    count = len(durations)
    ratio = f"<actual-notes>{count}</actual-notes><normal-notes>{normal}</normal-notes>"
    printed = f"</duration><type>{value}</type><time-modification>{ratio}</time-modification>"
    data = document(" ".join(f"C4:{each}" for each in durations), beats=1)
    data = data.replace(b"<divisions>1", b"<divisions>256").replace(
        b"</duration>", printed.encode()
    )
    step = Fraction(1, count)
    assert heard(read(data).score) == [[(place * step, step, 60) for place in range(count)]]


def test_a_plain_value_that_the_divisions_cannot_hold_is_read_exactly():
    data = document("C4:4 D4:4", beats=1).replace(b"<divisions>1", b"<divisions>17")
    score = read(data.replace(b"</duration>", b"</duration><type>16th</type>")).score
    assert heard(score) == heard(piece("C4:1/4 D4:1/4"))[:1]
