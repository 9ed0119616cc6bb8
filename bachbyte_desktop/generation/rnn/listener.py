"""Keeps the facts about what has been heard, for many pieces at once, a step at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.generation.rnn import facts as fact
from bachbyte_desktop.generation.sketch import STEPS_PER_BEAT, VOICES, Ints
from bachbyte_desktop.theory.key_finding import KEY_FITS

_OLDEST_AGE = 20
_RECALL_BEATS, _BEATS_AT_A_TIME = 96, 16
_LAGS = STEPS_PER_BEAT * np.arange(1, _RECALL_BEATS + 1)
_PAST = int(_LAGS[-1]) + 1
_NEVER = -1

# The motif memories compare now with each earlier beat. Two chords agree in some of their voices,
# a number of four bits; it decides how much of a memory's likeness is kept, and what is added.
_AGREES = (np.arange(16)[:, None] >> np.arange(VOICES)) & 1
_GATHER_BITS = np.uint32(0x01020408)  # moves the lowest bit of four bytes into the highest byte
_GAIN = np.stack(
    [_AGREES.all(1), _AGREES[:, 0], _AGREES[:, -1], _AGREES.mean(1) ** 2], dtype=np.float32
)  # all voices, the soprano, the bass, and any voices
_KEEP = _GAIN.copy()
_KEEP[3] = 0.75
_LIKENESS_EDGES = np.array([0.01, 0.7, 1.2, 1.6, 2.2, 2.7, 3.3, 3.8, 4.5, 6.5, 8.5, 12.5, 18, 28])
_DISTANCES = np.minimum(_LAGS // 4, 8 + _LAGS // 4 % 4 + 4 * (_LAGS > 64))

_KEY_FITS = np.vstack([np.zeros(24), KEY_FITS.T[(np.arange(1, 64) + fact.TOKEN_OFFSET) % 12]])
_EVERY_VOICE = np.ones((2, VOICES))  # sums them, for both keys
_KEY_DECAY = np.array([[0.8], [0.995]])  # for each eighth

_NOW, _LAST, _EARLIER, _AGE = map(fact.as_slice, (fact.NOW, fact.LAST, fact.EARLIER, fact.AGE))
_FIXED, _EXPECTED, _RECALLED = map(fact.as_slice, (fact.FIXED, fact.EXPECTED, fact.RECALLED))
_LIKENESS, _DISTANCE, _KEYS = map(fact.as_slice, (fact.LIKENESS, fact.DISTANCE, fact.HEARD_KEYS))


class Listener:
    def __init__(self, pieces: int) -> None:
        self._step = 0
        self._rows = np.arange(pieces)[:, None]
        # A ring, so that neither time nor memory grows with the piece.
        self._heard = np.full((pieces, _PAST, VOICES), _NEVER, np.int8)
        self._facts = np.zeros((pieces, fact.COLUMNS), np.int64)
        self._last_tokens = np.zeros((pieces, VOICES), np.int64)
        self._moved_at = np.zeros((pieces, VOICES), np.int64)
        self._likeness = np.zeros((fact.MEMORIES, pieces, _BEATS_AT_A_TIME), np.float32)
        self._lags = np.full((pieces, fact.MEMORIES), _LAGS[-1])
        self._key_fits = np.zeros((pieces, 2, 24))

    def facts(self, foreseen: Ints) -> Ints:
        """Return this step's (piece, fact), given the same with only the outlook filled in."""
        facts = self._facts + foreseen
        facts[:, _LAST] = last = self._last_tokens
        facts[:, _AGE] = np.minimum(self._step - self._moved_at, _OLDEST_AGE)
        recalled = self._heard[self._rows, (self._step - self._lags) % _PAST]
        facts[:, _RECALLED] = np.maximum(recalled, 0).reshape(len(facts), -1)
        fixed = facts[:, _FIXED]
        facts[:, _NOW] = facts[:, _EXPECTED] = np.where(fixed, fixed, last)
        return facts

    def hear(self, chords: Ints) -> None:
        """Take in a step's tokens, as (piece, voice)."""
        moved = chords != self._last_tokens
        np.copyto(self._facts[:, _EARLIER], self._last_tokens, where=moved)
        self._moved_at[moved] = self._step
        self._last_tokens = chords
        self.hold()

    def hold(self) -> None:
        """Take in a step at which no voice moves."""
        self._heard[:, self._step % _PAST] = chords = self._last_tokens
        if self._step % 2:
            self._recall()
            self._key_fits *= _KEY_DECAY
            self._key_fits += _EVERY_VOICE @ _KEY_FITS.take(chords, 0)
            self._facts[:, _KEYS] = self._key_fits.argmax(2) + 1
        self._step += 1

    def become(self, pieces: Ints) -> None:
        """Go on as copies of some of the pieces."""
        self._rows = np.arange(len(pieces))[:, None]
        self._heard, self._facts = self._heard[pieces], self._facts[pieces]
        self._likeness, self._lags = self._likeness[:, pieces], self._lags[pieces]
        self._last_tokens, self._moved_at = self._last_tokens[pieces], self._moved_at[pieces]
        self._key_fits = self._key_fits[pieces]

    def _recall(self) -> None:
        reach = self._likeness.shape[2]
        if reach < min(self._step // STEPS_PER_BEAT, _RECALL_BEATS):  # no further than the start
            self._likeness = np.pad(self._likeness, [(0, 0), (0, 0), (0, _BEATS_AT_A_TIME)])
            reach += _BEATS_AT_A_TIME
        earlier = self._heard.take((self._step - _LAGS[:reach]) % _PAST, 1)
        # Four voices' flags are four bytes, read as one word: (piece, lag).
        agrees = (earlier == self._heard[:, None, self._step % _PAST]).view(np.uint32)[..., 0]
        agreement = (agrees * _GATHER_BITS >> 24).astype(np.intp)
        self._likeness *= _KEEP.take(agreement, 1)
        self._likeness += _GAIN.take(agreement, 1)
        best = self._likeness.argmax(2).T
        self._lags = _LAGS.take(best)
        self._facts[:, _LIKENESS] = _LIKENESS_EDGES.searchsorted(self._likeness.max(2).T)
        self._facts[:, _DISTANCE] = _DISTANCES.take(best)


def padded(pieces: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """Stack pieces of (step, column), with zeros after the shorter ones."""
    steps = max(map(len, pieces))
    return np.array([np.pad(each, [(0, steps - len(each)), (0, 0)]) for each in pieces])


def facts_heard(tokens: Ints) -> Ints:
    """Return (piece, step, fact) for finished pieces, as (piece, step, voice), with no outlook."""
    listener = Listener(len(tokens))
    rows = []
    for chords in tokens.swapaxes(0, 1):
        rows.append(listener.facts(np.zeros(fact.COLUMNS, np.int64)))
        rows[-1][:, _NOW] = chords
        listener.hear(chords)
    return np.stack(rows, 1)
