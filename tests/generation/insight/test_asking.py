import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bachbyte_desktop.generation.catalogue import style_named
from bachbyte_desktop.generation.insight.asking import Spot, forecast_at, surprises_near
from bachbyte_desktop.generation.insight.tables import Table, counts_table, csv_bytes, links_near
from bachbyte_desktop.generation.learnt.saving import save_style
from bachbyte_desktop.generation.settings import Model, Settings, Step
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.theory.sargam import swara_name
from tests.generation.learnt.styles_made import HYMN, hymn, typed
from tests.pieces import QUARTER, piece


def forecast(style, score, quarters, track=0, key=None, **settings):
    spot = Spot(score, track, round(quarters * QUARTER), key)
    return forecast_at(style_named(style), spot, Settings(style, **settings))


@pytest.mark.parametrize("model", Model)
def test_in_yaman_low_ni_leads_to_re(model):
    likeliest = forecast("yaman", piece("F#3 A3 B3"), 3, model=model).candidates()[0]
    assert likeliest.pitch == 62
    assert likeliest.chance > 0.4


@pytest.mark.parametrize("model", Model)
@pytest.mark.parametrize("voices", [1, 4])
def test_bach_expects_a_step_in_the_key_of_the_piece(model, voices):
    lines = ("A4 G4 F#4 E4", "D4 D4 D4 C#4", "A3 B3 A3 A3", "F#3 G3 A3 A2")[:voices]
    candidates = forecast("bach", piece(*lines), 4, key=Key.parse("D"), model=model).candidates()
    assert sum(chance for _, chance in candidates) == pytest.approx(1)
    assert candidates[0].pitch in (62, 64, 66)
    assert sum(chance for pitch, chance in candidates if pitch % 12 in Key(2).scale) > 0.9


@pytest.mark.parametrize("model", Model)
@pytest.mark.parametrize("style", ["bach", "hymn"])
def test_the_other_voices_tell_what_the_alto_may_sing(style, model):
    save_style(hymn())
    candidates = forecast(style, piece(*HYMN), 5, track=1, model=model).candidates()
    # Over C major she falls to E, or holds her F as a suspension.
    assert dict(candidates)[64] > 0.3
    assert dict(candidates)[64] + dict(candidates)[65] > 0.8


@pytest.mark.parametrize("model", Model)
@pytest.mark.parametrize("style", ["bach", "tunes"])
def test_a_wrong_note_is_the_most_surprising_and_later_notes_change_nothing(style, model):
    save_style(typed())

    def surprises(line):
        spot = Spot(piece(line), 0, 0, Key())
        return surprises_near(style_named(style), spot, Settings(style, model))

    wrong, right = surprises("E4 F4 G4 A4 Eb5 G4 F4 E4"), surprises("E4 F4 G4 A4 G4 G4 F4 E4")
    assert [each.tick for each in wrong] == list(range(0, 8 * QUARTER, QUARTER))
    assert wrong[4].bits > right[4].bits + 4
    assert wrong[4].bits > max(each.bits for each in wrong[:4])
    assert [each.chance for each in wrong[:4]] == pytest.approx([each.chance for each in right[:4]])


def test_temperature_sharpens_and_flattens_and_zero_is_greedy():
    made = forecast("yaman", piece("B3 D4 E4"), 3, model=Model.MARKOV1)
    firsts = [made.candidates(temperature)[0].chance for temperature in (0, 0.5, 1, 2)]
    assert firsts[0] == 1
    assert (np.diff(firsts) < 0).all()


def test_the_order_used_is_the_longest_context_seen():
    orders = [
        forecast("yaman", piece(line), 4, model=Model.MARKOV3).order_used
        for line in ("C4 B3 D4 E4", "C4 B4 D4 E4", "C4 B3 B4 E4")
    ]
    assert orders == [3, 2, 1]


def test_the_graph_starts_at_the_current_chord_and_agrees_with_the_table():
    chain = forecast("bach", piece(*HYMN), 1, model=Model.MARKOV1, step=Step.QUARTER).chain
    columns, links = links_near(chain, 3, 4)
    assert chain.name(columns[0][0], str) == "48 55 60 64"
    assert [len(column) for column in columns] == [1, 4, 4]
    table = {row[1]: row[3] for row in counts_table(chain, str, columns[0]).rows}
    leaving = [link for link in links if link.source == columns[0][0]]
    assert len(leaving) >= 4
    assert all(table[chain.name(link.target, str)] == link.chance for link in leaving)


def test_csv_opens_as_utf_8_and_runs_no_formula():
    table = Table(("Note", "Count"), [("F♯4", -2), ("=1+1", 1 / 3), ("@x", 1), (swara_name(59), 0)])
    rows = list(csv.reader(io.StringIO(csv_bytes(table).decode("utf-8-sig"))))
    assert rows[1:] == [["F♯4", "-2"], ["'=1+1", "0.333333"], ["'@x", "1"], [".N", "0"]]
    assert csv_bytes(table).startswith(b"\xef\xbb\xbfNote")


_NOTES = st.sampled_from(["C4", "F#4:1/4", "E1:2", "r", "A7:1/3", "G4:3/2", "D4+G4", "r:20"])


@given(
    st.lists(st.lists(_NOTES, max_size=8).map(" ".join), max_size=4),
    st.sampled_from(["4/4", "6/8", "3/2"]),
    st.sampled_from(["bach", "yaman"]),
    st.sampled_from(Model),
    st.integers(0, 3),
    st.integers(0, 30 * QUARTER),
)
def test_any_place_in_any_piece_has_an_answer(lines, meter, name, model, track, tick):
    spot, style = Spot(piece(*lines, meter=meter), track, tick), style_named(name)
    made = forecast_at(style, spot, Settings(name, model))
    assert made.tick == tick
    assert sum(chance for _, chance in made.candidates()) == pytest.approx(1)
    ids = spot.score.tracks[track].notes["id"]
    surprises = surprises_near(style, spot, Settings(name, model))
    assert bool(surprises) == bool(len(ids))
    assert all(each.note_id in ids and 0 <= each.chance <= 1 + 1e-6 for each in surprises)
