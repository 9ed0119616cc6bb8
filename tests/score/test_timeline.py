from dataclasses import replace

from bachbyte_desktop.score.edits import change_track
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.marks import set_key, set_tempo
from bachbyte_desktop.score.timeline import delete_time, divisible_by, finer, insert_time
from bachbyte_desktop.score.track import MidiEvent
from tests.pieces import QUARTER, heard, piece

PEDAL_DOWN, PEDAL_UP = b"\xb0\x40\x7f", b"\xb0\x40\x00"


def marked():
    score = piece("C4 D4 E4 F4 G4:4", pickup=1, fermatas=(4 * QUARTER,))
    score = set_tempo(set_key(score, 4 * QUARTER, Key(1)), 4 * QUARTER, 60)
    events = (MidiEvent(QUARTER, PEDAL_DOWN), MidiEvent(4 * QUARTER, PEDAL_UP))
    return change_track(score, 0, events=events)


def mark_ticks(score):
    last = (score.keys[-1], score.tempos[-1], score.tracks[0].events[-1])
    return {score.fermatas[-1], *(mark.tick for mark in last)}


def test_a_finer_resolution_moves_nothing_in_time():
    score = divisible_by(marked(), 7)
    assert score.ticks_per_quarter == 7 * QUARTER
    assert heard(score) == heard(marked())
    assert mark_ticks(score) == {28 * QUARTER}
    assert score.bars.at(0).length_ticks == 7 * QUARTER


def test_the_resolution_stays_within_what_midi_can_hold():
    score = divisible_by(piece("C4"), 49)
    assert finer(score, 11) is score


def test_inserted_time_pushes_back_notes_and_marks_but_not_the_opening():
    score = insert_time(marked(), 0, 2 * QUARTER)
    assert [start for start, _, _ in heard(score)[0]] == [2, 3, 4, 5, 6]
    assert mark_ticks(score) == {6 * QUARTER}
    assert score.tempos[0].tick == score.meters[0].tick == 0


def test_deleting_what_was_inserted_restores_the_piece():
    assert delete_time(insert_time(marked(), QUARTER, 960), QUARTER, QUARTER + 960) == marked()


def test_deleted_time_trims_the_notes_that_reach_into_it():
    score = piece("C4:3 D4 E4:3", "G3:8", lyrics={1: (Syllable("gone"),), 2: (Syllable("kept"),)})
    score = delete_time(score, 2 * QUARTER, 5 * QUARTER)
    assert heard(score)[:2] == heard(piece("C4:2 E4:2", "G3:5"))[:2]
    assert list(score.lyrics) == [2]


def test_what_was_set_in_deleted_time_stays_in_force():
    score = delete_time(replace(marked(), fermatas=()), 0, 5 * QUARTER)
    assert score.signature_at(0) == Key(1)
    assert [tempo.quarters_per_minute for tempo in score.tempos] == [60]
    assert [event.data for event in score.tracks[0].events] == [PEDAL_DOWN, PEDAL_UP]
    assert not score.bars.at(0).is_upbeat
