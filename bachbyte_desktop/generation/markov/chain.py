"""Bach's chords and how often each followed which, for one mode and step, in C major or A minor.

Where he never wrote a context, a looser chain stands behind the exact ones. It knows only which
harmony follows which, whatever the spacing, and how far each voice tends to move.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.generation.markov.places import Place
from bachbyte_desktop.generation.palettes import BITS, SETS
from bachbyte_desktop.generation.settings import Step
from bachbyte_desktop.generation.sketch import BASS, VOICES, Floats, Ints
from bachbyte_desktop.locations import RESOURCES

COUNTS_FILE = RESOURCES / "models" / "chains.npz"
HIGHEST_ORDER = 3
START = 0  # the state before the first chord
UNKNOWN = -1  # a chord that Bach never wrote
PITCHES = 96
# The columns of a table of counts, after the HIGHEST_ORDER states of the context, oldest first.
PLACE, FOLLOWER, STRIKES, COUNT = range(HIGHEST_ORDER, HIGHEST_ORDER + 4)

_BACK_OFF = 0.08
_RARE = 3  # harmonies seen less often than this share one row
_WIDEST_MOVE = 13
# Harmony, spacing and each voice's move overlap in what they say, so two count for less.
_MOVE_TRUST, _SPACING_TRUST = 0.8, 0.35
_IS_ON_BEAT = np.isin(np.arange(len(Place)), (Place.WEAK, Place.STRONG))[:, None, None]
_STATE_SHIFTS = 14 * np.arange(HIGHEST_ORDER)
_PACKING = 1 << 8 * np.arange(VOICES)  # makes one number of a chord


def table_name(step: Step, is_minor: bool) -> str:
    return f"{step}_{'minor' if is_minor else 'major'}"


class Chain:
    def __init__(self, chords: Ints, counts: Ints) -> None:
        """Take (state, voice) pitches, of which the first row stands for START, and the counts."""
        self.chords, self.counts = chords, counts
        self._by_chord = {chord: state for state, chord in enumerate((chords @ _PACKING).tolist())}
        self._quotations: dict[tuple[int, ...], list[int]] = {}
        for row in counts.tolist():
            self._quotations.setdefault(tuple(row[:HIGHEST_ORDER]), []).append(row[FOLLOWER])
        self._index_contexts()
        state_counts = np.bincount(counts[:, FOLLOWER], counts[:, COUNT], len(chords))
        self._number_harmonies(state_counts)
        self._learn_progressions()
        self._learn_spacings(state_counts)
        self._learn_moves()
        self._move_weights = self.move_chances**_MOVE_TRUST
        # (factor, state): the rows that by_state multiplies, one for each voice and the harmony
        columns = np.column_stack([chords, self.harmony_of_state])
        self._factor_rows = (columns + PITCHES * np.arange(VOICES + 1)).T.copy()

    def states_of(self, chords: Ints) -> Ints:
        return np.array(
            [self._by_chord.get(each, UNKNOWN) for each in (chords @ _PACKING).tolist()]
        )

    def harmonies_of(self, chords: Ints) -> Ints:
        """Return a number for each chord's bass and pitch classes; 0 for the rare ones."""
        harmonies: Ints = self._harmony_numbers.take(_harmony_codes(chords))
        return harmonies

    def followers(self, contexts: Ints, places: Ints) -> tuple[Ints, Ints]:
        """Return, as (row, order - 1), where each context's followers start and end in `next_*`."""
        keys = _context_keys(contexts, places)
        return self._keys.searchsorted(keys), self._keys.searchsorted(keys, "right")

    def quotations(self, context: list[int]) -> list[int]:
        """Return every state that Bach wrote after the longest context, wherever in the bar."""
        return self._quotations.get(tuple(context), [])

    def chances(
        self, followers: tuple[Ints, Ints], places: Ints, before: Ints, order: int
    ) -> Floats:
        """Return (row, state) weights for what follows, given the last chords as they sounded.

        Each shorter context counts for a fraction of the longer one, and the loose chain least.
        """
        moves = self._move_weights[places[:, None], np.arange(VOICES), before]
        weights = self.by_state(moves, self.harmony_chances[places, self.harmonies_of(before)])
        weights *= self._spacing_weights
        weights *= _BACK_OFF / weights.sum(1, keepdims=True)
        starts, ends = (each.tolist() for each in followers)
        for row, row_starts, row_ends in zip(weights, starts, ends, strict=True):
            for length, (start, end) in enumerate(zip(row_starts[:order], row_ends, strict=False)):
                if start < end:
                    row[self.next_states[start:end]] += (
                        self.next_chances[start:end] / _BACK_OFF**length
                    )
        return weights

    def by_state(self, by_pitch: Floats, by_harmony: Floats) -> Floats:
        """Multiply (row, voice, pitch) and (row, harmony) out into (row, state)."""
        # With rows innermost, one gather serves them all.
        factors = np.hstack([by_pitch.reshape(len(by_pitch), -1), by_harmony]).T.copy()
        products: Floats = factors.take(self._factor_rows, 0).prod(0).T.copy()
        return products

    def _index_contexts(self) -> None:
        counts = self.counts
        keys = _context_keys(counts[:, :HIGHEST_ORDER], counts[:, PLACE]).T.ravel()
        rows = np.vstack([keys, np.tile(counts[:, FOLLOWER:].T, HIGHEST_ORDER)])
        # Of the ways in which one move was struck, the commonest speaks for all.
        keys, followers, strikes, times = rows[:, np.lexsort((-rows[3], rows[1], keys))]
        firsts = np.flatnonzero(np.diff([keys, followers], prepend=-1).any(0))
        self._keys, self.next_states = keys[firsts], followers[firsts]
        self.next_strikes = strikes[firsts]
        self.next_counts = np.add.reduceat(times, firsts)
        context = np.cumsum(np.diff(self._keys, prepend=-1) != 0) - 1
        totals = np.bincount(context, self.next_counts)
        self.next_chances = (self.next_counts / totals[context]).astype(np.float32)

    def _number_harmonies(self, state_counts: NDArray[Any]) -> None:
        codes = _harmony_codes(self.chords)
        seen = np.bincount(codes, state_counts, 12 * SETS)
        seen[codes[START]] = _RARE
        common = np.flatnonzero(seen >= _RARE)
        self._harmony_numbers = np.zeros(12 * SETS, np.int64)
        self._harmony_numbers[common] = np.arange(1, len(common) + 1)
        self.harmony_basses, self.harmony_sets = np.divmod(np.append(0, common), SETS)
        self.harmony_of_state = self._harmony_numbers[codes]

    def _learn_progressions(self) -> None:
        counts, harmony, size = self.counts, self.harmony_of_state, len(self.harmony_sets)
        # (place, harmony, next harmony), smoothed towards what that place has most often
        moves = np.zeros((len(Place), size, size))
        before, after = harmony[counts[:, HIGHEST_ORDER - 1]], harmony[counts[:, FOLLOWER]]
        np.add.at(moves, (counts[:, PLACE], before, after), counts[:, COUNT])
        moves[..., 0] = 0
        # How readily each harmony leads into a cadence at all.
        self.cadence_chances: Floats = (
            (moves[Place.CADENCE].sum(1) + 1e-3) / (moves.sum((0, 2)) + 3)
        ).astype(np.float32)
        usual = moves.sum(1, keepdims=True) + 0.02
        moves += 0.3 * usual / usual.sum(2, keepdims=True) + 0.03 * moves.sum(0) * _IS_ON_BEAT
        moves[: Place.WEAK] += np.eye(size)
        self.harmony_chances: Floats = (moves / moves.sum(2, keepdims=True)).astype(np.float32)

    def _learn_spacings(self, state_counts: NDArray[Any]) -> None:
        harmony, size = self.harmony_of_state, len(self.harmony_sets)
        # (voice, pitch class, harmony): how often the voice has that note of it
        notes = np.zeros((VOICES, 12, size))
        np.add.at(
            notes, (np.arange(VOICES), self.chords % 12, harmony[:, None]), state_counts[:, None]
        )
        notes[:BASS] += 0.5 * (self.harmony_sets >> np.arange(12)[:, None] & 1)
        notes /= notes.sum(1, keepdims=True) + 1e-9
        self.note_chances: Floats = notes.astype(np.float32)
        totals = np.bincount(harmony, state_counts)
        shares = state_counts / (totals[harmony] + 1e-9)
        self._spacing_weights: Floats = (shares**_SPACING_TRUST).astype(np.float32)

    def _learn_moves(self) -> None:
        counts = self.counts[self.counts[:, HIGHEST_ORDER - 1] != START]
        moves = self.chords[counts[:, FOLLOWER]] - self.chords[counts[:, HIGHEST_ORDER - 1]]
        moves = moves.clip(-_WIDEST_MOVE, _WIDEST_MOVE) + _WIDEST_MOVE
        seen = np.full((len(Place), VOICES, 2 * _WIDEST_MOVE + 1), 0.05)
        np.add.at(seen, (counts[:, PLACE, None], np.arange(VOICES), moves), counts[:, COUNT, None])
        seen[..., [0, -1]] = 0.01
        pitches = np.arange(PITCHES)
        distances = (pitches - pitches[:, None]).clip(-_WIDEST_MOVE, _WIDEST_MOVE) + _WIDEST_MOVE
        # (place, voice, pitch, next pitch); from silence, any pitch is as good as another
        chances = (seen / seen.sum(2, keepdims=True))[..., distances]
        chances[:, :, 0] = 1 / PITCHES
        self.move_chances: Floats = chances.astype(np.float32)


def _harmony_codes(chords: Ints) -> Ints:
    codes: Ints = chords[..., BASS] % 12 * SETS + np.bitwise_or.reduce(BITS.take(chords), -1)
    return codes


def _context_keys(contexts: Ints, places: Ints) -> Ints:
    """Turn (row, state) and each row's place into one number an order, as (row, order - 1)."""
    # Adding 2 keeps UNKNOWN apart from a context that is only shorter.
    newest_first = (contexts[:, ::-1] + 2) << _STATE_SHIFTS
    keys: Ints = newest_first.cumsum(1) * len(Place) + places[:, None]
    return keys


@cache
def shipped_chain(step: Step, is_minor: bool) -> Chain:
    name = table_name(step, is_minor)
    with np.load(COUNTS_FILE) as stored:
        return Chain(*(stored[f"{name}_{part}"].astype(np.int64) for part in ("chords", "counts")))
