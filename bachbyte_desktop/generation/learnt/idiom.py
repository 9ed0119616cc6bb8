"""One texture of a style: its alphabet of notes or chords, and all that is counted over it."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property

import numpy as np

from bachbyte_desktop.generation.learnt.counts import Counts, Reals
from bachbyte_desktop.generation.learnt.phrases import LENGTH, OFFSET, QUARTER_TICKS, Phrase
from bachbyte_desktop.generation.learnt.rhythm import Rhythms
from bachbyte_desktop.generation.sketch import Ints

KEYBOARD = 128
WIDEST_LEAP = 13  # wider ones are all alike
_LONG_BEATS = 1.5


class Stress(IntEnum):
    """How much a note weighs in its phrase."""

    UNKNOWN = 0
    OFF_BEAT = 1
    BEAT = 2
    DOWNBEAT = 3
    LONG = 4
    LAST = 5


def stresses_of(offsets: Ints, lengths: Ints, beat_ticks: Ints | int) -> Ints:
    return np.select(
        [lengths >= _LONG_BEATS * beat_ticks, offsets == 0, offsets % beat_ticks == 0],
        [Stress.LONG, Stress.DOWNBEAT, Stress.BEAT],
        Stress.OFF_BEAT,
    )


def leaps_between(before: Ints | int, after: Ints) -> Ints:
    """Number each interval from 0 up."""
    leaps: Ints = (after - before).clip(-WIDEST_LEAP, WIDEST_LEAP) + WIDEST_LEAP
    return leaps


class Idiom:
    def __init__(self, phrases: Sequence[Phrase], alphabet: Ints | None = None) -> None:
        """The alphabet is that of the phrases, unless a larger one is given."""
        self.phrases = phrases
        every_chord = np.vstack([phrase.chords for phrase in phrases])
        if alphabet is None:
            alphabet = every_chord[np.unique(_packed(every_chord), return_index=True)[1]]
        self.chords: Ints = alphabet  # (symbol, voice), in rising order
        self.symbols: Ints = _packed(alphabet).searchsorted(_packed(every_chord))
        self.tunes: Ints = self.chords[:, 0]
        self.totals: Ints = np.bincount(self.symbols, minlength=len(alphabet)).clip(1)
        self.ends = np.cumsum([len(phrase.rows) for phrase in phrases])
        self.walks = np.split(self.symbols, self.ends[:-1])

    def __len__(self) -> int:
        return len(self.chords)

    @cached_property
    def counts(self) -> Counts:
        return Counts(walk.tolist() for walk in self.walks)

    @cached_property
    def rhythms(self) -> Rhythms:
        return Rhythms(self.phrases)

    @cached_property
    def stresses(self) -> Ints:
        """The Stress of every note of every phrase."""
        rows = np.vstack([phrase.rows for phrase in self.phrases])
        beats = self._for_each_row([each.meter.beat_ticks(QUARTER_TICKS) for each in self.phrases])
        stresses = stresses_of(rows[:, OFFSET], rows[:, LENGTH], beats)
        stresses[self.ends - 1] = Stress.LAST
        return stresses

    @cached_property
    def tonics(self) -> Ints:
        """The tonic under every note of every phrase."""
        return self._for_each_row([phrase.tonic for phrase in self.phrases])

    @cached_property
    def pairs(self) -> tuple[Ints, Ints]:
        """Every symbol that has a follower in its phrase, and that follower."""
        inner = np.delete(np.arange(len(self.symbols)), self.ends - 1)
        return self.symbols[inner], self.symbols[inner + 1]

    @cached_property
    def harmonies(self) -> Ints:
        """A number for each symbol's bass and pitch classes, whatever their octaves."""
        classes = self.chords % 12
        codes = np.bitwise_or.reduce(1 << classes, 1) * 12 + classes[:, -1]
        return np.unique(codes, return_inverse=True)[1]

    @cached_property
    def stress_fits(self) -> Reals:
        """(stress, symbol): how much likelier than others a symbol is to stand there."""
        return self._fits(self.stresses, len(Stress))

    @cached_property
    def tonic_fits(self) -> Reals:
        """(tonic, symbol): likewise for the style's modes."""
        return self._fits(self.tonics, 12)

    @cached_property
    def leap_totals(self) -> Ints:
        before, after = (self.tunes[symbols] for symbols in self.pairs)
        return np.bincount(leaps_between(before, after), minlength=2 * WIDEST_LEAP + 1)

    @cached_property
    def tune_moves(self) -> Reals:
        """(pitch, next pitch): a chain behind the exact ones, which knows only usual intervals."""
        sizes = abs(np.arange(-WIDEST_LEAP, WIDEST_LEAP + 1))
        seen = self.leap_totals + 2 * np.exp(-0.6 * sizes)
        seen[[0, -1]] *= 0.1
        pitches = np.arange(KEYBOARD)
        moves = seen[leaps_between(pitches[:, None], pitches)] * np.sqrt(self.tune_totals)
        shares: Reals = moves / moves.sum(1, keepdims=True)
        return shares

    @cached_property
    def tune_totals(self) -> Reals:
        return np.bincount(self.tunes, self.totals, KEYBOARD).astype(np.float64)

    @cached_property
    def shares_of_tune(self) -> Reals:
        """How much each symbol makes up of all that have its top note."""
        return self.totals / self.tune_totals[self.tunes]

    def loosely_after(self, symbol: int) -> Reals:
        chances: Reals = self.tune_moves[self.tunes[symbol], self.tunes] * self.shares_of_tune
        return chances

    def _fits(self, kinds: Ints, kind_count: int) -> Reals:
        """Judge by harmony, since one spacing of it is seldom seen often enough."""
        seen = np.zeros((kind_count, self.harmonies.max() + 1))
        np.add.at(seen, (kinds, self.harmonies[self.symbols]), 1)
        expected = seen.sum(1, keepdims=True) * seen.sum(0) / seen.sum()
        fits: Reals = ((seen + 0.5) / (expected + 0.5))[:, self.harmonies]
        return fits

    def _for_each_row(self, by_phrase: Sequence[int]) -> Ints:
        return np.repeat(by_phrase, np.diff(self.ends, prepend=0))


def _packed(chords: Ints) -> Ints:
    return chords @ KEYBOARD ** np.arange(chords.shape[1])[::-1]
