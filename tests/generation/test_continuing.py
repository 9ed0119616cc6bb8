from dataclasses import replace

import numpy as np
import pytest

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.casting import ALL_VOICES
from bachbyte_desktop.generation.request import Development, Task
from bachbyte_desktop.generation.settings import Model, Settings
from bachbyte_desktop.generation.takes import generate
from bachbyte_desktop.generation.tasks.continuing import continue_phrase, notes_follow
from bachbyte_desktop.score.edits import add_notes, change_notes
from bachbyte_desktop.score.key import Key, KeyChange
from bachbyte_desktop.score.notes import DRUM_CHANNEL, changed, end_ticks, make_notes
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import Track
from bachbyte_desktop.theory.transposing import shift_pitch
from benchmarks.following import pace_error, repeats_phrase, reuses_motif, share_different
from benchmarks.material import labelled_keys, melodies, opening
from tests.generation.asking import (
    BOTH_KINDS,
    HYMN,
    TUNE,
    ids_of,
    new_notes,
    pitch_classes_at,
    take,
    tracks_written,
)
from tests.pieces import QUARTER, heard, piece

BAR = 4 * QUARTER


@pytest.mark.parametrize("model", Model)
def test_a_line_goes_on_alone_from_where_it_ends(model):
    phrase = piece(TUNE)
    result = take(continue_phrase(phrase, None, 4), model)
    assert tracks_written(result) == [0]
    notes = new_notes(result, 0)
    assert (notes["start_tick"][0], end_ticks(notes)[-1]) == (4 * BAR, 8 * BAR)
    assert heard(result.score)[0][: phrase.note_count] == heard(phrase)[0]


@pytest.mark.parametrize("model", Model)
def test_every_public_tune_goes_on_in_its_key_and_like_itself(model, shared):
    keys = labelled_keys()
    for name, tune in melodies().items():
        whole = take(continue_phrase(tune, None, 8), model)
        key = keys.get(name, whole.request.key)
        assert whole.request.key == key
        known = {*key.scale, *(tune.all_notes()["pitch"] % 12).tolist(), (key.tonic - 1) % 12}
        assert np.isin(new_notes(whole, 0)["pitch"] % 12, list(known)).mean() >= 0.9, name

        one, other = generate(
            continue_phrase(opening(tune, 4), None, 4), Settings(model=model, takes=2)
        )
        assert reuses_motif(one) or reuses_motif(other), name
        assert max(pace_error(one), pace_error(other)) <= 0.3, name
        assert not repeats_phrase(one), name
        assert share_different(one, other) >= 1 / 3, name


@pytest.mark.parametrize("model", Model)
def test_the_seed_and_the_phrase_decide_the_notes(model):
    def sequel(line, seed):
        request = continue_phrase(piece(line), None, 4, key=Key())
        return new_notes(take(request, model, seed=seed), 0)["pitch"].tolist()

    rising, falling = "C4 D4 E4 F4 G4 E4 G4:2", "C5 B4 A4 G4 F4 E4 G4:2"
    assert sequel(rising, 1) == sequel(rising, 1)
    assert sequel(rising, 1) != sequel(rising, 2)
    assert sequel(rising, 1) != sequel(falling, 1)


@pytest.mark.parametrize("model", BOTH_KINDS)
@pytest.mark.parametrize("semitones", [-41, -24, -7, 6, 17, 36])
def test_any_key_and_octave_keeps_its_register(model, semitones):
    phrase = shift_pitch(piece(TUNE), ids_of(piece(TUNE)), semitones)
    result = take(continue_phrase(phrase, None, 4), model)
    pitches = new_notes(result, 0)["pitch"] - semitones
    assert pitches.min() >= 62 and pitches.max() <= 81
    assert np.isin(pitches % 12, (*Key().scale, 6)).all()


@pytest.mark.parametrize("model", BOTH_KINDS)
def test_the_phrases_voices_go_on_unless_all_are_asked_for(model):
    duet = piece(HYMN[0], "", "", HYMN[3])
    assert tracks_written(take(continue_phrase(duet, None, 2), model)) == [0, 3]
    everyone = take(continue_phrase(duet, None, 2, voices=ALL_VOICES), model)
    assert tracks_written(everyone) == [0, 1, 2, 3]
    assert new_notes(everyone, 1)["start_tick"][0] == 2 * BAR


@pytest.mark.parametrize("model", BOTH_KINDS)
def test_chords_in_one_track_go_on_as_chords_at_their_own_pace(model):
    phrase = piece("C4+E4+G4:2 C4+F4+A4:2 B3+D4+G4:2 C4+E4+G4:2")
    result = take(continue_phrase(phrase, None, 4), model)
    assert tracks_written(result) == [0]
    starts, counts = np.unique(new_notes(result, 0)["start_tick"], return_counts=True)
    assert starts.tolist() == list(range(2 * BAR, 6 * BAR, 2 * QUARTER))
    assert set(counts) == {3}
    assert np.mean([len(pitch_classes_at(result.score, tick)) for tick in starts]) > 2.5


