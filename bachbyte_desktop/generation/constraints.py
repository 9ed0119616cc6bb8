"""Keeping track of what each pitch would cost, as a sampler moves through its sketches."""

from collections.abc import Callable, Sequence

import numpy as np

from bachbyte_desktop.generation import costs as cost
from bachbyte_desktop.generation.costs import ALL_PITCHES, PITCHES
from bachbyte_desktop.generation.joins import fixed_next, funnel_rows, joins, tune_dips, with_roots
from bachbyte_desktop.generation.palettes import (
    BITS,
    NO_BASS,
    SETS,
    palette_costs,
    palettes_of,
)
from bachbyte_desktop.generation.sketch import (
    BASS,
    SOPRANO,
    STEPS_PER_BEAT,
    VOICES,
    Floats,
    Ints,
    Sketch,
    any_by_step,
)
from bachbyte_desktop.theory import voice_leading as rule

_LONGEST_STILL_STEPS = 3 * STEPS_PER_BEAT
_BASS_STARTS = np.where(ALL_PITCHES > 0, ALL_PITCHES % 12, NO_BASS) * SETS
_JOIN_SHARES = np.array([[1], [1], [1], [0.4]], np.float32)  # a bass is meant to leap
_BITS = BITS[:PITCHES]
# The chords that a pair of voices is judged against. Spacing needs none, and has a stand-in.
_BEFORE, _BEAT_BEFORE, _FOLLOWING, _NONE = range(4)
_PARALLEL_ROWS = 3 * np.arange(_NONE)[:, None, None]
_EVERY_PAIR = np.ones((_NONE + 1) * VOICES, np.float32)
_UPPER, _LOWER = np.triu_indices(VOICES, 1)
# (voice being drawn, other voice, its pitch): how far that moves a place in a palette
_PALETTE_STRIDES = np.zeros((VOICES, VOICES, PITCHES), np.int64)
_PALETTE_STRIDES[:, :, 0] = (NO_BASS + 1) * SETS  # one more voice is to come
_PALETTE_STRIDES[:, BASS] += _BASS_STARTS
_PALETTE_STRIDES[range(VOICES), range(VOICES)] = 0
_VOICE_ROWS, _EVERY_VOICE = PITCHES * np.arange(VOICES), np.ones((VOICES, 1), np.int64)


def _by_step(rows: Ints) -> dict[int, Ints]:
    """Keep only the steps at which some row asks for something."""
    return {step: rows[step] for step, is_asked in enumerate(any_by_step(rows)) if is_asked}


def _direct_costs(soprano_before: Ints, bass_before: Ints, soprano: Ints, bass: Ints) -> Floats:
    return np.float32(cost.DIRECT) * rule.direct(soprano_before, bass_before, soprano, bass)


