from dataclasses import replace

import numpy as np
import pytest

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.request import Texture
from bachbyte_desktop.generation.settings import Model
from bachbyte_desktop.generation.tasks.harmonizing import harmonize
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.meter import Meter, MeterChange
from bachbyte_desktop.score.notes import changed
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import Track
from bachbyte_desktop.theory.transposing import shift_pitch
from bachbyte_desktop.theory.voice_leading import RANGES
from benchmarks.harmony import ends_rightly
from benchmarks.material import labelled_keys, melodies
from tests.generation.asking import (
    BOTH_KINDS,
    HYMN,
    TUNE,
    chord_at,
    ids_of,
    parallel_count,
    pitch_classes_at,
    take,
    tracks_written,
)
from tests.pieces import QUARTER, heard, piece

TRIADS = [{(root + step) % 12 for step in (0, third, 7)} for root in range(12) for third in (3, 4)]


def is_triad(pitch_classes):
    return len(pitch_classes) > 1 and any(pitch_classes <= triad for triad in TRIADS)


@pytest.mark.parametrize("model", Model)
def test_a_melody_gets_three_clean_voices_in_range(model):
    tune = piece(TUNE)
    result = take(harmonize(tune), model)
    assert result.score.tracks[0] == tune.tracks[0]
    for track, (lowest, highest) in zip(result.score.tracks, RANGES, strict=True):
        assert track.notes["length_ticks"].sum() == 16 * QUARTER
        assert lowest <= track.notes["pitch"].min() and track.notes["pitch"].max() <= highest
    assert parallel_count(result.score) == 0


@pytest.mark.parametrize("model", BOTH_KINDS)
def test_public_tunes_end_on_the_tonic_or_a_half_cadence(model, shared):
    tunes = melodies()
    for name, key in list(labelled_keys().items())[model is Model.RNN :: 2]:
        score = take(harmonize(tunes[name]), model).score
        assert [track.name for track in score.tracks[1:]] == ["Alto", "Tenor", "Bass"]
        assert ends_rightly(score, key), name


@pytest.mark.parametrize("model", BOTH_KINDS)
def test_a_given_key_wins_and_a_tune_left_open_gets_a_half_cadence(model):
    def last_chord(line, key):
        score = take(harmonize(piece(line), key=Key.parse(key)), model).score
        assert score.keys[0].chosen
        return chord_at(score, score.end_tick - 1)[-1] % 12

    assert last_chord("E5 D5 C5 B4 C5 D5 C5:2", "C major") == 0
    assert last_chord("E5 D5 C5 B4 C5 D5 C5:2", "A minor") == 9
    assert last_chord("C5 D5 E5 C5 F5 E5 D5:2", "C major") == 7
    assert last_chord("E5 D5 C5 B4 C5 B4 A4:2", "C major") == 9
    assert last_chord("A4 B4 C5 D5 E5 F5 G5:2", "A minor") == 0


def test_held_chords_stay_under_a_tune_that_dips_between_beats():
    tune = piece("C5:0.5 D4:0.5 B4:0.5 D4:0.5 C5:0.5 E4:0.5 G4 A4:0.5 C4:0.5 B4:0.5 D4:0.5 C5:2")
    for seed in range(3):
        score = take(harmonize(tune, texture=Texture.PLAIN), Model.RNN, seed=seed).score
        chords = [chord_at(score, tick) for tick in tune.all_notes()["start_tick"].tolist()]
        assert all(chord[0] == max(chord) for chord in chords)


