from dataclasses import replace

import numpy as np
import pytest

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.settings import Model
from bachbyte_desktop.generation.tasks.filling import fill, fill_notes
from bachbyte_desktop.score.edits import change_notes, change_track
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.notes import changed
from tests.generation.asking import (
    BOTH_KINDS,
    HYMN,
    ids_of,
    new_notes,
    parallel_count,
    take,
    tracks_written,
)
from tests.pieces import QUARTER, piece

FIFTHS = ("G4 A4 G4:2", "E4 F4 D4:2", "C4 A3 B3:2", "C3 D3 G2:2")


@pytest.mark.parametrize("model", Model)
def test_a_gap_is_filled_without_parallels_at_its_joins(model):
    hymn = piece(*HYMN)
    result = take(fill(hymn, 2 * QUARTER, 5 * QUARTER), model)
    assert [new_notes(result, track)["length_ticks"].sum() for track in range(4)] == [
        3 * QUARTER
    ] * 4
    assert parallel_count(result.score) == parallel_count(hymn) == 0


def test_locked_tracks_and_notes_stay():
    hymn = change_track(piece(*HYMN), 0, locked=True)
    pinned = ids_of(hymn, 3, QUARTER, 2 * QUARTER)
    hymn = change_notes(hymn, pinned, lambda notes: changed(notes, locked=True))
    result = take(fill(hymn, 0, 4 * QUARTER))
    assert tracks_written(result) == [1, 2, 3]
    assert pinned[0] in ids_of(result.score, 3)
    with pytest.raises(BachByteError, match="locked"):
        fill(hymn, 0, 4 * QUARTER, voices={0})


@pytest.mark.parametrize("model", BOTH_KINDS)
def test_refilling_a_faulty_note_mends_it(model):
    faulty = piece(*FIFTHS)
    result = take(fill_notes(faulty, ids_of(faulty, 3, QUARTER, 2 * QUARTER)), model)
    assert tracks_written(result) == [3]
    assert (parallel_count(faulty) > 0, parallel_count(result.score)) == (True, 0)


def test_a_fault_between_fixed_notes_is_kept_and_named():
    result = take(fill(piece(*FIFTHS), 0, 4 * QUARTER, voices={1, 2}))
    assert any("soprano and bass move in parallel in bar 1" in each for each in result.notices)


@pytest.mark.parametrize("model", BOTH_KINDS)
def test_words_survive_a_rewritten_melody(model):
    hymn = piece(*HYMN)
    words = {int(each): (Syllable(f"w{rank}"),) for rank, each in enumerate(ids_of(hymn, 0))}
    score = take(fill(replace(hymn, lyrics=words), 0, 4 * QUARTER), model).score
    sung = [
        score.lyrics[each][0].text for each in ids_of(score, 0).tolist() if each in score.lyrics
    ]
    assert sung == [f"w{rank}" for rank in range(7)]
    assert np.isin(list(score.lyrics), ids_of(score)).all()


@pytest.mark.parametrize("style", ["bach", "yaman"])
def test_the_textbook_chain_can_rewrite_a_long_stretch_of_sung_notes(style):
    tune = piece("D4 E4 G4 A4 " * 4)
    tune = replace(tune, lyrics={int(each): (Syllable("la"),) for each in ids_of(tune)})
    result = take(fill(tune, 0, tune.end_tick), Model.MARKOV1, style=style, textbook=True)
    assert tracks_written(result) == [0]
    assert result.score.end_tick == tune.end_tick