@pytest.mark.parametrize("model", Model)
@pytest.mark.parametrize(
    ("line", "meter", "unit"),
    [
        (
            "C5:1/3 D5:1/3 E5:1/3 G5 E5:2/3 D5:1/3 C5 D5:1/3 E5:1/3 F5:1/3 E5 D5:2",
            "4/4",
            QUARTER // 3,
        ),
        ("G4 G4:1/2 A4:1/2 B4:1/2 C5:1/2 D5 B4:1/2 G4:3/2", "6/8", QUARTER // 2),
    ],
)
def test_triplets_and_compound_time_keep_their_subdivision(model, line, meter, unit):
    result = take(continue_phrase(piece(line, meter=meter), None, 4, voices=ALL_VOICES), model)
    assert unit in new_notes(result, 0)["length_ticks"]
    assert not (result.score.all_notes()["start_tick"] % unit).any()


@pytest.mark.parametrize("model", BOTH_KINDS)
def test_a_phrase_with_rests_that_ends_mid_bar_goes_on_at_once(model):
    result = take(continue_phrase(piece("C4 r E4 G4 A4 G4:1/2"), None, 4), model)
    notes = new_notes(result, 0)
    assert notes["start_tick"][0] == 5.5 * QUARTER
    assert end_ticks(notes)[-1] == 6 * BAR
    assert (notes["start_tick"][1:] > end_ticks(notes)[:-1]).any()


def test_loose_timing_is_continued_in_time_and_left_as_played():
    chance = np.random.default_rng(1)
    played = change_notes(
        piece(TUNE),
        ids_of(piece(TUNE)),
        lambda notes: changed(
            notes,
            start_tick=(notes["start_tick"] + chance.integers(-25, 25, len(notes))).clip(0),
            length_ticks=notes["length_ticks"] * 0.9,
        ),
    )
    result = take(continue_phrase(played, None, 4))
    assert new_notes(result, 0)["start_tick"][0] == 4 * BAR
    assert not (new_notes(result, 0)["start_tick"] % (QUARTER // 2)).any()
    assert heard(result.score)[0][: played.note_count] == heard(played)[0]


def test_notes_that_follow_are_pushed_back_or_replaced():
    score = piece(TUNE, "C4:16")
    phrase = ids_of(score, 0, end_tick=2 * BAR)
    assert notes_follow(score, phrase)
    assert not notes_follow(score, ids_of(score, 0))
    later = [note for note in heard(score)[0] if note[0] >= 8]

    inserted = take(continue_phrase(score, phrase, 1, insert=True)).score
    assert heard(inserted)[0][-len(later) :] == [(at + 4, *rest) for at, *rest in later]
    replaced = take(continue_phrase(score, phrase, 1, insert=False)).score
    assert not np.isin(ids_of(score, 0, 2 * BAR, 3 * BAR), ids_of(replaced)).any()
    assert heard(replaced)[0][-3:] == later[-3:]
    assert replaced.tracks[1] == score.tracks[1]


def test_one_part_of_a_band_is_extended_and_the_rest_is_left():
    score = piece(TUNE, "C3+G3:32", tracks=(Track("Lead"), Track("Pad"), Track("Kit")))
    score = change_notes(
        score, ids_of(score, 0), lambda notes: changed(notes, channel=3, velocity=101)
    )
    score = add_notes(score, 2, make_notes(np.arange(32) * QUARTER, 60, 36, channel=DRUM_CHANNEL))
    assert not notes_follow(score, ids_of(score, 0))
    result = take(continue_phrase(score, ids_of(score, 0), 4))
    assert result.score.tracks[1:] == score.tracks[1:]
    assert set(new_notes(result, 0)[["channel", "velocity"]].tolist()) == {(3, 101)}
    with pytest.raises(BachByteError, match="drums"):
        continue_phrase(score, ids_of(score, 2), 4)


def test_an_empty_piece_gets_a_whole_chorale():
    request = continue_phrase(Score(), None, 4)
    assert request.task is Task.COMPOSE
    assert tracks_written(take(request)) == [0, 1, 2, 3]


@pytest.mark.parametrize("model", BOTH_KINDS)
def test_an_answer_starts_like_the_phrase_and_closes_on_the_tonic(model):
    request = continue_phrase(
        piece(TUNE), None, 4, development=Development.ANSWER, voices=ALL_VOICES, key=Key()
    )
    result = take(request, model)
    assert (
        new_notes(result, 0)["pitch"][:8].tolist() == piece(TUNE).all_notes()["pitch"][:8].tolist()
    )
    assert [track.notes["pitch"][-1] % 12 for track in result.score.tracks[::3]] == [0, 0]


def test_a_sequence_moves_the_motif_along_the_scale():
    scale = [pitch for pitch in range(128) if pitch % 12 in Key().scale]
    phrase = piece("C4 D4 E4 C4 G4 F4 E4:2")
    result = take(continue_phrase(phrase, None, 4, development=Development.SEQUENCE))
    steps = np.searchsorted(scale, result.score.tracks[0].notes["pitch"]).reshape(3, 7)
    assert len(set(np.diff(steps, axis=0).ravel().tolist()) - {0}) == 1


def test_follow_runs_from_bachs_rhythm_to_the_phrases():
    phrase = piece("C5:3/4 D5:1/4 " * 3 + "E5 " + "D5:3/4 C5:1/4 " * 3 + "B4")

    def sixteenths(follow):
        notes = new_notes(take(continue_phrase(phrase, None, 4, follow=follow)), 0)
        return (notes["length_ticks"] == QUARTER // 4).sum()

    assert sixteenths(0) == 0
    assert sixteenths(1) >= 9


def test_the_key_that_the_user_set_wins():
    score = replace(piece("C5 E5 A4 C5"), keys=(KeyChange(0, Key.parse("F major"), chosen=True),))
    result = take(continue_phrase(score, None, 4, cadence=True))
    assert result.score.tracks[0].notes["pitch"][-1] % 12 == 5
