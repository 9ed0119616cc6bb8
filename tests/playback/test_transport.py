"""The transport against a clock that the test moves, and the messages that reach its output."""

import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bachbyte_desktop.formats.files import read_file, write_file
from bachbyte_desktop.playback.audition import TOUCH_MS, Audition
from bachbyte_desktop.playback.messages import (
    DRONE_CHANNEL,
    METRONOME_CHANNEL,
    PART_CHANNELS,
    Control,
    Kind,
    Preset,
    holds_sound,
)
from bachbyte_desktop.playback.schedule import BEAT_CLICK, DOWNBEAT_CLICK, Accompaniment
from bachbyte_desktop.playback.transport import Transport
from bachbyte_desktop.playback.voicing import Voicing
from bachbyte_desktop.score.edits import add_notes, change_track
from bachbyte_desktop.score.notes import make_notes
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.tempo import TempoChange
from bachbyte_desktop.score.timeline import divisible_by
from bachbyte_desktop.score.track import MidiEvent, Track
from tests.pieces import QUARTER, piece

FIRST, SECOND = PART_CHANNELS[:2]
PEDAL_DOWN, PEDAL_UP = bytes([0xB0, 64, 127]), bytes([0xB0, 64, 0])


def voicing_of(bank, program):
    return Voicing(Preset(1, bank, program), 0)


