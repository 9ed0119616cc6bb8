"""What the network sees of the facts, and how it scores a pitch: one table for each.

A feature is a relation between two facts, such as the interval between them, and picks a row of an
embedding. A pitch's logit is a sum of outputs, each picked by the pitch's relation to one fact.
Training and sampling both read these tables, so they cannot disagree.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from bachbyte_desktop.generation.rnn import facts as fact
from bachbyte_desktop.generation.rnn.facts import TOKEN_OFFSET, VALUES
from bachbyte_desktop.generation.sketch import ALTO, BASS, SOPRANO, TENOR, VOICES, Ints

DRAWING_ORDER = (SOPRANO, BASS, ALTO, TENOR)
# (voice, candidate): silence, then the 39 pitches that the voice can take.
CANDIDATES: Ints = np.array(
    [[0, *range(low - TOKEN_OFFSET, low - TOKEN_OFFSET + 39)] for low in (49, 44, 39, 31)]
)

_A, _B = np.indices((VALUES, VALUES))
_BOTH = (_A > 0) & (_B > 0)


def _interval(widest: int) -> Ints:
    return np.where(_BOTH, 2 + widest + (_A - _B).clip(-widest - 1, widest + 1), 0)


# Relations, as (first fact, second fact) -> a small number.
_ITSELF = _A
_PITCH_CLASS = np.where(_A > 0, 1 + _A % 12, 0)
_INTERVAL = _interval(12)
_STEP = _interval(2)
_INTERVAL_CLASS = np.where(_BOTH, 1 + (_A - _B) % 12, 0)
_SAME = np.where(_B > 0, 1 + (_A == _B), 0)
_DEGREE = np.where(_BOTH, 1 + (_A + TOKEN_OFFSET - (_B - 1)) % 12, 0)
_DEGREE_AND_MODE = _DEGREE + 12 * (_BOTH & (_B > 12))
_KEY_TO_KEY = _INTERVAL_CLASS + _BOTH * (12 * (_A > 12) + 24 * (_B > 12))
_WITH_OFF_BEAT = 2 * np.minimum(_A, 6) + (_B % 4 != 1)


class Features:
    """Looks up many features at once, each with its own run of embedding rows."""

    def __init__(self, features: Sequence[tuple[Ints, int, int]]) -> None:
        relations, firsts, seconds = zip(*features, strict=True)
        offsets = np.cumsum([0, *(relation.max() + 1 for relation in relations)])
        self.size = int(offsets[-1])
        self._rows = (np.stack(relations) + offsets[:-1, None, None]).astype(np.int16).ravel()
        self._firsts, self._seconds = np.array(firsts), np.array(seconds)
        self._starts = np.arange(len(features)) * VALUES * VALUES

    def __call__(self, facts: Ints) -> Ints:
        """Turn (..., fact) into (..., feature)."""
        places = facts.take(self._firsts, -1) * VALUES + facts.take(self._seconds, -1)
        rows: Ints = self._rows.take(places + self._starts)
        return rows


class Terms:
    """Says which of a voice's outputs add up to each candidate's logit."""

    def __init__(self, voice: int) -> None:
        drawn = DRAWING_ORDER[: DRAWING_ORDER.index(voice)]
        others = {
            other: (fact.NOW if other in drawn else fact.EXPECTED)[other]
            for other in range(VOICES)
            if other != voice
        }
        terms = [
            (_ITSELF, fact.PLACE),
            (_PITCH_CLASS, fact.PLACE),
            (_INTERVAL, fact.LAST[voice]),
            (_STEP, fact.EARLIER[voice]),
            (_INTERVAL, fact.COMING[voice]),
            (_INTERVAL, others[voice - 1 if voice else ALTO]),
            *((_INTERVAL_CLASS, other) for other in others.values()),
            *((_SAME, recalled) for recalled in fact.RECALLED[:, voice]),
            *((_DEGREE, key) for key in (*fact.HEARD_KEYS, fact.KEY, fact.GOAL)),
        ]
        tables, self.size = [], 0
        for relation, _ in terms:
            used, table = np.unique(relation[CANDIDATES[voice]].T, return_inverse=True)
            tables.append(table + self.size)
            self.size += len(used)
        self._outputs = np.concatenate(tables)  # (term and fact value, candidate)
        self._facts = np.array([column for _, column in terms])
        self._starts = np.arange(len(terms)) * VALUES

    def __call__(self, facts: Ints) -> Ints:
        """Turn (row, fact) into (row, term, candidate)."""
        return self._outputs.take(facts.take(self._facts, -1) + self._starts, 0)


def _alone(*columns: int) -> list[tuple[Ints, int, int]]:
    return [(_ITSELF, column, column) for column in columns]


def _heard(voice: int) -> list[tuple[Ints, int, int]]:
    last = fact.LAST[voice]
    return [
        *_alone(last, fact.AGE[voice]),
        (_PITCH_CLASS, last, last),
        (_INTERVAL, last, fact.EARLIER[voice]),
        (_INTERVAL, fact.FIXED[voice], last),
        (_INTERVAL, fact.COMING[voice], last),
        (_STEP, fact.RECALLED[0, voice], last),
        (_STEP, fact.RECALLED[1, voice], last),
        *((_DEGREE_AND_MODE, last, key) for key in (*fact.HEARD_KEYS, fact.KEY, fact.GOAL)),
    ]


def _foreseen(voice: int) -> list[tuple[Ints, int, int]]:
    fixed = fact.FIXED[voice]
    return [
        *_alone(fixed, fact.RHYTHM[voice], fact.TO_COMING[voice]),
        (_DEGREE_AND_MODE, fixed, fact.KEY),
        (_INTERVAL, fact.COMING[voice], fixed),
    ]


def _drawn(voice: int) -> list[tuple[Ints, int, int]]:
    now = fact.NOW[voice]
    earlier_voices = DRAWING_ORDER[: DRAWING_ORDER.index(voice)]
    return [
        *_alone(now),
        (_PITCH_CLASS, now, now),
        (_INTERVAL, now, fact.LAST[voice]),
        *((_INTERVAL_CLASS, now, fact.NOW[other]) for other in earlier_voices),
        *(
            (_INTERVAL_CLASS, now, fact.EXPECTED[other])
            for other in range(VOICES)
            if other != voice and other not in earlier_voices
        ),
        *((_SAME, now, recalled) for recalled in fact.RECALLED[:, voice]),
        *((_DEGREE_AND_MODE, now, key) for key in (*fact.HEARD_KEYS, fact.KEY, fact.GOAL)),
    ]


HEARD = Features(
    [
        *(feature for voice in range(VOICES) for feature in _heard(voice)),
        *((_INTERVAL_CLASS, upper, lower) for upper, lower in combinations(fact.LAST, 2)),
        *_alone(*fact.LIKENESS, *fact.DISTANCE),
        (_KEY_TO_KEY, fact.HEARD_KEYS[0], fact.HEARD_KEYS[1]),
        (_KEY_TO_KEY, fact.HEARD_KEYS[0], fact.KEY),
    ]
)
FORESEEN = Features(
    [
        *(feature for voice in range(VOICES) for feature in _foreseen(voice)),
        *_alone(fact.PLACE, fact.ELAPSED, fact.FERMATA, fact.TO_FERMATA, fact.TO_END, fact.KEY),
        (_KEY_TO_KEY, fact.GOAL, fact.KEY),
        (_WITH_OFF_BEAT, fact.TO_FERMATA, fact.PLACE),
    ]
)
DRAWN = [Features(_drawn(voice)) for voice in DRAWING_ORDER[:-1]]
TERMS = [Terms(voice) for voice in DRAWING_ORDER]
