import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bachbyte_desktop.editor.style_sources import sources_from
from bachbyte_desktop.formats.files import read_file, write_file
from bachbyte_desktop.generation.catalogue import style_named
from bachbyte_desktop.generation.learnt.idiom import Idiom
from bachbyte_desktop.generation.learnt.learning import learnt
from bachbyte_desktop.generation.learnt.material import Material, Source, typed_source
from bachbyte_desktop.generation.learnt.phrases import phrases_of
from bachbyte_desktop.generation.learnt.saving import save_style
from bachbyte_desktop.generation.request import Development
from bachbyte_desktop.generation.revising import more_like
from bachbyte_desktop.generation.settings import Model, Settings, Smoothing
from bachbyte_desktop.generation.tasks.composing import compose
from bachbyte_desktop.generation.tasks.continuing import continue_phrase
from bachbyte_desktop.generation.tasks.filling import fill
from bachbyte_desktop.generation.tasks.harmonizing import harmonize
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.meter import Meter
from bachbyte_desktop.score.notes import end_ticks
from bachbyte_desktop.score.piece import Score
from tests.generation.learnt.styles_made import HYMN, hymn, new_notes, take, typed
from tests.pieces import QUARTER, piece


def test_tunes_in_any_key_and_octave_teach_the_same_phrase():
    in_c, in_e_flat = "C4 E4 G4 F4 E4 D4 B3 C4", "Eb3 G3 Bb3 Ab3 G3 F3 D3 Eb3"
    (first,), (second,) = phrases_of(piece(in_c)), phrases_of(piece(in_e_flat))
    assert first.rows.tolist() == second.rows.tolist()
    (minor,) = phrases_of(piece("D4 F4 A4 Bb4 A4 E4 C#4 D4"))
    assert (minor.tonic, (minor.chords[:3, 0] % 12).tolist()) == (9, [9, 0, 4])


def test_counting_never_crosses_a_fermata_or_a_rest():
    score = piece("C4 D4 E4 G4 A4 F4 r:2 B3 C4", fermatas=(2 * QUARTER,))
    idiom = Idiom(phrases_of(score, Key()))
    counted = {
        (idiom.tunes[before] % 12, idiom.tunes[after] % 12)
        for (before,) in idiom.counts.contexts(1)
        for after in idiom.counts.after([before])
    }
    assert counted == {(0, 2), (2, 4), (7, 9), (9, 5), (11, 0)}


@pytest.mark.parametrize("model", Model)
@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("Eb3 G3 Bb3:2 Ab3 G3 F3 D3 Eb3:2 F3:2", "Eb"),
        ("F#5 A5 C#6:2 B5 A5 G#5 F#5 D6:2 C#6:2", "F# minor"),
    ],
)
def test_a_phrase_goes_on_in_its_own_key_and_register(model, line, key):
    score, key = piece(line), Key.parse(key)
    request = continue_phrase(score, None, 8, follow=0, cadence=True)
    pitches = new_notes(take(request, typed(), model=model))["pitch"]
    assert set(pitches % 12) <= set(key.scale)
    assert pitches[-1] % 12 == key.tonic
    assert abs(np.median(pitches) - np.median(score.all_notes()["pitch"])) <= 6


def test_a_continuation_takes_up_the_rhythm_of_the_phrase():
    score = piece("C4:1/3 D4:1/3 E4:1/3 G4 E4:3/4 D4:1/4 C4 " * 2)
    notes = new_notes(take(continue_phrase(score, None, 2, follow=1), typed()))
    assert notes["length_ticks"][:7].tolist() == [160, 160, 160, 480, 360, 120, 480]


def test_an_answer_starts_like_the_phrase():
    score = piece("C4 E4 G4:2 F4 E4 D4:2")
    request = continue_phrase(score, None, 2, development=Development.ANSWER)
    assert new_notes(take(request, typed()))["pitch"][:3].tolist() == [60, 64, 67]


@pytest.mark.parametrize("meter", ["4/4", "3/4", "6/8", "5/4", "2/2"])
def test_the_rhythm_keeps_in_step_with_any_bar_lines(meter):
    request = compose(Score(), 16, meter=Meter.parse(meter), voices={0})
    notes = new_notes(take(request, typed()))
    assert notes["start_tick"][1:].tolist() == end_ticks(notes)[:-1].tolist()
    assert (notes["start_tick"][0], end_ticks(notes)[-1]) == (0, request.end_tick)
    downbeats = [bar.start_tick for bar in request.score.bars.between(0, request.end_tick)]
    assert np.isin(downbeats, notes["start_tick"]).mean() >= 0.9


