"""What it costs, in nats, for a voice to break a rule of part writing.

Rules are costs and not bans, so that fixed notes which allow no clean answer still get the best.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from bachbyte_desktop.generation.palettes import BITS, NO_BASS, SETS, palette_costs, palettes_of
from bachbyte_desktop.generation.sketch import (
    ALTO,
    BASS,
    HIGHEST_PITCH,
    SOPRANO,
    STEPS_PER_BEAT,
    TENOR,
    VOICES,
    Floats,
    Ints,
    Sketch,
)
from bachbyte_desktop.theory import voice_leading as rule

OUT_OF_RANGE = 30.0
# Against the step before, the beat before, and the fixed chord that comes next.
_PARALLEL = np.array([14, 4, 14], np.float32)
_DIRECT, _CROSSED, _CROSSES_MELODY, _TOO_WIDE = 2.5, 5.0, 12.0, 3.0
_AUGMENTED, _UNSINGABLE, _DOUBLED_LEADING_NOTE = 5.0, 6.0, 2.5
_LEAP_AT_JOIN = 2.0
_STANDING_STILL = 8.0
_LONGEST_STILL_STEPS = 3 * STEPS_PER_BEAT

PITCHES = HIGHEST_PITCH + 1
_ALL = np.arange(PITCHES)
_BASS_CLASS = np.where(_ALL > 0, _ALL % 12, NO_BASS)
_IS_LEAP = ((abs(_ALL[:, None] - _ALL) > 2) & (_ALL[:, None] > 0)).astype(np.float32)


def _spacing_costs() -> Floats:
    """Return (voice, other voice, its pitch, this voice's pitch)."""
    costs = np.zeros((VOICES, VOICES, PITCHES, PITCHES), np.float32)
    upper, lower = _ALL[:, None], _ALL
    for high in range(VOICES):
        for low in range(high + 1, VOICES):
            pair = rule.crossed(upper, lower) * (_CROSSES_MELODY if high == SOPRANO else _CROSSED)
            if low == high + 1 <= TENOR:
                pair += _TOO_WIDE * rule.too_wide(upper, lower)
            costs[low, high], costs[high, low] = pair, pair.T
    return costs


_SPACING = _spacing_costs().reshape(VOICES, VOICES * PITCHES, PITCHES)
_VOICE_STARTS = np.arange(VOICES) * PITCHES


@cache
def _leap_costs(key: int) -> Floats:
    """Return (pitch, next pitch)."""
    pitch, size = _ALL[:, None], abs(_ALL[:, None] - _ALL)
    augmented = rule.augmented_leap(pitch, _ALL, np.array(key % 12), np.array(key >= 12))
    unsingable = (pitch > 0) & (size > 9) & (size != 12)
    return (_AUGMENTED * augmented + _UNSINGABLE * unsingable).astype(np.float32)


class Constraints:
    """Follows several rows through their sketches. Each row is one attempt at one sketch."""

    def __init__(self, sketches: Sequence[Sketch], sketch_of_row: Ints) -> None:
        rows = len(sketch_of_row)
        self._sketch_of_row = sketch_of_row
        self._keys = sketches[0].keys.tolist()
        used, palettes = np.unique([palettes_of(each) for each in sketches], return_inverse=True)
        self._palette_costs = np.concatenate(
            [palette_costs(each) for each in used.tolist()]
        ).ravel()
        self._palette_starts = palettes.T * VOICES * (NO_BASS + 1) * SETS
        self._following = np.stack([_fixed_next(each) for each in sketches], 1)
        self._joins = np.stack([_joins(each) for each in sketches], 1)
        self._any_join = self._joins.any((1, 2)).tolist()
        self._any_following = self._following.any((1, 2)).tolist()
        lowest, highest = np.array([each.ranges for each in sketches])[sketch_of_row].T[..., None]
        self.range_costs = np.float32(OUT_OF_RANGE) * ((lowest > _ALL) | (highest < _ALL))
        # With few voices heard, each should bring a note of its own to the chord.
        self._heard = np.isin(np.arange(VOICES), sketches[0].heard)
        self._doubling = {2: 0.7, 3: 2.5}.get(len(sketches[0].heard), 0.0)
        # (row, the step before / the beat before / the next fixed chord, voice)
        self._neighbours = np.zeros((rows, 3, VOICES), np.int64)
        self._on_last_beat = np.zeros((rows, VOICES), np.int64)
        self._last_change = np.zeros(rows, np.int64)
        self._step = 0
        self._line_costs = self.range_costs

    @property
    def before(self) -> Ints:
        """The last chord, as (row, voice)."""
        return self._neighbours[:, 0]

    def begin(self, step: int) -> None:
        """Get ready to cost pitches at a step."""
        self._step = step
        leaps = _leap_costs(self._keys[step])
        before = self.before.T
        costs = self.range_costs + leaps.take(before, 0)
        self._neighbours[:, 1] = self._on_last_beat if step % STEPS_PER_BEAT == 0 else 0
        self._neighbours[:, 2] = following = self._following[step].take(self._sketch_of_row, 0)
        if self._any_following[step]:
            costs += leaps.take(following.T, 0)
            costs[:BASS] += _LEAP_AT_JOIN * _IS_LEAP.take(following.T[:BASS], 0)
        if self._any_join[step]:
            joining = self._joins[step].take(self._sketch_of_row, 0).T[..., None]
            costs += _LEAP_AT_JOIN * joining * _IS_LEAP.take(before, 0)
        if step - self._last_change.min() >= _LONGEST_STILL_STEPS:
            stale = np.flatnonzero(step - self._last_change >= _LONGEST_STILL_STEPS)
            costs[BASS, stale, before[BASS, stale]] += _STANDING_STILL
        self._line_costs = costs

    def costs(self, voice: int, pitches: Ints, chord: Ints) -> Floats:
        """Return (row, ..., pitch) for a voice's pitches, given (row, ..., voice) with 0 for itself.

        Voices that are still 0 are taken to be drawn later.
        """
        between = (slice(None),) + (None,) * (chord.ndim - 2)
        rows = np.arange(len(chord))[between][..., None]
        others, pitches_across = chord[..., None], pitches[..., None, :]
        costs: Floats = self._line_costs[voice][rows, pitches]
        costs += _SPACING[voice][others + _VOICE_STARTS[:, None], pitches_across].sum(-2)

        around = self._neighbours[between][..., None]
        parallels = rule.parallel(
            around[..., voice, None, :],
            around,
            pitches_across[..., None, :, :],
            others[..., None, :, :],
        )
        costs += _PARALLEL @ parallels.any(-2)
        if voice == BASS or (voice == SOPRANO and chord[..., BASS].any()):
            soprano, bass = (pitches if v == voice else others[..., v, :] for v in (SOPRANO, BASS))
            last = around[..., 0, :, :]
            costs += _DIRECT * rule.direct(last[..., SOPRANO, :], last[..., BASS, :], soprano, bass)

        starts = self._palette_starts[self._step]
        if starts.any() or self._step % STEPS_PER_BEAT == 0:
            costs += self._harmony_costs(voice, pitches, chord, starts[self._sketch_of_row[rows]])
        return costs

    def chord_costs(self, chords: Ints) -> Floats:
        """Turn (row, candidate, voice) into (row, candidate), as if each were drawn voice by voice."""
        costs = np.zeros(chords.shape[:2], np.float32)
        so_far = np.zeros_like(chords)
        for voice in (SOPRANO, BASS, ALTO, TENOR):
            costs += self.costs(voice, chords[..., voice, None], so_far)[..., 0]
            so_far[..., voice] = chords[..., voice]
        return costs

    def hear(self, step: int, chord: Ints) -> None:
        self._last_change[(chord != self.before).any(1)] = step
        self._neighbours[:, 0] = chord
        if step % STEPS_PER_BEAT == 0:
            self._on_last_beat = chord

    def become(self, rows: Ints) -> None:
        """Go on as copies of other rows of the same sketches."""
        self._neighbours, self._on_last_beat = self._neighbours[rows], self._on_last_beat[rows]
        self._last_change = self._last_change[rows]

    def _harmony_costs(self, voice: int, pitches: Ints, chord: Ints, starts: Ints) -> Floats:
        bits, other_bits = BITS.take(pitches), BITS.take(chord)
        sounding = np.bitwise_or.reduce(other_bits, -1, keepdims=True)
        to_draw = (chord == 0).sum(-1, keepdims=True) - 1
        bass = _BASS_CLASS.take(pitches if voice == BASS else chord[..., BASS, None])
        places = starts + (to_draw * (NO_BASS + 1) + bass) * SETS + (sounding | bits)
        costs: Floats = self._palette_costs.take(places)
        leading = 1 << int(rule.leading_note(self._keys[self._step]))
        costs += _DOUBLED_LEADING_NOTE * (bits & (sounding & leading) > 0)
        if self._doubling and self._heard[voice]:
            heard = np.bitwise_or.reduce(other_bits * self._heard, -1, keepdims=True)
            costs += self._doubling * (bits & heard > 0)
        return costs


def _fixed_next(sketch: Sketch) -> Ints:
    """Return, as (step, voice), the fixed pitches that a chord chosen now must lead straight to."""
    following = np.zeros_like(sketch.pitches)
    chosen = np.flatnonzero(sketch.choices.any(1))
    changes = (np.diff(sketch.pitches, axis=0, prepend=0) != 0) | sketch.choices
    events = np.flatnonzero(changes.any(1))
    later = events.searchsorted(chosen, "right")
    has_later = later < len(events)
    following[chosen[has_later]] = sketch.pitches[events[later[has_later]]]
    return following


def _joins(sketch: Sketch) -> Ints:
    """Mark where a voice takes over from fixed notes."""
    joins = np.zeros_like(sketch.pitches, np.int8)
    joins[1:] = sketch.choices[1:] & (sketch.pitches[:-1] > 0)
    return joins
