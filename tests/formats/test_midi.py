import struct
from dataclasses import replace

import pytest
from hypothesis import given

from bachbyte_desktop.formats.midi.reader import read
from bachbyte_desktop.formats.midi.writer import write
from bachbyte_desktop.score.edits import add_notes, change_notes, change_track
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.meter import Meter, MeterChange
from bachbyte_desktop.score.notes import changed, end_ticks, make_notes
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.tempo import TempoChange
from bachbyte_desktop.score.timeline import divisible_by
from bachbyte_desktop.score.track import Track
from tests.formats.midi_files import chunk, contents, midi_file, text, timed_messages
from tests.formats.samples import scores
from tests.pieces import QUARTER, heard, piece

NOTE = "00 903c40 60 803c40"


def rows(data):
    return read(data).score.all_notes()[["start_tick", "length_ticks", "pitch"]].tolist()


def exported(score, kind, *fields):
    messages = timed_messages(write(score).data)
    return [(tick, *(getattr(m, f) for f in fields)) for _, tick, m in messages if m.type == kind]


@pytest.mark.parametrize(
    ("track", "expected"),
    [
        ("00 903c40 00 803c40 60 903c40 10 803c40", [(0, 0, 60), (96, 16, 60)]),
        ("00 803c40 00 903c40 60 903c40 10 803c40", [(0, 0, 60), (96, 16, 60)]),
        ("00 803c40 00 903c40 60 803c40", [(0, 96, 60)]),
        ("00 903c40 60 903c40 00 803c40 60 803c40", [(0, 96, 60), (96, 96, 60)]),
        ("00 903c40 10 903c40 10 3c00 10 3c00", [(0, 32, 60), (16, 32, 60)]),
        ("00 903c40 60 903c40 10 803c40", [(0, 96, 60), (96, 16, 60)]),
        ("00 903c40 60 ff0100", [(0, 96, 60)]),
        ("60 ff6001aa 00 903c40 00 f8 10 3c00", [(96, 16, 60)]),
    ],
)
def test_notes_are_paired_without_drones_and_come_back(track, expected):
    assert rows(midi_file(track)) == expected
    assert rows(write(read(midi_file(track)).score).data) == expected


def test_wrappers_and_unknown_chunks_are_skipped():
    plain = midi_file(NOTE)
    riff = (
        b"RIFF" + struct.pack("<L", len(plain) + 12) + b"RMIDdata" + struct.pack("<L", len(plain))
    )
    for data in (riff + plain, plain[:14] + chunk(b"XFIH", b"abc") + plain[14:], plain[:-1]):
        assert read(data) == read(plain)


def test_type_2_plays_in_turn_and_film_time_keeps_its_seconds():
    assert rows(midi_file(NOTE, NOTE, kind=2)) == [(0, 96, 60), (96, 96, 60)]
    score, (notice,) = read(midi_file(NOTE, division=-25 * 256 + 40))
    quarters = score.end_tick / score.ticks_per_quarter
    assert quarters * score.tempos[0].microseconds_per_quarter == 96_000
    assert "frames" in notice


def test_type_0_opens_as_a_track_for_each_channel():
    score = read(midi_file("00 c128 00 b10750 00 913c40 00 992440 60 2400 00 813c40", kind=0)).score
    settings = [(track.name, track.program, track.volume) for track in score.tracks]
    assert settings == [("Channel 2", 40, 80), ("Drums", 0, 100)]
    assert score.all_notes()["channel"].tolist() == [1, 9]


