"""Choosing which bar of the phrase each new bar is modelled on, and which it quotes."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation.motifs import Pattern, moved_in_key, onset_count, pitches_of
from bachbyte_desktop.generation.request import Development, Request
from bachbyte_desktop.score.notes import Notes

BARS_PER_BREATH = 4

# How readily a motif returns this many scale steps away.
_DISTANCES = {0: 2.5, 1: 1.2, -1: 1.2, 2: 1, -2: 1, 3: 0.7, -3: 0.7, 4: 0.5, -4: 0.5}
_RHYTHM_ALWAYS_FROM, _ONE_QUOTATION_FROM = 0.5, 0.3  # of follow
_QUOTED_AT_MOST = 0.8  # of the motifs, at a follow of 1
_OUT_OF_ORDER, _MIRRORED = 0.3, 0.4  # shares of the motifs
_PACE_TOLERANCE = 0.15
_MOTIF_NOTES = 4
_CADENCE_BARS = 2  # the last chord's, and the one that leads to it
_STATEMENTS = 3  # of a sequence; a fourth is one too many
_REGISTER_MARGIN = 3


class Choice(NamedTuple):
    source: int  # the bar of the phrase that gives its rhythm
    steps: int | None = None  # and, moved this far along the scale, its pitches
    is_mirrored: bool = False  # or else its gestures, turned upside down


class Quoter:
    """Works in motifs of one or two bars."""

    def __init__(
        self, request: Request, patterns: Sequence[Pattern], phrase: Notes, chance: Generator
    ) -> None:
        self._request, self._patterns, self._chance = request, patterns, chance
        pitches = phrase["pitch"].tolist()
        self._last_pitch = pitches[-1]
        self._lowest = max(1, min(pitches) - _REGISTER_MARGIN)
        self._highest = min(127, max(pitches) + _REGISTER_MARGIN)
        is_sparse = min(map(onset_count, patterns[:2])) <= _MOTIF_NOTES
        self._size = 2 if len(patterns) >= 4 or (len(patterns) > 1 and is_sparse) else 1

    def choose(self, count: int, may_quote: bool, joins_phrase: bool) -> list[Choice | None]:
        """Return a choice for each whole bar, or None where the rhythm is left to the model."""
        choices = self._opening(count) if may_quote else []
        motifs = [
            range(at, min(at + self._size, count)) for at in range(len(choices), count, self._size)
        ]
        sources = self._sources(len(choices), count)
        for motif in motifs:
            is_mirrored = self._chance.random() < _MIRRORED
            choices += [Choice(sources[bar], None, is_mirrored) for bar in motif]
        quoted = self._worth_quoting(choices, motifs) if may_quote else []
        for bars in quoted:
            self._quote(choices, bars, joins_phrase)

        chosen: list[Choice | None] = list(choices)
        for motif in motifs:
            is_dropped = self._chance.random() * _RHYTHM_ALWAYS_FROM > self._request.follow
            if is_dropped and choices[motif.start].steps is None:
                chosen[motif.start : motif.stop] = [None] * len(motif)
        return chosen

    def _opening(self, count: int) -> list[Choice]:
        if self._request.development is Development.ANSWER:
            return [Choice(bar, 0) for bar in range(max(1, min(len(self._patterns), count) // 2))]
        if self._request.development is Development.SEQUENCE:
            size = min(2, len(self._patterns), max(1, count // 2))
            statements = (count - self._request.cadence) // size
            return self._sequence(size, max(1, min(_STATEMENTS, statements)))
        return []

    def _sequence(self, size: int, statements: int) -> list[Choice]:
        """State the phrase's first or last motif a step or a third further on each time."""
        firsts = sorted({0, len(self._patterns) - size})
        options = [(first, stride) for first in firsts for stride in (-2, -1, 1, 2)]
        worth = []
        for first, stride in options:
            motif = pitches_of(self._patterns[first : first + size])
            fit = self._fit(motif, stride * statements, None) ** 0.25 if motif else 1e-9
            worth.append(fit * min(len(motif) + 1, _MOTIF_NOTES) / stride**2)
        first, stride = options[self._draw(worth)]
        steps = range(stride, stride * (statements + 1), stride)
        return [Choice(first + bar, step) for step in steps for bar in range(size)]

    def _sources(self, first: int, count: int) -> dict[int, int]:
        """Return a source for each bar from `first` on: mostly in order, as busy as the phrase."""
        counts = np.array([onset_count(pattern) for pattern in self._patterns])
        bars = np.arange(first, count)
        motifs = (bars - first) // self._size
        # The motif that closes each round of the phrase stays, for it has the cadence's rhythm.
        closes = (first + self._size * (motifs + 1)) % max(len(counts), BARS_PER_BREATH) == 0
        candidates = []
        for boldness in (_OUT_OF_ORDER, _OUT_OF_ORDER, 0, 1, 1, 1, 1):
            leaps = self._size * self._chance.integers(-(-len(counts) // self._size), size=count)
            leaps *= self._chance.random(count) < boldness
            sources = (bars + leaps[motifs] * ~closes) % len(counts)
            error = abs(counts[sources].sum() - counts.mean() * len(bars))
            candidates.append((error, sources.tolist()))
            if error <= _PACE_TOLERANCE * counts.mean() * len(bars):
                break
        return dict(zip(bars.tolist(), min(candidates)[1], strict=True))

    def _worth_quoting(self, choices: list[Choice], motifs: list[range]) -> list[range]:
        """Pick as many motifs as follow asks for, favouring those with a tune to recognise."""
        follow, last = self._request.follow, len(choices) - 1
        first_of_cadence = len(choices) - _CADENCE_BARS * self._request.cadence
        stretches = []
        for motif in motifs:
            # A bar that ends a phrase is best left to the model, which can come to rest in it.
            ends_phrase = motif[-1] == last or motif.stop % BARS_PER_BREATH == 0
            can_spare = len(self._pitches(choices, motif[:-1])) >= _MOTIF_NOTES
            is_spared = ends_phrase and (can_spare or len(motifs) == 1)
            stretches.append(range(motif.start, min(motif.stop - is_spared, first_of_cadence)))
        count = int(follow * _QUOTED_AT_MOST * len(motifs) + self._chance.random())
        count = min(max(count, follow > _ONE_QUOTATION_FROM), max(1, len(motifs) - 1))
        notes = np.array([len(self._pitches(choices, each)) for each in stretches])
        opens = np.array([each.start % BARS_PER_BREATH == 0 for each in stretches])
        worth = np.minimum(notes, _MOTIF_NOTES) ** 6.0 * (1 + opens) + 1e-9
        # A weighted draw without replacement.
        order = np.argsort(self._chance.exponential(size=len(worth)) / worth)
        return [stretches[rank] for rank in sorted(order[:count]) if notes[rank]]

    def _quote(self, choices: list[Choice], bars: range, joins_phrase: bool) -> None:
        previous = self._last_pitch if joins_phrase and bars.start == 0 else None
        if bars.start and (steps_before := choices[bars.start - 1].steps) is not None:
            lead_in = self._pitches(choices, range(bars.start - 1, bars.start))
            previous = (
                moved_in_key(lead_in, steps_before, self._request.key)[-1] if lead_in else None
            )
        motif = self._pitches(choices, bars)
        worth = [odds * self._fit(motif, steps, previous) for steps, odds in _DISTANCES.items()]
        steps = list(_DISTANCES)[self._draw(worth)]
        for bar in bars:
            choices[bar] = choices[bar]._replace(steps=steps)

    def _pitches(self, choices: list[Choice], bars: range) -> list[int]:
        return pitches_of([self._patterns[choices[bar].source] for bar in bars])

    def _fit(self, motif: list[int], steps: int, previous: int | None) -> float:
        """How well a moved motif keeps its register, stays singable and follows the last note."""
        key = self._request.key
        moved = moved_in_key(motif, steps, key)
        outside = max(0, self._lowest - min(moved), max(moved) - self._highest)
        moves = zip(pairwise(moved), pairwise(motif), strict=True)
        tritones = sum(abs(a - b) == 6 != abs(c - d) for (a, b), (c, d) in moves)
        tritones += max(moved) - min(moved) == 6 != max(motif) - min(motif)
        # A leading note at either end has nothing to lead to, unless the phrase had it so.
        ends = (moved[0], moved[-1]) if steps else ()
        loose_ends = sum((key.tonic - pitch) % 12 == 1 for pitch in ends)
        leap = 0 if previous is None else max(0, abs(moved[0] - previous) - 2)
        faults = 2.5 * outside + 3 * tritones + 1.5 * loose_ends
        faults += 2.5 * (leap > 0) + 0.3 * leap + 3 * (leap == 4)
        return float(np.exp(-min(faults, 40)))

    def _draw(self, worth: list[float]) -> int:
        return int(np.cumsum(worth).searchsorted(self._chance.random() * sum(worth)))
