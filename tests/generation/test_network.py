import json

import numpy as np
import pytest

from bachbyte_desktop.generation.rnn.features import DRAWING_ORDER
from bachbyte_desktop.generation.rnn.likelihood import blind_facts, log_chances, nats_per_token
from bachbyte_desktop.generation.rnn.network import WEIGHTS_FILE, shipped_network
from bachbyte_desktop.training.corpus import sketch_of
from benchmarks.likelihood import RECORD
from tests.generation.asking import HYMN
from tests.pieces import piece


def test_numpy_computes_what_torch_did():
    with np.load(WEIGHTS_FILE.with_name("rnn_reference.npz")) as reference:
        computed = log_chances(shipped_network(), reference["facts"].astype(np.int64))
        np.testing.assert_allclose(computed, reference["log_chances"], rtol=2e-3, atol=2e-3)


@pytest.mark.parametrize("step", [40, 41, 42, 43])
@pytest.mark.parametrize("turn", range(4))
def test_later_tokens_and_the_length_change_no_earlier_probability(step, turn):
    music = np.tile(sketch_of(piece(*HYMN)).pitches, (2, 1))
    altered = music[:48].copy()
    altered[step + 1 :] += 1
    altered[step, list(DRAWING_ORDER[turn:])] += 2
    one, other = (
        log_chances(shipped_network(), blind_facts([each]))[:, 0] for each in (music, altered)
    )
    known = list(DRAWING_ORDER[: turn + 1])
    np.testing.assert_allclose(one[:step], other[:step], atol=1e-4)
    np.testing.assert_allclose(one[step, known], other[step, known], atol=1e-4)
    assert abs(one[step + 1] - other[step + 1]).max() > 0.1


def test_the_shipped_network_beats_the_record(shared):
    valid = json.loads((shared / "data/jsb/Jsb16thSeparated.json").read_text())["valid"]
    assert nats_per_token(shipped_network(), [np.array(each) for each in valid]) < RECORD
