"""What FluidSynth really makes of the transport's messages."""

import os
import queue
import sys
import time
from dataclasses import replace

import numpy as np
import pytest

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.playback.audition import Audition
from bachbyte_desktop.playback.fonts import BUILT_IN_FONT, catalogue, choose_font, fonts_to_try
from bachbyte_desktop.playback.keyboard import MidiKeyboard
from bachbyte_desktop.playback.library import fluid
from bachbyte_desktop.playback.mixing import with_instrument
from bachbyte_desktop.playback.rack import Rack
from bachbyte_desktop.playback.schedule import Accompaniment
from bachbyte_desktop.playback.transport import Transport
from bachbyte_desktop.playback.voicing import loudness_db
from bachbyte_desktop.score.edits import change_track
from bachbyte_desktop.score.tempo import TempoChange
from bachbyte_desktop.score.track import MidiEvent
from tests.pieces import piece
from tests.playback.listening import (
    NEEDS_SERVER,
    RATE,
    has_sound_server,
    hear,
    hertz_of,
    level,
    null_sink,
    onset_seconds,
    strength,
    stretch,
    strongest,
)

BRISK = (TempoChange.of(0, 120),)
HYMN = piece("A4 B4 C#5 D5", "F#4 G4 A4 A4", "D4 D4 E4 F#4", "D3 G3 A2 D3")


@pytest.mark.skipif(not has_sound_server(), reason=NEEDS_SERVER)
def test_recorded_playback_has_the_right_pitches_at_the_right_times():
    melody = [72, 74, 77, 79, 76]
    score = piece("r C5 D5:1/2 F5:1/2 G5 E5", tempos=BRISK)
    with null_sink() as recorder, Rack([]) as rack:
        rack.synth.open_device()
        transport = Transport(rack.synth, rack.voicing_of)
        transport.play(score)
        while transport.is_playing:
            time.sleep(0.05)
            transport.advance()
        frames = recorder.frames()
    # A busy machine can starve the server, which fills in with digital silence.
    frames = frames[np.abs(frames).max(axis=1) > 0]
    onsets = np.array([onset_seconds(frames, pitch) for pitch in melody])
    assert onsets - onsets[0] == pytest.approx([0, 0.5, 0.75, 1, 1.5], abs=0.025)
    notes = [stretch(frames, onset + 0.08, onset + 0.22) for onset in onsets]
    assert [strongest(note, range(60, 84)) for note in notes] == melody


def test_two_voices_in_unison_do_not_cut_each_other_short(organ):
    frames = hear(organ, piece("C5:6", "r C5", tempos=BRISK), 3)
    assert level(stretch(frames, 2.5, 2.9)) > 0.5 * level(stretch(frames, 0.2, 0.5)) > 0.001


