"""Training a style's small networks, for as long as phrases that they have not seen gain by it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from threadpoolctl import threadpool_limits

from bachbyte_desktop.generation.learnt.counts import OPENING, Reals
from bachbyte_desktop.generation.learnt.idiom import Idiom, Stress
from bachbyte_desktop.generation.learnt.material import Material, Weights
from bachbyte_desktop.generation.learnt.network import STRESS, WIDTH, Batch, Network
from bachbyte_desktop.generation.sketch import Ints
from bachbyte_desktop.progress import Progress, unwatched

_LONGEST_RUN = 32  # notes of a phrase that are learnt in one piece
_BATCH_RUNS = 16
_CHECKS, _PATIENCE = 50, 7
_HELD_OUT_SHARE, _MOST_HELD_OUT, _FEWEST_TO_HOLD_OUT = 8, 64, 16  # one run in eight
_FEWEST_BATCHES, _MOST_BATCHES = 4, 16  # from one check to the next
_SMALL_CORPUS_CHECKS = 12  # any longer, and it could only recite its few phrases
_RATE, _DECAY, _DROPOUT = 0.008, 0.3, 0.3
_RHYTHM_HIDDEN = 0.3  # of the runs: at the cursor, the next note's length is not known


class LossPoint(NamedTuple):
    texture: str
    training: float  # nats a symbol
    held_out: float | None  # None where every phrase is learnt from


def learnt(
    material: Material,
    progress: Progress = unwatched,
    watch: Callable[[LossPoint], object] = lambda _: None,
) -> Material:
    """Return the material with its networks. The same phrases always give the same ones."""
    material.check_size()
    networks = {}
    with threadpool_limits(1):
        for rank, texture in enumerate(material.textures):
            trainer = Trainer(Idiom(material.phrases_in(texture)))
            for share, training, held_out in trainer.run():
                progress((rank + share) / len(material.textures))
                watch(LossPoint(texture, training, held_out))
            networks[texture] = trainer.weights()
    return replace(material, networks=networks)


def runs_of(idiom: Idiom) -> list[Ints]:
    """Return each phrase as rows of the network's cues, then the symbol that came."""
    cuts = idiom.ends[:-1]
    runs = []
    for walk, stresses, tonics in zip(
        idiom.walks, np.split(idiom.stresses, cuts), np.split(idiom.tonics, cuts), strict=True
    ):
        before = np.append([OPENING, OPENING], walk)
        rows = np.column_stack([before[:-2], before[1:-1], stresses, tonics, walk])
        runs += np.array_split(rows, -(-len(rows) // _LONGEST_RUN))
    return runs


def batch_of(runs: Sequence[Ints]) -> Batch:
    lengths = np.array([len(run) for run in runs])
    rows = np.zeros((lengths.max(), len(runs), runs[0].shape[1]), np.int64)
    for column, run in enumerate(runs):
        rows[: len(run), column] = run
    return Batch(rows[..., :-1], rows[..., -1], np.arange(lengths.max())[:, None] < lengths)


class Trainer:
    """Adam with weight decay, keeping a running average of the weights."""

    def __init__(self, idiom: Idiom) -> None:
        self._chance: Generator = np.random.default_rng(0)
        # A repeated phrase is learnt once, or it would be held out and learnt from as well.
        self._runs = list({run.tobytes(): run for run in runs_of(idiom)}.values())
        self._network, self._judge = Network(idiom), Network(idiom)
        self._network.start_afresh(self._chance)
        self._average = self._network.weights
        self._moments = {
            name: np.zeros((2, *each.shape), each.dtype) for name, each in self._average.items()
        }
        self._steps = count(1)

    def weights(self) -> Weights:
        """Return the weights as a style file holds them, in half precision."""
        return {name: _as_stored(each) for name, each in self._average.items()}

    def run(self) -> Iterator[tuple[float, float, float | None]]:
        """Train, and now and then yield the share done, the loss and the held-out loss."""
        runs = [self._runs[at] for at in self._chance.permutation(len(self._runs))]
        if len(runs) < _FEWEST_TO_HOLD_OUT:
            for check in range(_SMALL_CORPUS_CHECKS):
                yield check / _SMALL_CORPUS_CHECKS, self._practise(runs), None
            return
        held_count = min(len(runs) // _HELD_OUT_SHARE, _MOST_HELD_OUT)
        held_out = batch_of(runs[:held_count])
        best_loss, best_check, best_weights = np.inf, 0, self._average
        for check in range(_CHECKS):
            training_loss = self._practise(runs[held_count:])
            self._judge.load(self._average)
            loss = self._judge.loss(held_out)
            if loss < best_loss:
                best_loss, best_check, best_weights = loss, check, self._average
            yield 0.9 * check / _CHECKS, training_loss, loss
            if check - best_check >= _PATIENCE:
                break
        # Go back to the best weights, and let them meet the held-out phrases too.
        self._average = best_weights
        self._network.load(best_weights)
        for _ in range(1 + best_check // 5):
            yield 0.95, self._practise(runs), None

    def _practise(self, runs: Sequence[Ints]) -> float:
        batches = np.clip(len(runs) // _BATCH_RUNS, _FEWEST_BATCHES, _MOST_BATCHES)
        losses = []
        for _ in range(batches):
            chosen = self._chance.choice(len(runs), min(len(runs), _BATCH_RUNS), replace=False)
            batch = batch_of([runs[at] for at in chosen])
            hidden = self._chance.random(len(chosen)) < _RHYTHM_HIDDEN
            batch.cues[:, hidden, STRESS] = Stress.UNKNOWN
            kept = self._chance.random((batch.counted.sum(), 2 * WIDTH)) >= _DROPOUT
            loss, slopes = self._network.gradients(batch, kept / np.float32(1 - _DROPOUT))
            self._descend(slopes)
            losses.append(loss)
        return float(np.mean(losses))

    def _descend(self, slopes: Weights) -> None:
        step = next(self._steps)
        weights = {}
        for name, slope in slopes.items():
            mean, square = self._moments[name]
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            move = mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
            weights[name] = self._network.weights[name] * (1 - _RATE * _DECAY) - _RATE * move
        self._network.load(weights)
        blend = max(0.03, 4 / (step + 3))
        self._average = {
            name: each + blend * (weights[name] - each) for name, each in self._average.items()
        }


def _as_stored(weights: Reals) -> Reals:
    return weights.astype(np.float16).astype(np.float32)
