"""The textbook's values, from the code that writes the music."""

from fractions import Fraction
from itertools import pairwise

import pytest

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.catalogue import style_named
from bachbyte_desktop.generation.insight.asking import Spot, forecast_at
from bachbyte_desktop.generation.insight.lesson import PHRASES, LessonChain, PlainCell
from bachbyte_desktop.generation.insight.tables import census
from bachbyte_desktop.generation.learnt.counts import possible_entries
from bachbyte_desktop.generation.learnt.saving import save_style
from bachbyte_desktop.generation.settings import Model, Settings, Smoothing
from bachbyte_desktop.generation.tasks.composing import compose
from bachbyte_desktop.generation.tasks.continuing import continue_phrase
from bachbyte_desktop.generation.tasks.harmonizing import harmonize
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.sargam import swara_name
from tests.generation.learnt.styles_made import new_notes, take, typed
from tests.pieces import piece

TEXTBOOK = {"model": Model.MARKOV1, "textbook": True}


def eight_phrases():
    return typed(f"raga: Yaman\n{PHRASES}", "eight")


def test_counts():
    chain = LessonChain()
    assert PHRASES == "NRG, RGM, GMD, MDN, NRG, GMD, DNS, RGM"
    assert chain.counts.total(1) == 16
    assert chain.chance("R", after="N") == Fraction(2, 3)
    assert chain.chance("S", after="N") == Fraction(1, 3)
    assert chain.counts.contexts(3) == []
    assert census(chain.at_order(1)) == (5, 6, 6, 36)


def test_draws():
    chain = LessonChain()
    assert chain.walk("G", [0.1, 0.1, 0.1, 0.5, 0.1]) == list("GMDNRG")
    assert chain.walk("N", [0.9, 0.1, 0.1]) == list("NS")


def test_table_sizes():
    assert [possible_entries(7, order) for order in (1, 2, 3)] == [49, 343, 2401]


def test_the_plain_cell():
    first, second = PlainCell().memories("GM")
    assert (round(first, 4), round(second, 4)) == (0.7163, 0.0298)
    assert PlainCell().chances(second).round(4).tolist() == [0.3416, 0.3366, 0.3219]
    assert round(PlainCell(memory_weight=0).memories("GM")[1], 4) == -0.3799


def test_a_saved_style_gives_the_same_values_at_the_cursor():
    style = style_named(save_style(eight_phrases()))

    def after(line):
        score = piece(line)
        return forecast_at(style, Spot(score, 0, score.end_tick), Settings(**TEXTBOOK))

    assert after("A4 B4").candidates() == [(62, pytest.approx(2 / 3)), (60, pytest.approx(1 / 3))]
    assert [after("A4 B4").drawn(draw, 1) for draw in (0.5, 0.9)] == [62, 60]
    assert after("B4 C4").drawn(0.5, 1) is None


def test_the_greedy_textbook_chain_loops():
    request = continue_phrase(piece("E4"), None, 3)
    made = take(request, eight_phrases(), temperature=0, **TEXTBOOK)
    assert "".join(map(swara_name, new_notes(made)["pitch"].tolist())) == "MDNRG" * 3


def test_the_textbook_chain_stops_at_sa_and_never_backs_off():
    made = take(continue_phrase(piece("E4"), None, 64), eight_phrases(), temperature=1, **TEXTBOOK)
    assert swara_name(int(new_notes(made)["pitch"][-1])) == "S"
    assert "stopped early" in made.notices[0]
    request = continue_phrase(piece("B4 D4 E4"), None, 2)
    with pytest.raises(BachByteError, match="never seen anything follow"):
        take(request, eight_phrases(), model=Model.MARKOV3, textbook=True)
    assert len(take(request, eight_phrases(), model=Model.MARKOV3).ids) > 2


def test_bachs_textbook_chain_writes_only_moves_that_he_made():
    settings = {"model": Model.MARKOV1, "textbook": True, "smoothing": Smoothing.OFF}
    made = take(compose(Score(), 4), "bach", **settings)
    chords = list(zip(*(t.notes["pitch"].tolist() for t in made.score.tracks), strict=True))
    chain = forecast_at(style_named("bach"), Spot(Score(), 0, 0), Settings(**TEXTBOOK)).chain
    states = [list(map(tuple, chain.chords.tolist())).index(chord) for chord in chords]
    assert len(states) > 8
    assert all(after in chain.counts.after([before]) for before, after in pairwise(states))
    with pytest.raises(BachByteError, match="cannot follow a melody"):
        take(harmonize(piece("C4 D4")), "bach", **TEXTBOOK)
