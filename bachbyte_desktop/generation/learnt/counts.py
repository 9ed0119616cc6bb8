"""Textbook counting: how often each symbol followed each context, and how one is drawn."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bachbyte_desktop.generation.markov.chain import HIGHEST_ORDER
from bachbyte_desktop.generation.temperature import tempered

Reals = NDArray[np.floating[Any]]
Context = tuple[int, ...]
OPENING = -1  # stands before a phrase's first symbol
_NEVER = 1e-300


class Counts:
    """Contexts and their followers stay in the order in which they were first seen."""

    def __init__(self, phrases: Iterable[Sequence[int]] = ()) -> None:
        self._followers: dict[Context, dict[int, int]] = {}
        for phrase in phrases:
            history: Context = (OPENING,)
            for symbol in phrase:
                self.add(history, symbol)
                history = (*history, symbol)[-HIGHEST_ORDER:]

    def add(self, history: Context, follower: int, times: int = 1) -> None:
        """Count a symbol after its history, and after each shorter end of that."""
        for start in range(len(history)):
            followers = self._followers.setdefault(history[start:], {})
            followers[follower] = followers.get(follower, 0) + times

    def after(self, context: Sequence[int]) -> Mapping[int, int]:
        return self._followers.get(tuple(context), {})

    def order_found(self, context: Context, order: int) -> int:
        """Return the order that a chain can use here. A phrase's opening needs no more context."""
        if self.after(context):
            return order
        return max((size for size in range(len(context)) if self.after(context[-size:])), default=0)

    def contexts(self, order: int) -> list[Context]:
        """Return the runs of that many symbols that something followed."""
        return [each for each in self._followers if len(each) == order and each[0] != OPENING]

    def total(self, order: int) -> int:
        """Return how many pairs were counted at order 1, triples at order 2, and so on."""
        return sum(sum(self._followers[context].values()) for context in self.contexts(order))

    def draw(self, context: Sequence[int], draw: float, temperature: float = 1) -> int | None:
        """Take a step of the textbook chain. A context without a follower ends the phrase."""
        followers = self.after(context)
        if not followers:
            return None
        return list(followers)[picked(at_temperature(list(followers.values()), temperature), draw)]


def possible_entries(symbol_count: int, order: int) -> int:
    """Return the size of a full table: every context, times every follower."""
    return int(symbol_count ** (order + 1))


def at_temperature(weights: ArrayLike, temperature: float, costs: ArrayLike = 0) -> Reals:
    """Return chances that sum to 1. At 0, the first of the likeliest has it all."""
    logs: Any = np.log(np.asarray(weights, np.float64) + _NEVER)
    scores = tempered(logs, np.asarray(costs), temperature)
    chances = np.exp(scores - scores.max())
    if temperature == 0:
        chances = np.where(np.arange(len(chances)) == scores.argmax(), 1.0, 0.0)
    shares: Reals = chances / chances.sum()
    return shares


def picked(chances: Reals, draw: float) -> int:
    """Lay the chances end to end from 0 to 1, and return the one that a draw falls in."""
    index = int(chances.cumsum().searchsorted(draw, "right"))
    return index if index < len(chances) else int(np.flatnonzero(chances)[-1])
