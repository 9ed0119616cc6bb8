"""Scores that use every field, fixed and generated."""

from dataclasses import replace

from hypothesis import strategies as st

from bachbyte_desktop.score.edits import add_notes, change_track
from bachbyte_desktop.score.key import Key, KeyChange
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.meter import Meter, MeterChange
from bachbyte_desktop.score.notes import changed, make_notes
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.tempo import TempoChange
from bachbyte_desktop.score.track import MidiEvent
from tests.pieces import QUARTER, piece


def hymn():
    """3/4 at 84 with a pickup, changing to 6/8, with awkward text and an empty Alto."""
    score = piece(
        "E4 A4:1/3 B4:1/3 C5:1/3 F#4 G#4 A4:3/2 A4:3/2",
        "",
        "C4 C4:2 B3 C4:3",
        "A2 A2:2 E2 A2:3",
        title="राग यमन <b>&",
        composer="Dvořák",
        keys=(KeyChange(0, Key(0, "minor")),),
        tempos=(TempoChange.of(0, 84),),
        fermatas=(11 * QUARTER // 2,),
        lyrics={0: (Syllable("Dvo", hyphen=True),), 1: (Syllable("řák"),), 4: (Syllable("<b>&"),)},
    )
    meters = (MeterChange(0, Meter(3, 4), QUARTER), MeterChange(4 * QUARTER, Meter(6, 8)))
    score = change_track(score, 2, name="Dvořák <b>&", program=40, volume=77, pan=10)
    return replace(score, meters=meters)


def everything():
    """The hymn with what only a project file holds. version-1.bachbyte was saved from it."""
    score = hymn()
    columns = {"velocity": [1, 50, 99, 127], "release_velocity": 3, "voice": 2, "staff": 1}
    notes = changed(score.tracks[3].notes, channel=5, alter=0, locked=[0, 1, 0, 1], **columns)
    events = (MidiEvent(5, b"\xb5\x40\x7f"), MidiEvent(9, b"\xf0\x02\x7e\xf7"))
    score = change_track(score, 3, notes=notes, events=events, bank=8, muted=True, locked=True)
    return replace(
        change_track(score, 0, solo=True),
        keys=(KeyChange(0, Key(-2, "dorian"), chosen=True), KeyChange(4 * QUARTER, Key(7))),
        lyrics=score.lyrics | {2: (Syllable("a"), Syllable("b", 3, extended=True))},
        events=(MidiEvent(0, b"\xff\x02\x01\xa9"),),
        next_note_id=40,
    )


@st.composite
def scores(draw, step_ticks=1):
    """Overlapping notes in changing metres, with upbeats and short bars."""
    ticks = st.integers(0, 12 * QUARTER // step_ticks).map(lambda steps: steps * step_ticks)
    pitches = st.integers(0, 127)
    signs = st.sampled_from(["4/4", "3/4", "2/2", "6/8", "9/8", "5/4", "7/8", "3/16", "12/8"])
    meters, tick = [], 0
    for sign in draw(st.lists(signs, min_size=1, max_size=3, unique=True)):
        upbeat_ticks = draw(st.sampled_from([0, 0, QUARTER // 4, QUARTER // 2]))
        meters.append(MeterChange(tick, Meter.parse(sign), upbeat_ticks))
        tick += draw(st.integers(2, 12)) * QUARTER // 2
    score = Score(meters=tuple(meters), keys=(KeyChange(0, Key(draw(st.integers(-7, 7)))),))
    for index in (0, 2):
        rows = draw(
            st.lists(st.tuples(ticks, ticks.filter(bool), pitches), min_size=1, max_size=12)
        )
        score = add_notes(score, index, make_notes(*zip(*rows, strict=True)))
    return score