@pytest.mark.parametrize("model", Model)
def test_a_polyphonic_style_harmonizes_in_another_key(model):
    tune = piece("F#4 G4 A4 A4 B4 A4 G4 F#4 F#4 E4 D4:2")
    made = take(harmonize(tune), hymn(), model=model)
    assert made.score.tracks[0] == tune.tracks[0]
    lines = [track.notes["pitch"] for track in made.score.tracks]
    chords = np.array(lines).T
    assert (np.diff(chords) <= 0).all()
    assert set(chords.ravel() % 12) <= set(Key.parse("D").scale)
    assert not np.isin(abs(chords[:, :1] - chords[:, 1:]) % 12, (1, 11)).any()
    assert chords[-1, -1] % 12 == 2


def test_a_style_writes_as_many_voices_as_it_has():
    duet = hymn(HYMN[::3])
    assert style_named(save_style(duet)).voices == {0, 3}
    made = take(harmonize(piece("E4 F4 G4 E4 D4 C4:3")), duet)
    assert [len(track.notes) > 0 for track in made.score.tracks] == [True, False, False, True]
    assert "left out: Alto, Tenor" in made.notices[0]


def test_a_small_corpus_says_so_and_backs_off():
    tiny = typed("C4 D E, E4 D C, G4 F E", "tiny")
    made = take(compose(Score(), 4, voices={0}), tiny, model=Model.MARKOV3)
    assert "too small for order 3" in made.notices[0]
    assert end_ticks(new_notes(made))[-1] == 16 * QUARTER
    assert min(made.draft.orders.values()) < 3
    assert not take(compose(Score(), 4, voices={0}), "yaman", model=Model.MARKOV3).notices


def test_more_like_this_keeps_some_of_a_take():
    made = take(continue_phrase(piece("C4 E4 G4:2 F4 E4 D4:2"), None, 8), typed())
    (varied,) = more_like(made, Settings("tunes", takes=1))
    old, new = (set(new_notes(each)[["start_tick", "pitch"]].tolist()) for each in (made, varied))
    assert len(old) / 2 < len(old & new) < len(old)


_NOTES = st.sampled_from(["C4", "F#4:1/2", "E2:2", "r", "A6:1/3", "G4:3/2", "D4+G4", "r:5"])
_LINES = st.lists(_NOTES, max_size=10).map(lambda words: " ".join(["B3", *words]))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(_LINES, min_size=1, max_size=4),
    st.sampled_from(["4/4", "6/8", "3/2"]),
    st.sampled_from([typed, hymn, lambda: "yaman"]),
    st.sampled_from(Model),
    st.sampled_from(Smoothing),
    st.booleans(),
)
def test_new_notes_lie_only_where_there_is_room(lines, meter, style, model, smoothing, fills):
    score = piece(*lines, meter=meter)
    request = fill(score, 0, 12 * QUARTER) if fills else continue_phrase(score, None, 2)
    made = take(request, style(), model=model, smoothing=smoothing)
    assert len(made.ids)
    for part in request.free_parts:
        notes = made.draft.lines[part.voice]
        assert (notes["length_ticks"] > 0).all()
        assert (notes["start_tick"][1:] >= end_ticks(notes)[:-1]).all()
        for start, end in zip(notes["start_tick"], end_ticks(notes), strict=True):
            assert any(first <= start and end <= last for first, last in part.free)


def test_a_style_of_public_melodies_continues_a_phrase_after_a_restart(shared, tmp_path):
    sources, notices = sources_from([shared / "files" / "melodies"])
    assert (len(sources), notices) == (17, [])
    save_style(learnt(Material("Folk songs", tuple(sources))))
    write_file(piece("A4 C#5 E5:2 D5 C#5 B4 G#4"), tmp_path / "in.mid")
    script = (
        "from bachbyte_desktop.cli import main\n"
        f"for model in {[model.value for model in Model]}:\n"
        "    words = f'continue in.mid --bars 4 --seed 1 --model {model} -o {model}.mid'.split()\n"
        "    assert main([*words, '--style', 'folk songs']) == 0"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    for model in Model:
        score = read_file(tmp_path / f"{model}.mid").score
        pitches = score.all_notes()["pitch"][7:]
        assert score.end_tick == 24 * score.ticks_per_quarter
        assert len(pitches) >= 8
        assert np.isin(pitches % 12, Key.parse("A").scale).mean() > 0.9


@pytest.mark.parametrize("key", ["E minor", "F#", "G", "Bb minor"])
def test_a_new_tune_lies_in_its_voice_whatever_the_key(key):
    request = compose(Score(), 8, key=Key.parse(key), voices={0})
    assert 62 <= np.median(new_notes(take(request, typed()))["pitch"]) <= 77


def test_a_piece_added_to_sargam_phrases_is_moved_to_their_sa():
    in_d = Source("In D", tuple(phrases_of(piece("C#4 E4 F#4 G#4 D4"), Key.parse("D lydian"))))
    material = Material("", (typed_source("", "raga: Yaman\n.N R G M S")[0], in_d))
    first, second = (phrase.chords.ravel() % 12 for phrase in material.phrases)
    assert first.tolist() == second.tolist() == [11, 2, 4, 6, 0]
