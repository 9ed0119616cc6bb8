"""Walking a chain through sketches: exact contexts first, shorter and looser ones behind them."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation.constraints import Constraints
from bachbyte_desktop.generation.markov.chain import (
    HIGHEST_ORDER,
    PITCHES,
    START,
    UNKNOWN,
    shipped_chain,
)
from bachbyte_desktop.generation.markov.lookahead import look_ahead
from bachbyte_desktop.generation.markov.ornaments import ornament
from bachbyte_desktop.generation.markov.places import (
    Place,
    chain_steps,
    common_key_shift,
    places_of,
)
from bachbyte_desktop.generation.palettes import palettes_of
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.generation.sketch import (
    OPEN,
    STEPS_PER_BEAT,
    STRUCK,
    VOICES,
    Floats,
    Ints,
    Setting,
    Sketch,
)
from bachbyte_desktop.generation.temperature import tempered
from bachbyte_desktop.progress import Progress

_BACK_OFF = 0.05  # each looser context counts this much of the one before it
_SHORTLIST = 12  # chords that are checked against the rules; more if none of them is clean
_CLEAN_ENOUGH = 3.0
_LONGEST_QUOTATION_STEPS = 6 * STEPS_PER_BEAT
_WINDOW, _HORIZON = 256, 32  # chain steps of one backward pass, and how far past them it starts
_STEPS_BETWEEN_REPORTS = 32

_ALL = np.arange(PITCHES)
# (on the beat, forced pitch, a chord's pitch): what is left of a chord's chance if they differ.
_AGREEMENT = np.array(
    [
        np.select(
            [_ALL[:, None] == 0, _ALL[:, None] == _ALL, (_ALL[:, None] - _ALL) % 12 == 0],
            [1, 1, 0.03],
            other,
        )
        for other in (2e-3, 1e-6)
    ],
    np.float32,
)


def walk(
    sketches: Sequence[Sketch], chances: Sequence[Generator], settings: Settings, progress: Progress
) -> list[Setting]:
    walker = _Walker(sketches, chances, settings)
    for key, steps in groupby(range(len(sketches[0])), sketches[0].keys.tolist().__getitem__):
        walker.walk_in_key(key, np.array(list(steps)), progress)
    return walker.settings_made()


class _Walker:
    def __init__(
        self, sketches: Sequence[Sketch], chances: Sequence[Generator], settings: Settings
    ) -> None:
        self._sketches, self._chances, self._settings = sketches, chances, settings
        self._rows = np.arange(len(sketches))
        self._constraints = Constraints(sketches, self._rows)
        self._fixed = np.stack([each.pitches for each in sketches], 1)  # (step, row, voice)
        self._rhythm = np.stack([each.rhythm for each in sketches], 1)
        self._choices = np.stack([each.choices for each in sketches], 1)
        self._places = np.stack([places_of(each) for each in sketches], 1)
        self._palettes = np.stack([palettes_of(each) for each in sketches], 1)
        # Several voices cannot be left to ornaments, even between the chain's steps.
        on_stride = [chain_steps(each, settings.step.sixteenths) for each in sketches]
        self._on_chain = np.stack(on_stride, 1) | (self._choices.sum(2) > 1)
        self._pitches = np.zeros_like(self._fixed)
        self._struck = self._rhythm == STRUCK
        self._orders = np.full(self._places.shape, -1)

    def walk_in_key(self, key: int, steps: Ints, progress: Progress) -> None:
        self._chain = chain = shipped_chain(self._settings.step, key >= 12)
        self._shift = common_key_shift(key)
        rows, states = len(self._rows), len(chain.chords)
        self._contexts = np.full((rows, HIGHEST_ORDER), START if steps[0] == 0 else UNKNOWN)
        self._quoting_since = np.full(rows, steps[0])
        self._noise = np.array([each.gumbel(size=3 * states) for each in self._chances], np.float32)
        self._offsets = np.stack(
            [each.integers(2 * states, size=len(self._fixed)) for each in self._chances], 1
        )
        self._voice_places = chain.chords.T + PITCHES * np.arange(VOICES)[:, None]
        self._spacings = chain.spacing_chances**0.35 * (np.arange(states) != START)
        real = (_ALL - self._shift).clip(0, self._constraints.range_costs.shape[-1] - 1)
        self._in_range = np.exp(-0.4 * self._constraints.range_costs[..., real]).swapaxes(0, 1)

        drawing = steps[self._on_chain[steps].any(1)]
        turns = {step: turn for turn, step in enumerate(drawing.tolist())}
        for step in steps.tolist():
            if step % _STEPS_BETWEEN_REPORTS == 0:
                progress(step / len(self._fixed))
            chord = self._fixed[step] + self._constraints.before * (self._fixed[step] == 0)
            if step in turns:
                if turns[step] % _WINDOW == 0:
                    ahead = self._look_ahead(drawing[turns[step] :][: _WINDOW + _HORIZON])
                harmonies, pitches = (each[turns[step] % _WINDOW] for each in ahead)
                chord = self._step(step, chord, harmonies, pitches)
            waiting = np.flatnonzero(self._choices[step].any(1) & ~self._on_chain[step])
            if len(waiting):
                self._constraints.begin(step)
                ornament(chord, waiting, step, self._sketches, self._constraints, self._chances)
            self._constraints.hear(step, chord)
            self._pitches[step] = chord

    def settings_made(self) -> list[Setting]:
        struck = self._struck | (np.diff(self._pitches, axis=0, prepend=0) != 0)
        return [
            Setting(self._pitches[:, row], struck[:, row], self._orders[:, row])
            for row in self._rows
        ]

    def _in_common_key(self, pitches: Ints) -> Ints:
        return (pitches + self._shift) * (pitches > 0)

    def _look_ahead(self, steps: Ints) -> tuple[Floats, Floats]:
        passes = [
            look_ahead(
                self._chain,
                self._shift,
                self._places[steps, row],
                self._palettes[steps, row],
                self._in_common_key(self._fixed[steps, row]),
                self._rhythm[steps, row],
                sketch.ranges + self._shift,
            )
            for row, sketch in enumerate(self._sketches)
        ]
        return np.stack([each[0] for each in passes], 1), np.stack([each[1] for each in passes], 1)

    def _step(self, step: int, chord: Ints, harmonies_ahead: Floats, pitches_ahead: Floats) -> Ints:
        chain, moving = self._chain, self._on_chain[step]
        chooses = self._choices[step] & moving[:, None]
        starts, ends = chain.followers(self._contexts, self._places[step])
        spans = list(zip(starts.tolist(), ends.tolist(), strict=True))
        if chooses.any():
            forced = np.where(chooses, 0, chord)
            weights = self._chances_of_states(step, spans)
            weights *= self._fits(step, forced, harmonies_ahead, pitches_ahead)
            chord = self._draw(step, np.log(weights + 1e-37), forced)
        states = chain.states_of(self._in_common_key(chord))
        for row in np.flatnonzero(moving).tolist():
            self._record(step, row, int(states[row]), *spans[row], bool(chooses[row].any()))
        self._contexts[moving] = np.column_stack([self._contexts[:, 1:], states])[moving]
        return chord

    def _by_state(self, by_pitch: Floats) -> Floats:
        """Turn (row, voice, pitch) into (row, state), as the product over a chord's voices."""
        product: Floats = by_pitch.reshape(len(by_pitch), -1).take(self._voice_places, 1).prod(1)
        return product

    def _chances_of_states(self, step: int, spans: list[tuple[list[int], list[int]]]) -> Floats:
        chain, places, order = self._chain, self._places[step], self._settings.model.order
        before = self._in_common_key(self._constraints.before)
        harmonies = chain.harmony_chances[places, chain.harmonies_of(before)]
        moves = chain.move_chances[places[:, None], np.arange(VOICES), before]
        chances = (
            harmonies.take(chain.harmony_of_state, 1) * self._spacings * self._by_state(moves**0.8)
        )
        chances *= _BACK_OFF / chances.sum(1, keepdims=True)
        for row, (starts, ends) in enumerate(spans):
            for length in range(order):
                found = slice(starts[length], ends[length])
                chances[row, chain.next_states[found]] += (
                    chain.next_chances[found] / _BACK_OFF**length
                )
            if step - self._quoting_since[row] >= _LONGEST_QUOTATION_STEPS:
                chances[row, chain.next_states[starts[-1] : ends[-1]]] = 1e-9
        return chances

    def _fits(
        self, step: int, forced: Ints, harmonies_ahead: Floats, pitches_ahead: Floats
    ) -> Floats:
        """Return how well each state agrees with what is fixed now, and leads to what is later."""
        on_beat = (self._places[step] >= Place.WEAK).astype(np.int64)
        agreement = _AGREEMENT[on_beat[:, None], self._in_common_key(forced)]
        by_pitch = np.where(forced[..., None] > 0, agreement, self._in_range * pitches_ahead**0.7)
        # Bach's melodies seldom move off the beat, but where the rhythm asks for a note, one should.
        rows, voices = np.nonzero(
            (self._rhythm[step] == STRUCK) & (forced == 0) & (on_beat == 0)[:, None]
        )
        by_pitch[rows, voices, self._in_common_key(self._constraints.before)[rows, voices]] *= 0.02
        fits: Floats = self._by_state(by_pitch) * harmonies_ahead.take(
            self._chain.harmony_of_state, 1
        )
        return fits

    def _draw(self, step: int, log_weights: Floats, forced: Ints) -> Ints:
        """Draw by the Gumbel trick, which lets the rules be checked on the front runners alone."""
        temperature, count = self._settings.temperature, log_weights.shape[1]
        noise = np.array(
            [self._noise[row, at : at + count] for row, at in enumerate(self._offsets[step])]
        )
        scores = tempered(log_weights, np.float32(0), temperature) + noise
        self._constraints.begin(step)
        rows = self._rows[:, None]
        for size in (_SHORTLIST, 16 * _SHORTLIST):
            states = np.argpartition(scores, -size, 1)[:, -size:]
            real = (self._chain.chords[states] - self._shift).clip(1, 87)
            chords = np.where(forced[:, None] > 0, forced[:, None], real)
            costs = self._constraints.chord_costs(chords)
            best = (
                tempered(log_weights[rows, states], costs, temperature) + noise[rows, states]
            ).argmax(1)
            if (costs[self._rows, best] < _CLEAN_ENOUGH).all():
                break
        chosen: Ints = chords[self._rows, best]
        return chosen

    def _record(
        self, step: int, row: int, state: int, starts: list[int], ends: list[int], drew: bool
    ) -> None:
        """Note the longest context after which Bach wrote this chord, and strike it as he did."""
        chain, order = self._chain, self._settings.model.order
        matched, strikes = 0, 15 * (self._places[step, row] >= Place.WEAK)
        for length, (start, end) in enumerate(zip(starts, ends, strict=True), 1):
            followers = chain.next_states[start:end].tolist()
            if state not in followers:
                break
            matched = length
            if length <= order:
                strikes = chain.next_strikes[start + followers.index(state)]
        if matched < HIGHEST_ORDER:
            self._quoting_since[row] = step
        if drew:
            self._orders[step, row] = min(matched, order)
            self._struck[step, row] |= (strikes >> np.arange(VOICES) & 1 > 0) & (
                self._rhythm[step, row] == OPEN
            )
