"""The network's arithmetic in numpy. training.network is the same in torch.

A backward LSTM reads the outlook a beat at a time. Two forward layers move once an eighth, and a
head draws the voices in turn, each knowing those before it.
"""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache

import numpy as np

from bachbyte_desktop.generation.rnn import facts as fact
from bachbyte_desktop.generation.rnn.features import DRAWN, FORESEEN, HEARD, TERMS
from bachbyte_desktop.generation.sketch import STEPS_PER_BEAT, Floats, Ints
from bachbyte_desktop.locations import RESOURCES

WEIGHTS_FILE = RESOURCES / "models" / "rnn.npz"
STRIKE_OUTPUTS = 2  # for repeating a note while the soprano holds, and while it strikes
LAYERS = 2

Weights = Mapping[str, Floats]


_SHAPES_KEPT = 4
_ZERO = np.zeros((), np.float32)  # a Python 0 would be converted at every call
_ONES = np.ones(256, np.float32)


def _total(values: Floats) -> Floats:
    """Sum (row, many, width) over the many. As a product it is three times as fast."""
    return _ONES[: values.shape[1]] @ values


def _repeated(row: Floats) -> Callable[[int], Floats]:
    """On so few rows, numpy takes twice as long to broadcast as to add like to like."""
    return lru_cache(_SHAPES_KEPT)(lambda rows: np.tile(row, (rows, 1)))


@lru_cache(_SHAPES_KEPT * len(TERMS))
def _row_starts(shape: tuple[int, ...], width: int) -> Ints:
    starts: Ints = np.broadcast_to(width * np.arange(shape[0])[:, None, None], shape).copy()
    return starts


class _Linear:
    def __init__(self, weights: Weights, name: str) -> None:
        self._weight = weights[f"{name}.weight"].T.copy()
        self._bias = weights[f"{name}.bias"]

    def __call__(self, values: Floats) -> Floats:
        out: Floats = values.dot(self._weight)
        out += self._bias
        return out


class _Head:
    """A residual layer and the outputs. relu(x + b) is max(x, -b) + b, which saves an addition."""

    def __init__(self, weights: Weights, turn: int) -> None:
        self._hidden, self._out = (
            weights[f"{n}.{turn}.weight"].T.copy() for n in ("hidden", "out")
        )
        bias = weights[f"hidden.{turn}.bias"]
        self._floors = _repeated(-bias)
        self._biases = _repeated(bias @ self._out + weights[f"out.{turn}.bias"])

    def __call__(self, trunk: Floats) -> Floats:
        hidden = np.maximum(trunk, _ZERO)
        hidden += np.maximum(hidden.dot(self._hidden), self._floors(len(trunk)))
        out: Floats = hidden.dot(self._out)
        out += self._biases(len(trunk))
        return out


class _Lstm:
    def __init__(self, weights: Weights, name: str) -> None:
        weight = np.hstack([weights[f"{name}.weight_ih_l0"], weights[f"{name}.weight_hh_l0"]])
        bias = weights[f"{name}.bias_ih_l0"] + weights[f"{name}.bias_hh_l0"]
        self.width = len(bias) // 4
        # sigmoid(x) is (tanh(x / 2) + 1) / 2, so one tanh serves all four gates.
        halves = np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), self.width)
        self._weight, self._biases = (weight.T * halves).copy(), _repeated(bias * halves)
        self._scales, self._offsets = _repeated(halves), _repeated(1 - halves)

    def step(self, inputs: Floats, state: Floats) -> Floats:
        """Advance (output and cell, row, width) in place, and return the output."""
        output, cell, width = state[0], state[1], self.width
        gates = np.concatenate([inputs, output], 1).dot(self._weight)
        gates += self._biases(len(gates))
        np.tanh(gates, out=gates)
        gates *= self._scales(len(gates))
        gates += self._offsets(len(gates))
        admit, keep = gates[:, :width], gates[:, width : 2 * width]
        news, show = gates[:, 2 * width : 3 * width], gates[:, 3 * width :]
        cell *= keep
        cell += admit * news
        result: Floats = np.multiply(np.tanh(cell), show, out=output)
        return result


class Network:
    def __init__(self, weights: Weights) -> None:
        self._heard, self._foreseen = weights["heard.weight"], weights["foreseen.weight"]
        self._ahead, self._ahead_out = _Lstm(weights, "ahead"), _Linear(weights, "ahead_out")
        self._layers = [_Lstm(weights, f"layers.{layer}") for layer in range(LAYERS)]
        self._trunk = _Linear(weights, "trunk")
        self._drawn = [weights[f"drawn.{turn}.weight"] for turn in range(len(DRAWN))]
        self._heads = [_Head(weights, turn) for turn in range(len(TERMS))]

    def new_state(self, rows: int) -> Floats:
        """Return (layer, output and cell, row, width) before any music."""
        return np.zeros((LAYERS, 2, rows, self._layers[0].width), np.float32)

    def foresee(self, outlooks: Ints) -> Floats:
        """Turn (step, sketch, fact) into (step, sketch, width): the present, and what is ahead."""
        foreseen = np.zeros((*outlooks.shape[:2], self._foreseen.shape[1]), np.float32)
        for feature in np.moveaxis(FORESEEN(outlooks), -1, 0):
            foreseen += self._foreseen.take(feature, 0)
        beats = np.concatenate([foreseen[0::STEPS_PER_BEAT], foreseen[2::STEPS_PER_BEAT]], -1)
        state = np.zeros((2, beats.shape[1], self._ahead.width), np.float32)
        outputs = np.array([self._ahead.step(beat, state).copy() for beat in beats[::-1]])[::-1]
        ahead = self._ahead_out(outputs.reshape(-1, self._ahead.width))
        ahead = ahead.reshape(*beats.shape[:2], 2, -1).swapaxes(1, 2).repeat(2, 1)
        # Without an outlook there is nothing to see ahead but the piece's length, which is secret.
        foreseen += ahead.reshape(foreseen.shape) * (outlooks[..., fact.KEY, None] > 0)
        return foreseen

    def inputs(self, facts: Ints, foresight: Floats) -> Floats:
        inputs: Floats = _total(self._heard.take(HEARD(facts), 0)) + foresight
        return inputs

    def advance(self, state: Floats, inputs: Floats) -> None:
        for layer, layer_state in zip(self._layers, state, strict=True):
            inputs = layer.step(inputs, layer_state)

    def trunk(self, state: Floats, inputs: Floats) -> Floats:
        return self._trunk(np.concatenate([state[0, 0] + state[1, 0], inputs], 1))

    def note_drawn(self, turn: int, trunk: Floats, facts: Ints) -> None:
        """Tell the trunk what the voice whose turn it was has sung."""
        trunk += _total(self._drawn[turn].take(DRAWN[turn](facts), 0))

    def logits(self, turn: int, trunk: Floats, facts: Ints) -> tuple[Floats, Floats]:
        """Return (row, candidate) for a voice's pitch, and (row, STRIKE_OUTPUTS)."""
        out = self._heads[turn](trunk)
        picks = TERMS[turn](facts)
        picks += _row_starts(picks.shape, out.shape[1])
        return _total(out.take(picks)), out[:, -STRIKE_OUTPUTS:]


@cache
def shipped_network() -> Network:
    with np.load(WEIGHTS_FILE) as stored:
        return Network({name: array.astype(np.float32) for name, array in stored.items()})