def test_18_flats_are_ignored_with_a_notice():
    score, notices = read(midi_file(f"00 ff5902ee00 {NOTE}"))
    assert (score.keys, notices) == ((), ("Left out: an impossible key signature.",))
    assert not exported(score, "key_signature")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("© 1999", "latin-1"), ("Café – “x”", "cp1252"), ("山", "utf-8"), ("合唱", "shift-jis")],
)
def test_text_keeps_its_bytes_until_it_is_edited(name, encoding):
    data = midi_file("", text(3, name.encode(encoding)) + NOTE)
    score = read(data).score
    assert score.tracks[0].name == name or encoding == "shift-jis"
    assert contents(write(score).data) == contents(data)
    renamed = change_track(score, 0, name="Dvořák")
    assert exported(renamed, "track_name", "name") == [(0, "Dvořák".encode().decode("latin-1"))]


@pytest.mark.parametrize(
    ("kind", "words"),
    [(5, ["Gl\xf6-", "ry", "be"]), (5, ["Gl\xf6", "ry ", "be\r"]), (1, ["\\Gl\xf6", "ry", " be"])],
)
def test_lyrics_find_their_notes_and_follow_edits(kind, words):
    sung = "".join(text(kind, w.encode("latin-1"), 96 * bool(i)) for i, w in enumerate(words))
    score = read(midi_file(text(1, b"@KMIDI KARAOKE FILE"), sung, NOTE * 3)).score
    assert score.lyrics == {
        0: (Syllable("Glö", hyphen=True),),
        1: (Syllable("ry"),),
        2: (Syllable("be"),),
    }
    moved = change_notes(score, [0, 1, 2], lambda n: changed(n, start_tick=n["start_tick"] + 960))
    assert exported(moved, "lyrics", "text") == [(960, "Gl\xf6-"), (1056, "ry "), (1152, "be ")]
    assert read(write(moved).data).score.lyrics == score.lyrics


def test_edits_replace_the_events_that_they_contradict():
    data = midi_file("00 ff510307a120 00 ff580404021808", "05 c328 00 b3407f 00 933c40 60 3c00")
    score = change_track(read(data).score, 0, program=52, pan=0)
    score = add_notes(score, 0, make_notes(200, 10, 62))
    score = replace(score, tempos=(TempoChange.of(0, 60),), meters=(MeterChange(0, Meter(3, 4)),))
    assert exported(score, "set_tempo", "tempo") == [(0, 1_000_000)]
    assert exported(score, "time_signature", "numerator") == [(0, 3)]
    assert exported(score, "program_change", "channel", "program") == [(5, 3, 52)]
    assert exported(score, "control_change", "channel", "control") == [(0, 3, 10), (5, 3, 64)]
    assert exported(score, "note_on", "channel") == [(5, 3), (200, 3)]


def test_tracks_share_a_channel_until_one_changes_its_instrument():
    score = read(midi_file("", f"00 c028 {NOTE}", f"00 b0407f {NOTE}")).score
    assert [track.program for track in score.tracks] == [40, 40]
    assert exported(score, "note_on", "channel") == [(0, 0), (0, 0)]
    back = read(write(change_track(score, 1, program=52)).data).score
    assert [(t.program, t.notes["channel"][0]) for t in back.tracks] == [(40, 0), (52, 1)]


def test_four_voices_get_a_track_and_a_channel_each():
    messages = timed_messages(write(piece("C5", "G4", "E4", "C3")).data)
    struck = [(track, m.channel, m.note) for track, _, m in messages if m.type == "note_on"]
    assert struck == [(1, 0, 72), (2, 1, 67), (3, 2, 64), (4, 3, 48)]


@pytest.mark.parametrize(("instruments", "notice_count"), [(15, 0), (20, 1)])
def test_many_tracks_share_channels_by_instrument(instruments, notice_count):
    programs = sorted(index % instruments for index in range(30))
    score = Score(tuple(Track("A", make_notes(0, 9, 60), program=each) for each in programs))
    assert len(write(score).notices) == notice_count
    sounds = set(exported(score, "program_change", "channel", "program"))
    assert sorted(channel for _, channel, _ in sounds) == [*range(9), *range(10, 16)]


