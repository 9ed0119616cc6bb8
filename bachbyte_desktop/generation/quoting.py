"""Choosing which bar of the phrase each new bar is modelled on, and which it quotes."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation.motifs import Pattern, moved_in_key, onset_count, pitches_of
from bachbyte_desktop.generation.request import Development, Request
from bachbyte_desktop.score.bars import Bar
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.notes import Notes

# How readily a motif returns this many scale steps away.
_DISTANCES = {0: 2.5, 1: 1.2, -1: 1.2, 2: 1, -2: 1, 3: 0.7, -3: 0.7, 4: 0.5, -4: 0.5}
_RHYTHM_ALWAYS_FROM = 0.5  # of follow
_QUOTED_AT_MOST = 0.8  # of the motifs, at a follow of 1
_OUT_OF_ORDER = 0.3
_MIRRORED = 0.35
_PACE_TOLERANCE = 0.15
_MOTIF_NOTES = 5
_STATEMENTS = 3  # of a sequence; a fourth is one too many
_REGISTER_MARGIN = 3


class Choice(NamedTuple):
    source: int  # the bar of the phrase that gives its rhythm
    steps: int | None = None  # and, moved this far along the scale, its pitches
    is_mirrored: bool = False  # or else its gestures, turned upside down


def choose_bars(
    request: Request,
    patterns: Sequence[Pattern],
    bars: Sequence[Bar],
    phrase: Notes,
    may_quote: bool,
    chance: Generator,
) -> list[Choice | None]:
    """Return a choice for each bar, or None where the rhythm is left to the model."""
    finishes_bar = bars[0].downbeat_tick < request.start_tick
    count = len(bars) - finishes_bar
    if not count:
        return [Choice(len(patterns) - 1)]
    is_sparse = min(map(onset_count, patterns[:2])) < _MOTIF_NOTES
    size = 2 if len(patterns) >= 4 or (len(patterns) > 1 and is_sparse) else 1
    quoter = _Quoter(patterns, phrase, request.key, chance)
    opening: list[Choice | None] = []
    if may_quote and request.development is Development.ANSWER:
        opening = [Choice(bar, 0) for bar in range(max(1, min(len(patterns), count) // 2))]
    elif may_quote and request.development is Development.SEQUENCE:
        opening = quoter.sequence(
            min(2, len(patterns), max(1, count // 2)), count - request.cadence
        )

    sources = _in_pace(patterns, len(opening), count, size, chance)
    motif_starts = range(len(opening), count, size)
    mirrored = (chance.random(len(sources)) < _MIRRORED).repeat(size).tolist()
    choices = opening + [
        Choice(*each) for each in zip(sources, repeat(None), mirrored, strict=False)
    ]
    if may_quote:
        # The last bar is the model's own, so that it can end, and no take is a mere repeat.
        last = count - 1 if request.cadence or count <= size else count
        quotable = [at for at in motif_starts if at < last]
        wanted = request.follow * _QUOTED_AT_MOST * len(motif_starts)
        for at in quoter.where_to_quote(choices, quotable, size, wanted, request.follow):
            quoter.quote(choices, at, min(at + size, last), at == 0 and not finishes_bar)
    for at in motif_starts:
        is_plain = all(each and each.steps is None for each in choices[at : at + size])
        if is_plain and chance.random() * _RHYTHM_ALWAYS_FROM > request.follow:
            choices[at : at + size] = [None] * len(choices[at : at + size])
    return [Choice(len(patterns) - 1)] * finishes_bar + choices


def _in_pace(
    patterns: Sequence[Pattern], first: int, count: int, size: int, chance: Generator
) -> list[int]:
    """Return source bars for the bars from `first` on: mostly in order, and as busy as the phrase."""
    counts = np.array([onset_count(pattern) for pattern in patterns])
    in_order = np.arange(first, count) % len(patterns)
    if not len(in_order):
        return []
    motif_count = -(-len(in_order) // size)
    # The motif that closes each round of the phrase stays, for it has the cadence's rhythm.
    closes = (first + size * np.arange(1, motif_count + 1)) % max(len(patterns), 4) == 0
    candidates = []
    for boldness in (_OUT_OF_ORDER, _OUT_OF_ORDER, 0, 1, 1, 1, 1):
        strays = (chance.random(motif_count) < boldness) & ~closes
        leaps = size * chance.integers(-(-len(patterns) // size), size=motif_count) * strays
        sources = (in_order + leaps.repeat(size)[: len(in_order)]) % len(patterns)
        error = abs(counts[sources].mean() - counts.mean()) / max(counts.mean(), 1)
        candidates.append((error, sources.tolist()))
        if error <= _PACE_TOLERANCE:
            break
    best: list[int] = min(candidates)[1]
    return best


class _Quoter:
    def __init__(
        self, patterns: Sequence[Pattern], phrase: Notes, key: Key, chance: Generator
    ) -> None:
        self._patterns, self._key, self._chance = patterns, key, chance
        pitches = phrase["pitch"].tolist()
        self._last_pitch = pitches[-1]
        self._lowest = max(1, min(pitches) - _REGISTER_MARGIN)
        self._highest = min(127, max(pitches) + _REGISTER_MARGIN)

    def where_to_quote(
        self,
        choices: list[Choice | None],
        starts: list[int],
        size: int,
        wanted: float,
        follow: float,
    ) -> list[int]:
        """Pick about the wanted number of motifs, favouring those with a tune to recognise."""
        count = max(int(wanted + self._chance.random()), follow > 0.3)
        count = min(count, len(starts), max(1, len(choices) // size - 1))
        notes = [len(self._pitches(choices[at : at + size])) for at in starts]
        # A statement belongs at the start of a phrase more than at its end.
        worth = np.minimum(notes, _MOTIF_NOTES) ** 3.0 * [1 if at % 4 else 1.5 for at in starts]
        order = np.argsort(self._chance.exponential(size=len(starts)) / (worth + 1e-3))
        return sorted(starts[rank] for rank in order[:count])

    def quote(self, choices: list[Choice | None], start: int, end: int, joins_phrase: bool) -> None:
        motif = self._pitches(choices[start:end])
        if not motif:
            return
        earlier = choices[start - 1] if start else None
        previous = self._last_pitch if joins_phrase else None
        if earlier and earlier.steps is not None and (lead_in := self._pitches([earlier])):
            previous = moved_in_key(lead_in, earlier.steps, self._key)[-1]
        worth = np.array(
            [
                readiness * self._fit(motif, steps, previous)
                for steps, readiness in _DISTANCES.items()
            ]
        )
        steps = list(_DISTANCES)[self._chance.choice(len(worth), p=worth / worth.sum())]
        choices[start:end] = [each and each._replace(steps=steps) for each in choices[start:end]]

    def sequence(self, size: int, room: int) -> list[Choice | None]:
        """State the phrase's first or last motif a step or a third further on each time."""
        statements = max(1, min(_STATEMENTS, room // size))
        options = [
            (first, stride)
            for first in sorted({0, len(self._patterns) - size})
            for stride in (-2, -1, 1, 2)
        ]
        worth = np.zeros(len(options))
        for rank, (first, stride) in enumerate(options):
            motif = pitches_of(self._patterns[first : first + size])
            fit = self._fit(motif, stride * statements, None) ** 0.25 if motif else 1e-9
            worth[rank] = fit * min(len(motif) + 1, _MOTIF_NOTES) / stride**2
        first, stride = options[self._chance.choice(len(options), p=worth / worth.sum())]
        return [
            Choice(first + bar, stride * (statement + 1))
            for statement in range(statements)
            for bar in range(size)
        ]

    def _pitches(self, choices: Sequence[Choice | None]) -> list[int]:
        return pitches_of([self._patterns[choice.source] for choice in choices if choice])

    def _fit(self, motif: list[int], steps: int, previous: int | None) -> float:
        """How well a moved motif keeps its register, stays singable and follows the last note."""
        moved = moved_in_key(motif, steps, self._key)
        outside = max(0, self._lowest - min(moved), max(moved) - self._highest)
        tritones = int(((abs(np.diff(moved)) == 6) & (abs(np.diff(motif)) != 6)).sum())
        leap = 0 if previous is None else max(0, abs(moved[0] - previous) - 2)
        faults = 2.5 * outside + 3 * tritones + 2.5 * (leap > 0) + 0.3 * leap + 3 * (leap == 4)
        return float(np.exp(-min(faults, 40)))
