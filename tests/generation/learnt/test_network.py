import numpy as np
import pytest

from bachbyte_desktop.generation.learnt.idiom import Idiom, Stress
from bachbyte_desktop.generation.learnt.learning import batch_of, learnt, runs_of
from bachbyte_desktop.generation.learnt.material import CHORDS, LINE
from bachbyte_desktop.generation.learnt.network import Network
from bachbyte_desktop.generation.learnt.predictors import NetworkPredictor
from bachbyte_desktop.generation.learnt.yaman import yaman_phrases
from bachbyte_desktop.progress import CancelledError
from tests.generation.learnt.styles_made import hymn, typed


@pytest.mark.parametrize(("material", "texture"), [(typed, LINE), (hymn, CHORDS)])
def test_gradients_match_finite_differences(material, texture):
    idiom, chance = Idiom(material().phrases_in(texture)), np.random.default_rng(0)
    network, width, nudge = Network(idiom), 3, 1e-6
    weights = {name: chance.normal(0, 0.5, shape) for name, shape in network.shapes(width).items()}
    batch = batch_of([run[: 4 + rank] for rank, run in enumerate(runs_of(idiom)[:3])])
    kept = 2.0 * chance.integers(2, size=(batch.counted.sum(), 2 * width))

    def loss_and_slopes():
        network.load(weights)
        return network.gradients(batch, kept)

    slopes = loss_and_slopes()[1]
    assert slopes.keys() == weights.keys()
    for name, each in weights.items():
        measured = np.zeros_like(each)
        for place in np.ndindex(each.shape):
            each[place] += nudge
            higher = loss_and_slopes()[0]
            each[place] -= 2 * nudge
            measured[place] = (higher - loss_and_slopes()[0]) / (2 * nudge)
            each[place] += nudge
        assert abs(measured).max() > 1e-3
        assert slopes[name] == pytest.approx(measured, abs=1e-7)


def test_the_sampler_runs_the_network_that_was_trained():
    idiom = Idiom(typed().phrases)
    network = Network(idiom)
    network.load(typed().networks[LINE])
    run = runs_of(idiom)[1]
    predictor, surprises = NetworkPredictor(network, tonic=0), []
    for *_, stress, _, symbol in run:
        surprises.append(-np.log(predictor.chances(Stress(stress))[symbol]))
        predictor.hear(symbol)
    trained_loss, _ = network.gradients(batch_of([run]), np.float32(1))
    assert np.mean(surprises) == pytest.approx(trained_loss, rel=1e-4)
    assert trained_loss < 1


def test_the_loss_is_reported_as_it_falls_and_cancel_stops_it():
    points = []

    def cancel_soon(share_done):
        if len(points) == 8:
            raise CancelledError

    with pytest.raises(CancelledError):
        learnt(yaman_phrases(), cancel_soon, points.append)
    assert len(points) == 8
    assert points[-1].training < 0.7 * points[0].training
    assert points[-1].held_out < points[0].held_out
