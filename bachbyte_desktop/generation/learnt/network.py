"""The small recurrent network: a gated recurrent unit, with its gradients written out.

A chord is told to it, and scored by it, as the sum of its notes, so that rare chords share what is
learnt from common ones. Training and sampling run the same arithmetic.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from bachbyte_desktop.generation.learnt.counts import OPENING, Reals
from bachbyte_desktop.generation.learnt.idiom import WIDEST_LEAP, Idiom, Stress, leaps_between
from bachbyte_desktop.generation.learnt.material import Weights
from bachbyte_desktop.generation.sketch import Flags, Ints

WIDTH = 48
_LEAPS = 2 * WIDEST_LEAP + 2  # the last is for where there is no note to leap from
_COMMON, _MOST_HARMONIES = 5, 400  # rarer harmonies are known only by their notes
# What the network is told at each step.
EARLIER, LAST, STRESS, TONIC = range(4)


@dataclass(frozen=True)
class Batch:
    cues: Ints  # (step, phrase, cue)
    symbols: Ints  # (step, phrase): what came next
    counted: Flags  # (step, phrase): not padding


class Network:
    def __init__(self, idiom: Idiom) -> None:
        self._tunes = idiom.tunes
        columns = [
            each[:, None] == np.unique(each)
            for voice in idiom.chords.T
            for each in (voice, voice % 12)
        ]
        if idiom.chords.shape[1] > 1:
            common = np.flatnonzero(np.bincount(idiom.harmonies, idiom.totals) >= _COMMON)
            columns.append(idiom.harmonies[:, None] == common[:_MOST_HARMONIES])
        tunes, self._tune_rows = np.unique(idiom.tunes, return_inverse=True)
        self._tune_rows = np.append(self._tune_rows, len(tunes))
        from_nowhere = np.full(len(idiom), _LEAPS - 1)
        self._leaps = np.vstack([leaps_between(tunes[:, None], idiom.tunes), from_nowhere])
        self._notes = np.hstack(columns).astype(np.float32)  # (symbol, what it is made of)
        self.weights: dict[str, Reals] = {}

    def shapes(self, width: int = WIDTH) -> dict[str, tuple[int, ...]]:
        notes = self._notes.shape[1]
        return {
            "heard": (notes, width),
            "cues": (_LEAPS + len(Stress) + 12, width),
            "input": (width, 3 * width),
            "recurrent": (width, 3 * width),
            "gate_bias": (3 * width,),
            "output": (2 * width, width),
            "output_bias": (width,),
            "scored": (notes, width),
            "leap_bias": (_LEAPS,),
        }

    def start_afresh(self, chance: Generator, width: int = WIDTH) -> None:
        weights = {
            name: chance.normal(0, (len(shape) > 1) / width**0.5, shape).astype(np.float32)
            for name, shape in self.shapes(width).items()
        }
        # A few phrases are learnt by heart sooner than they teach that tunes mostly move by step.
        weights["leap_bias"][:-1] = -0.4 * abs(np.arange(_LEAPS - 1) - WIDEST_LEAP)
        self.load(weights)

    def load(self, weights: Weights) -> None:
        self.weights = dict(weights)
        self._scored = self._notes @ weights["scored"]
        self._leap_logits = weights["leap_bias"].take(self._leaps)  # (last tune note, symbol)

    def new_state(self, phrases: int = 1) -> Reals:
        return np.zeros((phrases, self._scored.shape[1]), self._scored.dtype)

    def step(self, state: Reals, cues: Ints) -> tuple[Reals, Reals]:
        """Take in (phrase, cue); return the new state and the chances, as (phrase, symbol)."""
        inputs = self._inputs(cues)
        state = self._advance(state, inputs @ self.weights["input"] + self.weights["gate_bias"])[0]
        return state, self._chances(np.hstack([state, inputs]), cues[:, LAST])[0]

    def loss(self, batch: Batch) -> float:
        """Return the mean surprise at the batch's symbols, in nats."""
        state, total = self.new_state(batch.cues.shape[1]), 0.0
        for cues, symbols, counted in zip(batch.cues, batch.symbols, batch.counted, strict=True):
            state, chances = self.step(state, cues)
            total += _surprise(chances[counted], symbols[counted]) * counted.sum()
        return float(total / batch.counted.sum())

    def gradients(self, batch: Batch, kept: Reals) -> tuple[float, dict[str, Reals]]:
        """Return the loss and its slope in each weight. Dropout scales by (note, 2 * width)."""
        weights, counted = self.weights, batch.counted
        inputs = self._inputs(batch.cues)
        states, gates = [self.new_state(inputs.shape[1])], []
        for driven in inputs @ weights["input"] + weights["gate_bias"]:
            state, *values = self._advance(states[-1], driven)
            states.append(state)
            gates.append(values)
        every_state = np.stack(states)
        seen = np.concatenate([every_state[1:], inputs], -1)[counted] * kept
        last, symbols = batch.cues[counted][:, LAST], batch.symbols[counted]
        chances, outputs = self._chances(seen, last)
        loss = _surprise(chances, symbols)

        d_logits = chances
        d_logits[np.arange(len(symbols)), symbols] -= 1
        d_logits /= len(symbols)
        d_outputs = d_logits @ self._scored
        d_seen = np.zeros((*counted.shape, seen.shape[1]), seen.dtype)
        d_seen[counted] = d_outputs @ weights["output"].T * kept
        d_states, d_inputs = np.split(d_seen, 2, -1)
        d_driven, d_recalled = self._back_through_time(every_state, gates, d_states)
        d_inputs = _flat(d_inputs) + d_driven @ weights["input"].T

        cues = _flat(batch.cues)
        d_cues = np.zeros_like(weights["cues"])
        for rows in self._cue_rows(cues):
            d_cues += _summed(d_inputs, rows, len(d_cues))
        d_leap_logits = _summed(d_logits, self._tune_rows[last], len(self._leaps))
        d_leaps = np.bincount(self._leaps.ravel(), d_leap_logits.ravel(), _LEAPS)
        return loss, {
            "heard": self._heard(cues).T @ d_inputs,
            "cues": d_cues,
            "input": _flat(inputs).T @ d_driven,
            "recurrent": _flat(every_state[:-1]).T @ d_recalled,
            "gate_bias": d_driven.sum(0),
            "output": seen.T @ d_outputs,
            "output_bias": d_outputs.sum(0),
            "scored": self._notes.T @ (d_logits.T @ outputs),
            "leap_bias": d_leaps.astype(seen.dtype),
        }

    def _cue_rows(self, cues: Ints) -> tuple[Ints, Ints, Ints]:
        earlier, last = cues[..., EARLIER], cues[..., LAST]
        leaps = leaps_between(self._tunes[earlier], self._tunes[last])
        return (
            np.where(earlier == OPENING, _LEAPS - 1, leaps),
            _LEAPS + cues[..., STRESS],
            _LEAPS + len(Stress) + cues[..., TONIC],
        )

    def _heard(self, cues: Ints) -> Reals:
        heard: Reals = self._notes[cues[..., LAST]] * (cues[..., LAST, None] != OPENING)
        return heard

    def _inputs(self, cues: Ints) -> Reals:
        told = (self.weights["cues"][rows] for rows in self._cue_rows(cues))
        inputs: Reals = sum(told, self._heard(cues) @ self.weights["heard"])
        return inputs

    def _advance(self, state: Reals, driven: Reals) -> tuple[Reals, Reals, Reals, Reals]:
        """Return the new state, then the two gates, the proposal and what was recalled for it."""
        width = state.shape[1]
        recalled = state @ self.weights["recurrent"]
        gates = (np.tanh((driven[:, :-width] + recalled[:, :-width]) / 2) + 1) / 2  # a sigmoid
        update, reset = gates[:, :width], gates[:, width:]
        proposal = np.tanh(driven[:, -width:] + reset * recalled[:, -width:])
        return state + update * (proposal - state), gates, proposal, recalled[:, -width:]

    def _back_through_time(
        self, states: Reals, gates: list[list[Reals]], d_states: Reals
    ) -> tuple[Reals, Reals]:
        """Return the slopes of what drove the gates: the inputs' share, and the old state's."""
        width = states.shape[-1]
        d_driven = np.zeros((*d_states.shape[:2], 3 * width), states.dtype)
        d_recalled = np.zeros_like(d_driven)
        d_state = np.zeros_like(states[0])
        for step in reversed(range(len(gates))):
            both, proposal, recalled = gates[step]
            update, reset = both[:, :width], both[:, width:]
            d_state = d_state + d_states[step]
            d_proposal = d_state * update * (1 - proposal**2)
            d_gates = np.hstack([d_state * (proposal - states[step]), d_proposal * recalled])
            d_driven[step, :, :-width] = d_recalled[step, :, :-width] = d_gates * both * (1 - both)
            d_driven[step, :, -width:] = d_proposal
            d_recalled[step, :, -width:] = d_proposal * reset
            d_state = d_state * (1 - update) + d_recalled[step] @ self.weights["recurrent"].T
        return _flat(d_driven), _flat(d_recalled)

    def _chances(self, seen: Reals, last: Ints) -> tuple[Reals, Reals]:
        outputs = seen @ self.weights["output"] + self.weights["output_bias"]
        logits = outputs @ self._scored.T + self._leap_logits[self._tune_rows[last]]
        return softmax(logits), outputs


def softmax(logits: Reals) -> Reals:
    raised = np.exp(logits - logits.max(-1, keepdims=True))
    chances: Reals = raised / raised.sum(-1, keepdims=True)
    return chances


def _surprise(chances: Reals, symbols: Ints) -> float:
    return float(-np.log(chances[np.arange(len(symbols)), symbols] + 1e-30).mean())


def _summed(slopes: Reals, rows: Ints, row_count: int) -> Reals:
    """Add up the slopes of a table's rows, given the row that each use picked."""
    sums: Reals = (np.arange(row_count)[:, None] == rows).astype(slopes.dtype) @ slopes
    return sums


def _flat(values: NDArray[Any]) -> NDArray[Any]:
    return values.reshape(-1, values.shape[-1])