class Bench:
    """Stands for the sequencer, which shuffles a millisecond's messages but strikes keys last."""

    def __init__(self):
        self.ms, self.queue, self.log, self.controls = 0, [], [], {}
        self.transport = Transport(self, voicing_of)
        self._random = random.Random(1)

    def now_ms(self):
        return self.ms

    def send(self, at_ms, control, value, sender):
        is_strike = control.kind == Kind.KEY and value > 0
        self.queue.append((at_ms, is_strike, self._random.random(), control, value, sender))

    def cancel(self, sender):
        self.queue = [each for each in self.queue if each[-1] != sender]

    def wait(self, ms, attended=True):
        for step in [50] * (ms // 50) + [ms % 50]:
            self.ms += step
            for at_ms, _, _, control, value, _ in sorted(e for e in self.queue if e[0] <= self.ms):
                self.log.append((at_ms, control, value))
                self.controls[control] = value
            self.queue = [each for each in self.queue if each[0] > self.ms]
            if attended:
                self.transport.advance()

    @property
    def held(self):
        return {each for each, value in self.controls.items() if value and holds_sound(each)}

    def moves(self, channel=FIRST):
        """Return each key's movements as (tenths of a second, pitch), negative when lifted."""
        return [
            (round(ms / 100), control.number if value else -control.number)
            for ms, control, value in self.log
            if control[:2] == (channel, Kind.KEY)
        ]

    def struck(self, channel=FIRST):
        return [each for each in self.moves(channel) if each[1] > 0]


def at_60(*lines, **fields):
    return piece(*lines, **{"tempos": (TempoChange.of(0, 60),)} | fields)


def with_events(score, *events, track=0):
    kept = tuple(MidiEvent(int(quarters * QUARTER), bytes(data)) for quarters, data in events)
    return change_track(score, track, events=kept)


@pytest.fixture
def bench():
    return Bench()


def test_notes_follow_tempo_changes_and_fermatas_then_it_ends(bench):
    tempos = (TempoChange.of(0, 60), TempoChange.of(2 * QUARTER, 120))
    bench.transport.play(piece("C4 D4 E4 F4", tempos=tempos, fermatas=(QUARTER,)))
    bench.wait(2004)
    assert bench.transport.position_tick == 1.5 * QUARTER
    bench.wait(2100)
    assert bench.struck() == [(0, 60), (10, 62), (30, 64), (35, 65)]
    assert (bench.moves()[-1], bench.transport.is_playing) == ((40, -65), False)


def test_a_range_starts_inside_a_note_and_stops_inside_another(bench):
    bench.transport.play(at_60("C4:2 D4:2 E4"), QUARTER, 3 * QUARTER)
    bench.wait(5000)
    assert sorted(bench.moves()) == [(0, 60), (10, -60), (10, 62), (20, -62)]


def test_a_loop_keeps_exact_time_and_cuts_the_notes_that_cross_its_end(bench):
    score = piece("C4 D4:4", tempos=(TempoChange.of(0, 173),))
    bench.transport.play(score, loop=(0, 2 * QUARTER))
    bench.wait(70_000)
    starts = [ms for ms, control, value in bench.log if value and control[1:] == (Kind.KEY, 60)]
    assert starts[100] - starts[0] == pytest.approx(100 * 2 * 60_000 / 173, abs=1)
    assert [pitch for _, pitch in bench.moves() if abs(pitch) == 62][:4] == [62, -62, 62, -62]


def test_a_new_tempo_takes_over_without_a_jump_or_a_restruck_note(bench):
    score = at_60("C4:2 D4")
    bench.transport.play(score)
    bench.wait(1004)
    bench.transport.change(replace(score, tempos=(TempoChange.of(0, 120),)))
    assert bench.transport.position_tick == QUARTER
    bench.wait(2000)
    assert bench.struck() == [(0, 60), (15, 62)]


def test_edits_are_heard_at_once_even_at_a_finer_resolution(bench):
    bench.transport.play(at_60("C4:2 D4", "G3:3"))
    bench.wait(1000)
    bench.transport.change(divisible_by(at_60("E4:2 F4", "G3:3"), 7))
    bench.wait(3000)
    assert bench.struck() == [(0, 60), (10, 64), (20, 65)]
    assert (10, -60) in bench.moves()
    assert bench.moves(SECOND) == [(0, 55), (30, -55)]


@pytest.mark.parametrize("silencing", [(0, {"muted": True}), (1, {"solo": True})])
def test_silencing_a_track_lifts_its_keys_and_its_pedal(bench, silencing):
    score = with_events(change_track(at_60("C4:4", "G3:4"), 0, program=0), (0, PEDAL_DOWN))
    bench.transport.play(score)
    bench.wait(500)
    assert len(bench.held) == 3
    bench.transport.change(change_track(score, silencing[0], **silencing[1]))
    bench.wait(10)
    assert bench.held == {Control(SECOND, Kind.KEY, 55)}


def test_a_note_touched_after_stopping_in_a_pedalled_bar_ends(bench):
    bench.transport.play(with_events(at_60("C4:4"), (0, PEDAL_DOWN), (4, PEDAL_UP)))
    bench.wait(500)
    bench.transport.stop()
    Audition(bench).touch([(voicing_of(0, 0), 64, 80)])
    bench.wait(50)
    assert [control.number for control in bench.held] == [64]
    assert [control.kind for control in bench.held] == [Kind.KEY]
    bench.wait(TOUCH_MS)
    assert not bench.held


def test_seeking_finds_the_pedal_bend_and_program_in_force(bench):
    bend_range = [(0, [0xB0, 101, 0]), (0, [0xB0, 100, 0]), (0, [0xB0, 6, 12])]
    later = [(1, PEDAL_DOWN), (1, [0xE0, 0, 96]), (1, [0xC0, 40])]
    score = change_track(with_events(at_60("C4 D4 E4"), *bend_range, *later), 0, program=0)
    names = [(Kind.CONTROLLER, 64), (Kind.BEND,), (Kind.BEND_RANGE,), (Kind.PRESET,)]
    for quarters, values in [(2, [127, 12288, 12, 40]), (0, [0, 8192, 12, 0])]:
        bench.transport.play(score, quarters * QUARTER)
        bench.wait(20)
        found = [bench.controls[Control(FIRST, *name)] for name in names]
        assert found == [*values[:3], Preset(1, 0, values[3]).code]


@pytest.mark.parametrize(
    ("choices", "expected"),
    [({}, [(80, 6), (40, 5)]), ({"program": 52, "volume": 60}, [(60, 52), (30, 52)])],
)
def test_a_files_changes_are_followed_but_the_users_choices_win(bench, tmp_path, choices, expected):
    score = change_track(at_60("C4 D4"), 0, program=6, volume=80)
    write_file(with_events(score, (1, [0xC0, 5]), (1, [0xB0, 7, 40])), tmp_path / "a.mid")
    bench.transport.play(change_track(read_file(tmp_path / "a.mid").score, 0, **choices))
    for volume, program in expected:
        bench.wait(800)
        assert bench.controls[Control(FIRST, Kind.CONTROLLER, 7)] == volume
        assert bench.controls[Control(FIRST, Kind.PRESET)] == Preset(1, 0, program).code


def test_one_pedal_serves_both_hands_but_not_another_instrument(bench):
    score = with_events(at_60("C5", "C3", "G4"), (0, PEDAL_DOWN))
    bench.transport.play(change_track(score, 2, program=40))
    bench.wait(20)
    assert {each.channel for each in bench.held if each.kind == Kind.CONTROLLER} == {FIRST, SECOND}


def test_a_unison_within_one_track_lasts_as_long_as_its_longer_note(bench):
    bench.transport.play(add_notes(at_60("C4:4"), 0, make_notes(QUARTER, QUARTER, 60)))
    bench.wait(5000)
    assert bench.moves() == [(0, 60), (10, 60), (40, -60)]


def test_the_metronome_counts_a_pickup_and_a_drone_holds_through_a_loop(bench):
    score = at_60("C4:4", meter="3/4", pickup=1)
    bench.transport.play(score, 0, None, (0, 4 * QUARTER), Accompaniment(True, (48, 55)))
    bench.wait(4500)
    clicks = [BEAT_CLICK, DOWNBEAT_CLICK, BEAT_CLICK, BEAT_CLICK, BEAT_CLICK]
    assert bench.struck(METRONOME_CHANNEL) == list(zip(range(0, 50, 10), clicks, strict=True))
    assert sorted(bench.moves(DRONE_CHANNEL)) == [(0, 48), (0, 55)]


def test_more_tracks_than_channels_all_sound_and_drums_get_a_kit(bench):
    tracks = [Track("", make_notes(index, 1, 60)) for index in range(300)]
    drums = Track("", make_notes(0, 0, 38, channel=9), program=0)
    bench.transport.play(Score((drums, *tracks), ticks_per_quarter=48))
    bench.wait(6000)
    assert sum(control.kind == Kind.KEY and value > 0 for _, control, value in bench.log) == 301
    assert bench.controls[Control(FIRST, Kind.PRESET)] == Preset(1, 128, 0).code
    assert not bench.held


def test_after_a_long_stall_it_goes_on_without_a_burst(bench):
    bench.transport.play(at_60("C4 D4 E4 F4"))
    bench.wait(10_000, attended=False)
    bench.wait(5000)
    assert [pitch for _, pitch in bench.struck()][-3:] == [62, 64, 65]
    assert bench.struck()[-1][0] - bench.struck()[-3][0] == 20


ticks = st.integers(0, 3 * QUARTER)
rows = st.lists(st.tuples(ticks, st.integers(0, QUARTER), st.integers(60, 62)), min_size=1)
scores = st.builds(
    lambda notes, pedal_quarter, muted: change_track(
        with_events(
            add_notes(at_60(), 0, make_notes(*zip(*notes, strict=True))),
            (pedal_quarter, PEDAL_DOWN),
        ),
        0,
        muted=muted,
    ),
    rows,
    st.integers(0, 2),
    st.booleans(),
)
loops = st.none() | st.tuples(ticks, ticks)
acts = st.tuples(st.sampled_from(["play", "change", "stop"]), scores, ticks, loops)


@given(st.lists(st.tuples(acts, st.sampled_from([0, 1, 2, 4, 5, 300, 1000])), max_size=6))
def test_nothing_hangs_after_any_run_of_seeks_loops_mutes_and_edits(steps):
    for ending in ("stop", "play out"):
        bench = Bench()
        for (act, score, tick, loop), wait_ms in steps:
            if act == "play":
                bench.transport.play(score, tick, loop=loop)
            elif act == "change":
                bench.transport.change(score, loop)
            else:
                bench.transport.stop()
            bench.wait(wait_ms)
        if ending == "stop":
            bench.transport.stop()
        else:
            bench.transport.change(at_60("G4"))
        bench.wait(10 if ending == "stop" else 1100)
        assert (bench.held, bench.queue, bench.transport.is_playing) == (set(), [], False)
