"""What any model expects at one place in one part, in a form that can be shown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from bachbyte_desktop.generation.learnt.counts import (
    OPENING,
    Context,
    Counts,
    Reals,
    at_temperature,
    picked,
)
from bachbyte_desktop.generation.sketch import Ints

UNSEEN = -2  # in a context: a note or chord that is not in the style
PitchNamer = Callable[[int], str]


@dataclass(frozen=True, eq=False)
class ChainState:
    """Where a chain stands in its table of counts."""

    counts: Counts
    order: int
    context: Context  # the last symbols, which are fewer than the order near a phrase's opening
    chords: Ints  # (symbol, column): the pitches that each stands for in this piece
    columns: Mapping[int, int]  # by the piece's voice
    step_ticks: int  # from one symbol to the next, for a chain that knows no rhythm
    symbol_count: int

    @property
    def context_used(self) -> Context:
        """The longest end of the context that has followers."""
        order = self.counts.order_found(self.context, self.order)
        return self.context[-order:] if order else ()

    def name(self, symbols: Context, name_pitch: PitchNamer) -> str:
        """Name a run of notes as "N R G", and one of chords, each from the bass up, with arrows."""
        names = (
            {OPENING: "start", UNSEEN: "?"}.get(symbol)
            or " ".join(map(name_pitch, self.chords[symbol, ::-1].tolist()))
            for symbol in symbols
        )
        return (" " if self.chords.shape[1] == 1 else " → ").join(names)


class Candidate(NamedTuple):
    pitch: int
    chance: float


@dataclass(frozen=True, eq=False)
class Forecast:
    tick: int
    voice: int
    pitches: Ints  # the part's note in each of the model's outcomes, of which several may share one
    weights: Reals
    order_used: int | None = None  # None for a network; 0 where a chain knows no context
    chain: ChainState | None = None
    keeps_order: bool = False  # or else the likeliest candidate comes first

    def candidates(self, temperature: float = 1) -> list[Candidate]:
        if not len(self.pitches):
            return []
        chances = np.bincount(self.pitches, at_temperature(self.weights, temperature))
        pitches = self.pitches[np.sort(np.unique(self.pitches, return_index=True)[1])]
        if not self.keeps_order:
            pitches = pitches[np.argsort(-np.bincount(self.pitches, self.weights)[pitches])]
        return [Candidate(pitch, float(chances[pitch])) for pitch in pitches.tolist()]

    def chance_of(self, pitch: int) -> float:
        return float(self.weights[self.pitches == pitch].sum() / (self.weights.sum() or 1))

    def drawn(self, draw: float, temperature: float) -> int | None:
        """Return the pitch that a draw from 0 to 1 picks, or None if nothing can follow."""
        candidates = self.candidates(temperature)
        if not candidates:
            return None
        return candidates[picked(np.array([each.chance for each in candidates]), draw)].pitch

    def as_textbook(self) -> "Forecast":
        """Keep only what was counted after the whole context, in the order first seen."""
        if self.chain is None:
            return self
        followers = self.chain.counts.after(self.chain.context)
        return replace(
            self,
            pitches=self.chain.chords[list(followers), self.chain.columns[self.voice]],
            weights=np.array(list(followers.values()), np.float64),
            order_used=self.chain.order if followers else 0,
            keeps_order=True,
        )


def onsets_to_forecast(starts: Ints, free: Ints, start_tick: int, end_tick: int) -> Ints:
    """Return where a part's notes start in a stretch, and where it is first free."""
    return np.union1d(starts[(starts >= start_tick) & (starts < end_tick)], free[:1, 0])