def test_a_pickup_leaves_downbeats_on_bar_lines():
    signatures = exported(
        piece("G4:3/2 C5:4", pickup=1.5), "time_signature", "numerator", "denominator"
    )
    assert signatures == [(0, 3, 8), (720, 4, 4)]
    triplet = piece("G4:1/3 C5:4", pickup=1 / 3)
    assert exported(triplet, "note_on") == [(320,), (QUARTER,)]
    assert exported(triplet, "time_signature", "numerator") == [(0, 1), (QUARTER, 4)]


def test_another_programs_pickup_is_recognised_but_our_own_change_of_metre_is_not():
    data = midi_file("00 ff580401021808 60 ff580404021808", NOTE)
    assert read(data).score.meters == (MeterChange(0, Meter(), 96),)
    meters = (MeterChange(0, Meter(1, 4)), MeterChange(QUARTER, Meter()))
    assert read(write(Score(meters=meters)).data).score.meters == meters


def test_a_resolution_beyond_midis_is_scaled_down():
    score = piece("C4:1/3 D4:2/3 E4")
    assert heard(read(write(divisible_by(score, 77)).data).score) == heard(score)


@given(scores())
def test_any_score_keeps_its_strikes_releases_and_bars(score):
    back = read(write(score).data).score
    for ours, theirs in zip(score.tracks, back.tracks, strict=True):
        assert (
            ours.notes[["start_tick", "pitch"]].tolist()
            == theirs.notes[["start_tick", "pitch"]].tolist()
        )
        assert sorted(end_ticks(ours.notes)) == sorted(end_ticks(theirs.notes))
    assert list(back.bars.between(0, 30 * QUARTER)) == list(score.bars.between(0, 30 * QUARTER))


@pytest.mark.parametrize(
    ("signed", "meant"),
    [
        ("1/4 4/4 . 3/4", [(0, "4/4", 1)]),
        ("3/8 6/8 . 3/8", [(0, "6/8", 1.5)]),
        ("4/4 5/8 3/8 4/4", [(0, "4/4", 0)]),
        ("1/4 3/4 2/4 1/4 3/4 2/4", [(0, "3/4", 1)]),
        ("1/4 4/4 3/4 .", [(0, "4/4", 1), (5, "3/4", 0)]),
        ("3/4 4/4 . 2/4 4/4", [(0, "3/4", 0), (3, "4/4", 0), (11, "2/4", 0), (13, "4/4", 0)]),
    ],
)
def test_a_notation_programs_short_bars_are_not_changes_of_metre(signed, meant):
    track = ""
    for sign in signed.split():  # a dot is a bar with no new signature
        if sign != ".":
            meter = Meter.parse(sign)
            track += text(0x58, [meter.numerator, meter.denominator.bit_length() - 1, 24, 8])
        track += f"00 903c40 {meter.bar_ticks(16):02x} 803c40"
    data = midi_file(track, division=16)
    score = read(data).score
    assert [(m.tick / 16, str(m.meter), m.first_bar_ticks / 16) for m in score.meters] == meant
    assert contents(write(score).data) == contents(data)
    longer = add_notes(score, 0, make_notes(score.end_tick, 200, 62))
    assert read(write(longer).data).score.meters == score.meters


def test_our_own_bars_of_another_metre_are_not_taken_for_a_split_one():
    signs = {0: "4/4", 4: "3/4", 7: "1/4", 8: "4/4"}
    meters = tuple(MeterChange(at * QUARTER, Meter.parse(sign)) for at, sign in signs.items())
    assert read(write(replace(piece("C4:12"), meters=meters)).data).score.meters == meters


@pytest.mark.parametrize(
    ("name", "shown"),
    [(b"Fl\xf6te\r", "Flöte"), (b"\xef\xbb\xbfAlt\0", "Alt"), (b"\xff\xfea", "ÿþa")],
)
def test_names_are_read_whatever_surrounds_them(name, shown):
    assert read(midi_file("", text(3, name) + NOTE)).score.tracks[0].name == shown
