"""Choosing a chain's next chord: exact contexts first, shorter and looser ones behind them."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation.constraints import Constraints
from bachbyte_desktop.generation.costs import PITCHES as REAL_PITCHES
from bachbyte_desktop.generation.markov.chain import HIGHEST_ORDER, PITCHES, START, UNKNOWN, Chain
from bachbyte_desktop.generation.markov.places import Place
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.generation.sketch import STEPS_PER_BEAT, VOICES, Flags, Floats, Ints
from bachbyte_desktop.generation.temperature import tempered

# So many chords are checked against the rules, unless the best of the last lot cost less than this.
_SHORTLISTS = ((10, 4.5), (80, 9.0), (640, 0.0))
_LONGEST_QUOTATION_STEPS = 5 * STEPS_PER_BEAT
_WORST_LINE_COST = 16.0  # keeps a product of five factors within single precision
_SHORTEST_WAIT = 1e-9
_EVERY_VOICE = (1 << VOICES) - 1

_ALL = np.arange(PITCHES)
_FORCED = _ALL[:, None]
# (place, forced pitch, a chord's pitch): what is left of a chord's chance. Off the beat, a fixed
# note may well be a passing note over a chord that lacks it.
_AGREEMENT = np.array(
    [
        np.select([_FORCED == _ALL, (_FORCED - _ALL) % 12 == 0], [1, 0.03], otherwise)
        for otherwise in [2e-3 if place < Place.WEAK else 1e-6 for place in Place]
    ],
    np.float32,
)


class Chooser:
    """Walks several rows at once through a stretch in one key."""

    def __init__(
        self,
        chain: Chain,
        shift: int,
        constraints: Constraints,
        settings: Settings,
        chances: Sequence[Generator],
        first_step: int,
    ) -> None:
        self._chain, self._constraints = chain, constraints
        self._order, self._temperature = settings.model.order, settings.temperature
        self._chances, self._rows = chances, np.arange(len(chances))
        self._contexts = np.full((len(chances), HIGHEST_ORDER), UNKNOWN if first_step else START)
        self._quoting_since = [first_step] * len(chances)
        # Drawn once; each step then takes a window of it at a random offset.
        self._noise = [
            (each.standard_exponential(3 * len(chain.chords), np.float32) + _SHORTEST_WAIT)
            ** -self._temperature
            for each in chances
        ]
        # Real pitches are the sketch's, and common ones the chain's, in C major or A minor.
        self._real_chords = (chain.chords - shift).clip(1, REAL_PITCHES - 1)
        self._real_pitches = (_ALL - shift).clip(0, REAL_PITCHES - 1)
        self._common_pitches = np.where(_ALL > 0, _ALL + shift, 0)
        self.begin(first_step, self._rows * 0)
        self._since_cadence = [HIGHEST_ORDER] * len(chances)

    def begin(self, step: int, places: Ints) -> None:
        self._step, self._places = step, places
        self._followers = self._chain.followers(self._contexts, places)

    def choose(self, forced: Ints, harmonies_ahead: Floats, pitches_ahead: Floats) -> Ints:
        """Complete (row, voice), in which the voices to choose are 0."""
        chain, places, constraints = self._chain, self._places, self._constraints
        constraints.begin(self._step)
        before = self._common_pitches.take(constraints.before)
        line_costs = np.minimum(
            constraints.line_costs.take(self._real_pitches, 2), _WORST_LINE_COST
        )
        agreement = _AGREEMENT[places[:, None], self._common_pitches.take(forced)]
        by_pitch = np.where(forced[..., None] > 0, agreement, np.exp(-line_costs) * pitches_ahead)

        chances = chain.chances(self._followers, places, before, self._order)
        for row, since in enumerate(self._quoting_since):
            if self._step - since >= _LONGEST_QUOTATION_STEPS:
                chances[row, chain.quotations(self._contexts[row].tolist())] = 1e-12
        chances *= chain.by_state(by_pitch, harmonies_ahead)
        return self._draw(chances + 1e-34, forced)

    def hear(self, chords: Ints, moving: Flags) -> tuple[list[int], list[int]]:
        """Move the marked rows on. Return the order that matched, and how Bach struck the chord."""
        chain = self._chain
        states = chain.states_of(self._common_pitches.take(chords)).tolist()
        starts, ends = (each.tolist() for each in self._followers)
        orders, strikes = [], []
        for row, (state, place) in enumerate(zip(states, self._places.tolist(), strict=True)):
            matched, struck = 0, _EVERY_VOICE * (place >= Place.WEAK)
            for start, end in zip(starts[row][: self._order], ends[row], strict=False):
                followers = chain.next_states[start:end].tolist()
                if state not in followers:
                    break
                matched, struck = matched + 1, chain.next_strikes[start + followers.index(state)]
            orders.append(matched)
            strikes.append(struck)
            if moving[row]:
                self._move_on(row, state, place)
        return orders, strikes

    def _move_on(self, row: int, state: int, place: int) -> None:
        context = self._contexts[row].tolist()
        # Bach may hold the same chord with no fermata, so one in the context proves no novelty.
        if (
            state not in self._chain.quotations(context)
            and self._since_cadence[row] >= HIGHEST_ORDER
        ):
            self._quoting_since[row] = self._step
        self._since_cadence[row] = 0 if place == Place.CADENCE else self._since_cadence[row] + 1
        self._contexts[row] = *context[1:], state

    def _draw(self, weights: Floats, forced: Ints) -> Ints:
        """Draw by Gumbel's race, which lets the rules be checked on the front runners alone."""
        count, rows = weights.shape[1], self._rows
        for row, (noise, chance) in enumerate(zip(self._noise, self._chances, strict=True)):
            start = int(chance.random() * 2 * count)
            weights[row] *= noise[start : start + count]
        for size, clean_enough in _SHORTLISTS:
            states = weights.argpartition(-size, 1)[:, -size:]
            chords = np.where(
                forced[:, None] > 0, forced[:, None], self._real_chords.take(states, 0)
            )
            costs = self._constraints.chord_costs(chords)
            scores = np.log(weights[rows[:, None], states])
            best = tempered(scores, costs, self._temperature).argmax(1)
            if costs[rows, best].max() < clean_enough:
                break
        chosen: Ints = chords[rows, best]
        return chosen
