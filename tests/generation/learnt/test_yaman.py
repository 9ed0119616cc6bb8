from itertools import pairwise

import numpy as np
import pytest

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.learnt.style import YAMAN
from bachbyte_desktop.generation.learnt.yaman import PHRASES_FILE, yaman_phrases
from bachbyte_desktop.generation.request import Form
from bachbyte_desktop.generation.settings import HOTTEST, Model
from bachbyte_desktop.generation.tasks.composing import compose
from bachbyte_desktop.generation.tasks.continuing import continue_phrase
from bachbyte_desktop.generation.tasks.filling import fill
from bachbyte_desktop.generation.tasks.harmonizing import harmonize
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import SITAR
from benchmarks.styles import held_out_nats
from tests.generation.learnt.styles_made import new_notes, take
from tests.pieces import QUARTER, piece

SA, RE, GA, TIVRA_MA, PA, DHA, NI = RAGA = (0, 2, 4, 6, 7, 9, 11)


def swaras(notes, sa=0):
    return ((notes["pitch"] - sa) % 12).tolist()


def count_of(run, heard):
    return sum(tuple(heard[at : at + len(run)]) == run for at in range(len(heard)))


def test_the_teaching_phrases_keep_the_grammar_and_are_what_is_shipped():
    written = yaman_phrases()
    phrases = [(phrase.chords[:, 0] % 12).tolist() for phrase in written.phrases]
    assert len({tuple(phrase.chords[:, 0]) for phrase in written.phrases}) >= 60
    assert "model-written teaching material" in PHRASES_FILE.read_text("utf-8")
    assert {swara for phrase in phrases for swara in phrase} == set(RAGA)
    assert {phrase[-1] for phrase in phrases} == {SA}
    for run in ((NI, PA), (SA, RE, GA), (PA, DHA, NI)):
        assert not any(count_of(run, phrase) for phrase in phrases)
    after_ni = [after for each in phrases for before, after in pairwise(each) if before == NI]
    assert np.isin(after_ni, (RE, SA)).mean() > 2 / 3
    assert [each.rows.tolist() for each in YAMAN.material.phrases] == [
        each.rows.tolist() for each in written.phrases
    ]


@pytest.mark.parametrize("model", Model)
def test_ten_thousand_notes_stay_in_the_raga(model):
    heard, avoided = 0, 0
    for sa, temperature in zip((0, 2, 7, 10), (HOTTEST, 0.8, 1, 0.8), strict=True):
        request = compose(Score(), 700, key=Key.on(sa), voices=YAMAN.voices)
        made = take(request, "yaman", model=model, temperature=temperature, seed=sa)
        notes = new_notes(made)
        line = swaras(notes, sa)
        assert set(line) == set(RAGA)
        assert count_of((NI, PA), line) == 0
        rests = np.isin(notes["start_tick"], [tick for tick, _ in made.draft.phrase_ends])
        assert set(swaras(notes[rests], sa)) == {SA}
        heard += len(line)
        avoided += count_of((SA, RE, GA), line) + count_of((PA, DHA, NI), line)
    assert heard >= 10_000
    assert avoided < heard / 1000


def test_the_network_beats_order_one_on_held_out_phrases():
    nats = held_out_nats(yaman_phrases(), folds=2)
    assert nats[Model.RNN] < 0.95 * nats[Model.MARKOV1]


def test_a_new_piece_has_the_sitar_and_remembers_its_sa():
    first = take(compose(Score(), 4, key=Key.parse("D"), voices=YAMAN.voices), "yaman")
    assert first.score.tracks[0].program == SITAR
    assert first.score.signature_at(0) == Key.parse("D lydian")
    more = swaras(new_notes(take(continue_phrase(first.score, None, 8), "yaman")), sa=2)
    assert set(more) <= set(RAGA)
    assert more[-1] == SA


@pytest.mark.parametrize(
    ("line", "key", "sa"),
    [
        ("B3 D4 E4 F#4 A4 B4 G4:2", None, 0),  # which a key finder hears in G
        ("C#4 E4 F#4 G#4 B4 A4 D4:2", None, 2),
        ("B3 D4 E4:2", Key.parse("G"), 7),
    ],
)
def test_sa_is_the_chosen_one_or_else_the_one_that_fits(line, key, sa):
    made = take(continue_phrase(piece(line), None, 8, key=key), "yaman")
    assert set(swaras(new_notes(made), sa)) <= set(RAGA)
    assert swaras(new_notes(made), sa)[-1] == SA


@pytest.mark.parametrize("model", Model)
def test_ni_never_meets_pa_at_a_join(model):
    gap = piece("E4 F#4 A4 B4 r:2 G4 F#4 E4 D4 C4:2")
    for seed in range(8):
        request = fill(gap, 4 * QUARTER, 6 * QUARTER)
        made = take(request, "yaman", model=model, temperature=HOTTEST, seed=seed)
        assert count_of((NI, PA), swaras(made.score.tracks[0].notes)) == 0


def test_a_form_brings_its_opening_back():
    notes = new_notes(take(compose(Score(), 12, form=Form.ABA, voices=YAMAN.voices), "yaman"))
    a, b, again = (notes["pitch"][notes["start_tick"] // (16 * QUARTER) == at] for at in range(3))
    assert a.tolist() == again.tolist() != b.tolist()


def test_it_says_why_it_cannot_harmonize():
    with pytest.raises(BachByteError, match="learnt from single lines"):
        take(harmonize(piece("C4 D4 E4")), "yaman")


@pytest.mark.parametrize("line", ["B1 D2 E2:2", "B5 D6 E6:2"])
def test_a_phrase_far_from_middle_sa_goes_on_where_it_is(line):
    score = piece(line)
    pitches = new_notes(take(continue_phrase(score, None, 4), "yaman"))["pitch"]
    assert len(set(pitches)) >= 4
    assert abs(pitches - score.all_notes()["pitch"][1]).max() <= 12
