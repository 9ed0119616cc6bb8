import numpy as np
import pytest

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.chorale.novelty import recites
from bachbyte_desktop.generation.request import MOST_BARS, Form
from bachbyte_desktop.generation.settings import Model, Settings, Smoothing, Step
from bachbyte_desktop.generation.takes import generate
from bachbyte_desktop.generation.tasks.composing import compose
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.meter import Meter
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.training.corpus import chorale_scores, sketch_of
from tests.generation.asking import BOTH_KINDS, HYMN, chord_at, parallel_count, take
from tests.pieces import QUARTER, heard, piece


@pytest.mark.parametrize("model", Model)
@pytest.mark.parametrize(("key", "meter"), [("Eb major", "4/4"), ("F# minor", "3/4"), ("A", "6/8")])
def test_a_chorale_has_its_length_phrases_and_a_final_cadence(model, key, meter):
    key, meter = Key.parse(key), Meter.parse(meter)
    score = take(compose(Score(), 8, key=key, meter=meter), model).score
    assert (score.keys[0].key, score.meters[0].meter) == (key, meter)
    assert [t.notes["length_ticks"].sum() for t in score.tracks] == [
        8 * meter.bar_ticks(QUARTER)
    ] * 4
    assert len(score.fermatas) >= 2
    last = [(pitch - key.tonic) % 12 for pitch in chord_at(score, score.end_tick - 1)]
    assert last[0] == last[-1] == 0
    assert set(last) - {7} in ({0, 4}, {0, 3})
    assert parallel_count(score) == 0


@pytest.mark.parametrize("model", BOTH_KINDS)
@pytest.mark.parametrize(("form", "bars"), [(Form.AAB, 6), (Form.ABA, 6), (Form.AABA, 8)])
def test_the_melody_returns_where_the_form_says(model, form, bars):
    melody = heard(take(compose(Score(), bars, form=form), model).score)[0]
    sections = [[(at % 8, *rest) for at, *rest in melody if at // 8 == n] for n in range(len(form))]
    assert [each == sections[0] for each in sections] == [letter == "A" for letter in form]


@pytest.mark.parametrize("step", Step)
def test_smoothing_off_strikes_every_step_and_merging_joins_the_same_pitches(step):
    off, natural, merged = (
        take(compose(Score(), 4), Model.MARKOV1, step=step, smoothing=each).score
        for each in Smoothing
    )
    assert set(off.all_notes()["length_ticks"]) == {QUARTER * step.sixteenths // 4}
    assert off.note_count > natural.note_count > merged.note_count
    assert all(np.diff(track.notes["pitch"]).all() for track in merged.tracks)
    for tick in range(0, off.end_tick, QUARTER // 4):
        assert chord_at(off, tick) == chord_at(natural, tick) == chord_at(merged, tick)


def test_a_chain_says_which_order_it_used_at_each_step():
    for model in (Model.MARKOV1, Model.MARKOV3):
        orders = take(compose(Score(), 8), model).draft.orders
        assert max(orders.values()) == model.order > min(orders.values())
    assert not take(compose(Score(), 2)).draft.orders


def test_composing_starts_after_what_is_there():
    hymn = piece(*HYMN)
    score = take(compose(hymn, 2, meter=Meter(3, 4))).score
    assert [line[:7] for line in heard(score)] == heard(hymn)
    assert score.end_tick == 14 * QUARTER


@pytest.mark.parametrize(
    ("bars", "form"), [(0, Form.FREE), (MOST_BARS + 1, Form.FREE), (7, Form.AABA)]
)
def test_impossible_lengths_are_refused(bars, form):
    with pytest.raises(BachByteError, match="bars"):
        compose(Score(), bars, form=form)


def test_a_chorale_opens_in_its_key_and_steps_into_its_last_note():
    for result in generate(compose(Score(), 4, key=Key.parse("G minor")), Settings()):
        assert chord_at(result.score, 0)[-1] % 12 == 7
        assert abs(np.diff(result.score.tracks[0].notes["pitch"][-2:])) <= 2


def test_reciting_a_chorale_is_recognised_in_any_key():
    _, score = next(chorale_scores("train"))
    pitches = sketch_of(score).pitches[:48] + 3
    is_new = np.ones(pitches.shape, bool)
    assert recites(pitches, is_new)
    pitches[24, 1] += 1
    assert not recites(pitches, is_new)
