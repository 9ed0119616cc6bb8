"""What a chain and the network have in common: they hear symbols, and say what may come next."""

from typing import Protocol

import numpy as np

from bachbyte_desktop.generation.learnt.counts import OPENING, Context, Reals
from bachbyte_desktop.generation.learnt.idiom import Idiom
from bachbyte_desktop.generation.learnt.network import Network

# Chords are nearly all rare, and the chain behind theirs knows only their top notes.
_LINE_CAUTION, _CHORD_CAUTION = 0.6, 0.05


class Predictor(Protocol):
    def open_phrase(self) -> None: ...

    def chances(self, stress: int) -> Reals:
        """Return each symbol's chance of coming next. Call this once before each `hear`."""

    def hear(self, symbol: int) -> None: ...

    @property
    def order_used(self) -> int | None:
        """How many of the last symbols a chain has seen before in a row."""


class ChainPredictor:
    """Backs off to shorter contexts, and at last to the style's usual intervals."""

    def __init__(self, idiom: Idiom, order: int) -> None:
        self._idiom, self._order = idiom, order
        self._caution = _CHORD_CAUTION if idiom.chords.shape[1] > 1 else _LINE_CAUTION
        self.open_phrase()

    def open_phrase(self) -> None:
        self.context: Context = (OPENING,)

    def chances(self, stress: int) -> Reals:
        idiom, last = self._idiom, self.context[-1]
        chances = (
            idiom.totals / idiom.totals.sum() if last == OPENING else idiom.loosely_after(last)
        )
        for length in range(1, len(self.context) + 1):
            if followers := idiom.counts.after(self.context[-length:]):
                times = np.array(list(followers.values()))
                # After Witten and Bell: the more often a context surprised, the less it is trusted.
                unseen = self._caution * len(times)
                chances *= unseen
                chances[list(followers)] += times
                chances /= unseen + times.sum()
        return chances

    def hear(self, symbol: int) -> None:
        self.context = (*self.context, symbol)[-self._order :]

    @property
    def order_used(self) -> int:
        return self._idiom.counts.order_found(self.context, self._order)


class NetworkPredictor:
    order_used = None

    def __init__(self, network: Network, tonic: int) -> None:
        self._network, self._tonic = network, tonic
        self.open_phrase()

    def open_phrase(self) -> None:
        self._state = self._network.new_state()
        self._heard = (OPENING, OPENING)

    def chances(self, stress: int) -> Reals:
        cues = np.array([[*self._heard, stress, self._tonic]])
        self._state, chances = self._network.step(self._state, cues)
        only: Reals = chances[0]
        return only

    def hear(self, symbol: int) -> None:
        self._heard = (self._heard[1], symbol)