class Constraints:
    """Follows several rows, each of which is one attempt at one sketch."""

    def __init__(self, sketches: Sequence[Sketch], sketch_of_row: Ints) -> None:
        def by_row(read: Callable[[Sketch], Ints]) -> Ints:
            return np.stack([read(each) for each in sketches], 1)[:, sketch_of_row]

        rows = len(sketch_of_row)
        self._keys = sketches[0].keys.tolist()
        # What the sketches ask for, as (step, row, ...).
        palettes = by_row(palettes_of)
        used = np.unique(palettes)
        self._palette_costs = np.concatenate([palette_costs(each) for each in used.tolist()])
        self._palette_starts = used.searchsorted(palettes)[..., None] * palette_costs(0).size
        self._has_palette = any_by_step(palettes)
        self._implied = by_row(lambda each: fixed_next(each, with_roots(each)))
        self._following = _by_step(by_row(lambda each: fixed_next(each, each.pitches)))
        self._roots = _by_step(by_row(lambda each: (with_roots(each) - each.pitches)[:, BASS]))
        tune = by_row(lambda each: each.pitches[:, SOPRANO])
        leaps = (abs(self._implied[..., SOPRANO] - tune) > 2) & (self._implied[..., BASS] > 0)
        self._leaping_tune = _by_step(tune * leaps)
        self._funnels = _by_step(by_row(funnel_rows))
        self._joins = _by_step(by_row(joins))
        self._dips = _by_step(by_row(tune_dips))
        self._leanings = _by_step(by_row(lambda each: cost.leaning_rows(each.leanings)))

        self._own_costs = np.array([cost.register_costs(each) for each in sketches])[sketch_of_row]
        self._heard = sketches[0].heard

        # (row, neighbour, voice): the chords that a new one is judged against
        self._neighbours = np.zeros((rows, _NONE + 1, VOICES), np.int64)
        self._neighbour_bits = self._neighbours.copy()
        # (row, neighbour, voice, other voice): where that pair's costs start in _pair_costs
        self._blocks = np.zeros((rows, _NONE + 1, VOICES, VOICES), np.int64)
        self._pair_costs = cost.pair_costs(self._keys[0] % 12, self._heard)
        self._on_last_beat = np.zeros((rows, VOICES), np.int64)
        self._last_change = np.zeros(rows, np.int64)
        self._step = 0
        # (row, voice, pitch): what each voice's own line makes of a pitch, whatever the others do
        self.line_costs: Floats = self._own_costs

    @property
    def before(self) -> Ints:
        """The last chord, as (row, voice)."""
        return self._neighbours[:, _BEFORE]

    def begin(self, step: int) -> None:
        """Get ready to cost pitches at a step."""
        self._step, is_on_beat = step, step % STEPS_PER_BEAT == 0
        self.line_costs = self._line_costs(step, is_on_beat)
        self._pair_costs = cost.pair_costs(self._keys[step] % 12, self._heard)
        self._blocks[:, _NONE] = cost.SPACING_BLOCKS[int(self._has_palette[step])]
        self._neighbours[:, _BEAT_BEFORE] = self._on_last_beat if is_on_beat else 0
        self._neighbours[:, _FOLLOWING] = self._implied[step]
        self._neighbour_bits = BITS.take(self._neighbours)
        chords = self._neighbours[:, :_NONE]
        intervals = rule.perfect_interval(chords[..., None], chords[..., None, :])
        self._blocks[:, :_NONE] = cost.PARALLEL_BLOCKS.take(intervals + _PARALLEL_ROWS)
        if step in self._roots:
            self.line_costs[:, SOPRANO] += self._parallels_with_root(self._roots[step])
        if step in self._leaping_tune:
            self.line_costs[:, BASS] += self._directs_ahead(
                self._leaping_tune[step], self._implied[step]
            )

    def voice_costs(self, voice: int, chord: Ints, pitches: slice = slice(None)) -> Floats:
        """Return (row, pitch) for a voice, given (row, voice) with 0 for it and those to come."""
        bits = BITS.take(chord)
        costs = self.line_costs[:, voice, pitches].copy()
        if np.count_nonzero(chord):
            # A voice that keeps its pitch class makes no parallel, so it reads the free block, 0.
            rows = self._blocks[:, :, voice] * (bits[:, None] != self._neighbour_bits)
            rows += chord[:, None]
            costs += (
                _EVERY_PAIR @ self._pair_costs.take(rows.reshape(len(rows), -1), 0)[..., pitches]
            )
        if not self._has_palette[self._step]:
            return costs
        soprano, bass = chord[:, SOPRANO, None], chord[:, BASS, None]
        if voice == BASS and np.count_nonzero(abs(soprano[:, 0] - self.before[:, SOPRANO]) > 2):
            costs += self._direct(soprano, ALL_PITCHES[pitches])
        elif voice == SOPRANO and np.count_nonzero(bass):
            costs += self._direct(ALL_PITCHES[pitches], bass)
        # A flat index into (palette, voices to come, bass, set), for each pitch.
        start = _PALETTE_STRIDES[voice].take(chord + _VOICE_ROWS).dot(_EVERY_VOICE)
        start += self._palette_starts[self._step]
        places = (np.bitwise_or.reduce(bits, 1, keepdims=True) | _BITS[pitches]) + start
        if voice == BASS:
            places += _BASS_STARTS[pitches]
        costs += self._palette_costs.take(places)
        return costs

    def chord_costs(self, chords: Ints) -> Floats:
        """Turn (row, candidate, voice) into (row, candidate), leaving out the line costs."""
        bits = BITS.take(chords)
        moves = bits[:, :, None, _LOWER] != self._neighbour_bits[:, None, :, _LOWER]
        # (row, candidate, neighbour, pair of voices)
        rows = self._blocks[:, None, :, _UPPER, _LOWER] * moves + chords[:, :, None, _LOWER]
        by_pair = self._pair_costs.take(rows * PITCHES + chords[:, :, None, _UPPER])
        costs: Floats = by_pair.sum((2, 3))
        if self._has_palette[self._step]:
            costs += self._direct(chords[..., SOPRANO], chords[..., BASS])
            places = _BASS_STARTS.take(chords[..., BASS]) + np.bitwise_or.reduce(bits, 2)
            costs += self._palette_costs.take(places + self._palette_starts[self._step])
        return costs

    def hear(self, step: int, chord: Ints) -> None:
        if step % STEPS_PER_BEAT == 0:
            self._last_change[(chord != self._on_last_beat).any(1)] = step
            self._on_last_beat = chord
        self._neighbours[:, _BEFORE] = chord

    def become(self, rows: Ints) -> None:
        """Go on as copies of other rows of the same sketches."""
        self._neighbours, self._on_last_beat = self._neighbours[rows], self._on_last_beat[rows]
        self._last_change = self._last_change[rows]

    def _line_costs(self, step: int, is_on_beat: bool) -> Floats:
        before = self.before
        leaps = cost.leap_costs(self._keys[step])
        costs: Floats = self._own_costs + leaps.take(before + _VOICE_ROWS, 0)
        if step in self._following:
            following = self._following[step]
            costs += leaps.take(following + _VOICE_ROWS, 0)
            costs += _JOIN_SHARES * cost.JOINS.take(following, 0)
        if step in self._funnels:
            costs += _JOIN_SHARES * cost.FUNNEL.take(self._funnels[step], 0)
        if step in self._joins:
            costs += _JOIN_SHARES * cost.JOINS.take(before * self._joins[step], 0)
        if step in self._dips:
            costs += cost.OVER_DIP.take(self._dips[step], 0)
        if step in self._leanings:
            costs += cost.LEANINGS.take(self._leanings[step] + before, 0)
        if is_on_beat and step - self._last_change.min() >= _LONGEST_STILL_STEPS:
            stale = np.flatnonzero(step - self._last_change >= _LONGEST_STILL_STEPS)
            costs[stale, BASS, before[stale, BASS]] += cost.STANDING_STILL
        return costs

    def _parallels_with_root(self, roots: Ints) -> Floats:
        """The soprano is drawn first, and must not leave a goal's root a parallel to make."""
        moves = BITS.take(roots) != self._neighbour_bits[:, _BEFORE, BASS]
        rows = self._blocks[:, _BEFORE, SOPRANO, BASS] * moves + roots
        costs: Floats = self._pair_costs.take(rows, 0)
        return costs

    def _directs_ahead(self, tune: Ints, following: Ints) -> Floats:
        """Cost each bass note by the shortest way from it into the chord that must follow."""
        soprano, bass = following[:, SOPRANO, None], following[:, BASS, None]
        nearest = (ALL_PITCHES + (bass - ALL_PITCHES + 6) % 12 - 6) * (bass > 0)
        return _direct_costs(tune[:, None], ALL_PITCHES, soprano, nearest.clip(0))

    def _direct(self, soprano: Ints, bass: Ints) -> Floats:
        before = self.before
        return _direct_costs(before[:, SOPRANO, None], before[:, BASS, None], soprano, bass)
