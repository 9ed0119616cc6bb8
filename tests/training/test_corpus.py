import json

import numpy as np
import pytest

from bachbyte_desktop.generation.chord_counts import CHORD_COUNTS_FILE
from bachbyte_desktop.generation.markov.chain import COUNTS_FILE
from bachbyte_desktop.generation.rnn import facts as fact
from bachbyte_desktop.training.corpus import SPLIT_FILE, chorales
from bachbyte_desktop.training.counting import chain_tables, chord_tables
from bachbyte_desktop.training.exercises import batches


@pytest.fixture(scope="module")
def training_chorales():
    return chorales("train")


def test_the_split_is_the_public_one_and_holds_chorales_out(shared):
    split = json.loads(SPLIT_FILE.read_text())
    assert split == json.loads((shared / "data/jsb/music21_split.json").read_text())
    assert not set(split["train"]) & {*split["valid"], *split["test"]}


@pytest.mark.parametrize(
    ("path", "count"), [(COUNTS_FILE, chain_tables), (CHORD_COUNTS_FILE, chord_tables)]
)
def test_the_shipped_counts_are_those_of_the_training_chorales(training_chorales, path, count):
    counted = count(training_chorales)
    with np.load(path) as shipped:
        assert set(shipped) == set(counted)
        for name, table in counted.items():
            np.testing.assert_array_equal(shipped[name], table)


def test_exercises_never_score_a_note_that_they_give_away(training_chorales):
    exercises = batches(training_chorales[:5], np.random.default_rng(0))
    for batch in (next(exercises) for _ in range(6)):
        given = batch.facts[..., fact.FIXED] > 0
        assert given.any()
        assert not batch.pitch_weights[given].any()
        assert (batch.facts[..., fact.FIXED] == batch.facts[..., fact.NOW])[given].all()