def test_all_is_quiet_after_a_stop_in_a_pedalled_bar_and_a_touch(organ):
    pedalled = change_track(piece("C5 D5:8"), 0, events=(MidiEvent(0, bytes([0xB0, 64, 127])),))
    assert strength(hear(organ, pedalled, 3)[-RATE // 4 :], 72) > 0.005
    Audition(organ.synth).touch([(organ.voicing_of(0, 19), 67, 80)])
    frames = organ.synth.render(4 * RATE)
    assert strength(stretch(frames, 0.1, 0.3), 67) > 0.005
    assert level(stretch(frames, 3.5, 4)) < 1e-4


def test_bends_pan_and_the_metronome_are_heard(organ):
    bent = change_track(piece("C5:4"), 0, pan=0, events=(MidiEvent(0, bytes([0xE0, 127, 127])),))
    frames = stretch(hear(organ, bent, 0.3), 0.05, 0.2)
    assert strongest(frames, range(66, 80)) == 74
    assert level(frames[:, 0]) > 3 * level(frames[:, 1])
    organ.synth.render(4 * RATE)
    frames = hear(organ, piece("r:4 C4", tempos=BRISK), 1, accompaniment=Accompaniment(True))
    assert level(stretch(frames, 0.5, 0.54)) > 0.02 > 5 * level(stretch(frames, 0.45, 0.49))


def test_the_catalogue_is_matched_in_loudness(general_midi):
    levels = []
    for program in catalogue().values():
        levels.append(loudness_db(hear(general_midi, with_instrument(HYMN, program), 3)))
        general_midi.synth.silence()
    assert max(levels) - min(levels) < 4


def test_a_large_band_does_not_clip(general_midi):
    band = replace(HYMN, tracks=tuple(replace(each, volume=127) for each in HYMN.tracks * 4))
    assert 0.1 < np.abs(hear(general_midi, band, 2)).max() < 1


def test_a_note_above_an_instruments_compass_still_sounds(general_midi):
    assert level(hear(general_midi, piece("G7"), 0.5)) > 0.002


@pytest.mark.parametrize("pitch", range(24, 109, 7))
def test_the_built_in_organ_is_in_tune_and_its_loop_has_no_click(organ, pitch):
    Audition(organ.synth).press(organ.voicing_of(0, 19), pitch, 80)
    sound = stretch(organ.synth.render(3 * RATE), 0.5, 3).mean(axis=1)
    spectrum = np.abs(np.fft.rfft(sound * np.blackman(len(sound)), 2**21))
    hertz = np.fft.rfftfreq(2**21, 1 / RATE)
    assert abs(1200 * np.log2(hertz[spectrum.argmax()] / hertz_of(pitch))) < 2
    # A click would spread energy between the harmonics.
    harmonic = hertz / hertz_of(pitch)
    between = np.abs(harmonic - harmonic.round()) > 0.3
    assert np.sum(spectrum[between] ** 2) < 1e-4 * np.sum(spectrum**2)


def test_a_lacking_instrument_is_reported_and_the_organ_stands_in(organ):
    score = change_track(piece("C5"), 0, program=0)
    assert [name for name, program in catalogue().items() if organ.has(program)] == ["Pipe organ"]
    assert "Choose SoundFont" in organ.notices_for(score)[0]
    assert organ.notices_for(HYMN) == []
    assert strongest(hear(organ, score, 0.4), range(60, 84)) == 72


@pytest.mark.parametrize("kept_bytes", [0, 30, 500_000, -200])
def test_a_damaged_or_missing_font_is_named_and_passed_over(tmp_path, kept_bytes):
    cut, whole = tmp_path / "cut.sf2", tmp_path / "Orgue à moi.sf2"
    cut.write_bytes(BUILT_IN_FONT.read_bytes()[:kept_bytes])
    whole.write_bytes(BUILT_IN_FONT.read_bytes())
    with Rack([cut, tmp_path / "gone.sf2", whole]) as rack:
        assert rack.font == whole
        assert "cut.sf2 is damaged" in rack.notices[0]
        assert "gone.sf2 is missing" in rack.notices[1]


def test_the_users_font_comes_first_until_it_is_forgotten(tmp_path):
    usual = fonts_to_try()
    choose_font(tmp_path / "mine.sf3")
    assert fonts_to_try() == [tmp_path / "mine.sf3", *usual]
    choose_font(None)
    assert fonts_to_try() == usual


def test_a_missing_device_or_library_gives_the_remedy(organ, monkeypatch):
    monkeypatch.setenv("BACHBYTE_AUDIO", "none")
    with pytest.raises(BachByteError, match="connect speakers"):
        organ.synth.open_device()
    monkeypatch.setitem(sys.modules, "fluidsynth", None)
    with pytest.raises(BachByteError, match="Sound needs FluidSynth"):
        fluid.__wrapped__()


@pytest.mark.skipif(sys.platform != "linux", reason="a pipe stands in for a keyboard on Linux")
def test_a_midi_keyboard_reports_keys_and_nothing_else(tmp_path):
    os.mkfifo(tmp_path / "keys")
    wire = os.open(tmp_path / "keys", os.O_RDWR)
    heard = queue.Queue()
    keyboard = MidiKeyboard(lambda *key: heard.put(key), tmp_path / "keys")
    try:
        os.write(wire, bytes([0x90, 60, 99, 0xB0, 1, 5, 0x80, 60, 64, 0x93, 64, 0]))
        assert [heard.get(timeout=10) for _ in range(3)] == [(60, 99), (60, 0), (64, 0)]
    finally:
        keyboard.close()
        os.close(wire)