def test_the_last_chord_is_let_go_with_a_played_tune():
    notes = piece(TUNE).tracks[0].notes
    played = Track("", changed(notes, length_ticks=notes["length_ticks"] * 17 // 20))
    score = take(harmonize(Score((played,), next_note_id=len(notes))), Model.RNN).score
    assert [track.end_tick for track in score.tracks] == [played.end_tick] * 4


@pytest.mark.parametrize("model", BOTH_KINDS)
def test_the_voices_under_an_alto_s_tune_can_still_be_sung(model):
    score = take(harmonize(piece("C4 C4 D4 C4 B3 G3 C4:2 E4 D4 C4 B3 A3 B3 C4:2")), model).score
    for track, (lowest, _) in zip(score.tracks[1:], RANGES[1:], strict=True):
        assert track.notes["pitch"].min() >= lowest


@pytest.mark.parametrize("model", BOTH_KINDS)
def test_plain_texture_moves_only_with_the_tune_and_on_beats(model):
    tune = piece(TUNE)
    score = take(harmonize(tune, texture=Texture.PLAIN), model).score
    onsets = set(tune.all_notes()["start_tick"].tolist()) - {5 * QUARTER // 2, 21 * QUARTER // 2}
    for track in score.tracks[1:]:
        assert set(track.notes["start_tick"].tolist()) == onsets
    assert np.mean([is_triad(pitch_classes_at(score, tick)) for tick in onsets]) >= 0.7


@pytest.mark.parametrize("model", BOTH_KINDS)
def test_fermatas_get_held_root_position_triads(model):
    tune = replace(
        piece("G4 A4 B4 C5 D5 C5 B4 A4 G4 A4 G4:2"), fermatas=(6 * QUARTER, 10 * QUARTER)
    )
    score = take(harmonize(tune), model).score
    for tick in score.fermatas:
        assert all(tick in track.notes["start_tick"] for track in score.tracks)
        chord = chord_at(score, tick)
        assert {(pitch - chord[-1]) % 12 for pitch in chord} - {7} in ({0, 3}, {0, 4})


def test_phrase_ends_are_found_at_long_notes_and_rests_but_not_marked():
    request = harmonize(
        piece("G4 " + "C5 D5 E5 D5 C5 B4 A4 " + "G4 C5 D5 E5 F5 E5 D5:2 " * 2, pickup=1)
    )
    assert [start / QUARTER for start, _ in request.phrase_ends] == [14, 22]
    assert take(request).score.fermatas == ()


@pytest.mark.parametrize("model", BOTH_KINDS)
@pytest.mark.parametrize("meter", ["2/2", "2/4", "3/4", "6/8", "9/8", "5/8", "3/2"])
def test_pickups_rests_and_changes_of_metre(model, meter):
    tune = piece(
        "G4:1/2 C5:3/2 D5:1/2 E5 r:1/2 D5:1/2 C5 B4:1/2 A4 G4:3/2 B4 C5:3", meter=meter, pickup=0.5
    )
    change = MeterChange(tune.bars.numbered(2).start_tick, Meter(4, 4))
    score = take(harmonize(replace(tune, meters=(*tune.meters, change))), model).score
    for tick in range(0, tune.end_tick, QUARTER // 4):
        assert len(chord_at(score, tick)) == 4 * len(chord_at(tune, tick))


@pytest.mark.parametrize("semitones", [-12, 12, 24])
def test_a_soprano_outside_its_range_stays_on_top(semitones):
    tune = shift_pitch(piece(TUNE), ids_of(piece(TUNE)), semitones)
    score = take(harmonize(tune)).score
    for tick in range(0, tune.end_tick, QUARTER):
        assert max(chord_at(score, tick)) == chord_at(tune, tick)[0]
        assert min(chord_at(score, tick)) >= 29


def test_a_low_line_with_no_voices_name_becomes_the_bass():
    result = take(harmonize(piece(HYMN[3], tracks=(Track("Cello"),))))
    assert [track.name for track in result.score.tracks] == ["Soprano", "Alto", "Tenor", "Cello"]
    assert "taken as the bass" in result.notices[0]


def test_given_voices_stay_and_only_gaps_are_written():
    score = piece(HYMN[0], "C4 D4", "", HYMN[3])
    result = take(harmonize(score))
    assert tracks_written(result) == [1, 2]
    assert heard(result.score)[1][:2] == heard(score)[1]


def test_filling_only_the_gaps_of_four_parts_says_so():
    result = take(harmonize(piece(HYMN[0], "C4 D4", *HYMN[2:])))
    assert tracks_written(result) == [1]
    assert "only their gaps" in result.notices[0]


def test_a_finished_hymn_is_harmonized_afresh_and_says_so():
    result = take(harmonize(piece(*HYMN)))
    assert tracks_written(result) == [1, 2, 3]
    assert "rewritten" in result.notices[0]


@pytest.mark.parametrize("model", BOTH_KINDS)
def test_every_voice_has_a_note_for_each_syllable(model):
    tune = piece("C5:3/4 C5:1/4 C5 D5:1/2 D5:1/2 E5 D5:2 C5:2")
    tune = replace(tune, lyrics={int(each): (Syllable("la"),) for each in ids_of(tune)})
    for track in take(harmonize(tune), model).score.tracks:
        assert np.isin(tune.all_notes()["start_tick"], track.notes["start_tick"]).all()


def test_there_must_be_a_melody():
    with pytest.raises(BachByteError, match="no melody"):
        harmonize(Score())
