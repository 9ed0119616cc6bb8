"""Turning chorales into exercises that look like real requests, in all twelve keys."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation.rnn import facts as fact
from bachbyte_desktop.generation.rnn.features import CANDIDATES
from bachbyte_desktop.generation.rnn.listener import facts_heard, padded
from bachbyte_desktop.generation.rnn.outlook import blind_outlook, outlook
from bachbyte_desktop.generation.sketch import (
    ARRIVING,
    BASS,
    FREE,
    MOVING,
    NO_GOAL,
    OPEN,
    RESTING,
    SOPRANO,
    STEPS_PER_BEAT,
    STRUCK,
    VOICES,
    Flags,
    Floats,
    Ints,
    Sketch,
)

_PIECES_PER_BATCH = 10
_BLIND_SHARE = 0.2  # of the exercises tell the network nothing, as the likelihood protocol does
_LONGEST_STEPS = 80 * STEPS_PER_BEAT
_STILL_SHARE = 0.2  # of the sixteenths on which nothing happens are enough to learn that from
_STARTS_PER_CHORALE = 4


@dataclass
class Batch:
    facts: Ints  # (piece, step, fact)
    pitch_weights: Floats  # (piece, step, voice): how much each pitch counts in the loss
    strike_weights: Floats  # likewise for whether a repeated pitch is struck
    struck: Flags


def batches(chorales: Sequence[Sketch], chance: Generator) -> Iterator[Batch]:
    """Yield batches of exercises of about one length, for ever."""
    excerpts = [
        _excerpt(each, turn, chance) for each in chorales for turn in range(_STARTS_PER_CHORALE)
    ]
    heard = facts_heard(padded([fact.tokens_of(each.pitches) for each in excerpts]))
    lengths = np.array([len(each) for each in excerpts])
    while True:
        order = np.argsort(lengths * chance.uniform(0.9, 1.1, len(lengths)))
        groups = np.array_split(order, max(1, len(order) // _PIECES_PER_BATCH))
        for rank in chance.permutation(len(groups)):
            exercises = [
                _exercise(excerpts[i], heard[i, : lengths[i]], chance) for i in groups[rank]
            ]
            yield Batch(*map(padded, zip(*exercises, strict=True)))


def _excerpt(chorale: Sketch, turn: int, chance: Generator) -> Sketch:
    """Half the excerpts start where the chorale does, and the rest anywhere, as requests do."""
    beats = len(chorale) // STEPS_PER_BEAT
    start = 0 if turn % 2 == 0 else STEPS_PER_BEAT * int(chance.integers(max(1, beats - 16)))
    excerpt = chorale.part(start, start + _LONGEST_STEPS)
    excerpt.rhythm[0] = STRUCK
    return excerpt


def _exercise(music: Sketch, heard: Ints, chance: Generator) -> tuple[Ints, Floats, Floats, Flags]:
    facts = heard.copy()
    repeats = facts[:, fact.NOW] == facts[:, fact.LAST]
    if chance.random() < _BLIND_SHARE:
        facts += blind_outlook(len(music))
        is_still = repeats.all(1) & (np.arange(len(music)) % 2 == 1)
        kept = (chance.random(len(music)) < _STILL_SHARE) / _STILL_SHARE
        pitch_weights = np.where(is_still, kept, 1)[:, None].repeat(VOICES, 1)
        strike_weights = np.zeros(repeats.shape)
    else:
        sketch = _as_request(music, chance)
        facts += outlook(sketch)
        facts[:, fact.EXPECTED] = np.where(
            facts[:, fact.FIXED], facts[:, fact.FIXED], facts[:, fact.LAST]
        )
        pitch_weights = sketch.choices * (music.pitches != FREE)
        strike_weights = pitch_weights * (sketch.rhythm == OPEN) * repeats
    _transpose(facts, chance)
    return (
        facts,
        pitch_weights.astype(np.float32),
        strike_weights.astype(np.float32),
        music.rhythm == STRUCK,
    )


def _as_request(music: Sketch, chance: Generator) -> Sketch:
    """Hide what a request would leave free."""
    sketch = music.part(0, len(music))
    steps = np.arange(len(music))
    fixed, timed = _given(len(music), chance)

    arrivals = np.flatnonzero(music.fermatas == ARRIVING)
    if music.ends_piece and len(arrivals) and chance.random() < 0.7:
        fixed[arrivals[-1] :, SOPRANO] = True
    sketch.ends_piece &= chance.random() < 0.8
    is_unknown = chance.random(len(music)) < chance.choice([0, 0.5, 1])
    sketch.goals[is_unknown & (steps < arrivals.max(initial=0))] = NO_GOAL
    # A tune's phrase ends are not always found.
    for arrival in arrivals[chance.random(len(arrivals)) < chance.choice([0, 0.5], p=[0.8, 0.2])]:
        held = np.append(music.fermatas[arrival + 1 :] == RESTING, False).argmin()
        sketch.fermatas[arrival : arrival + 1 + held], sketch.goals[arrival] = MOVING, NO_GOAL

    fixed &= music.pitches != FREE
    timed |= fixed | ((steps % 2 == 1) | (sketch.fermatas != MOVING))[:, None]
    sketch.pitches[~fixed], sketch.rhythm[~timed] = FREE, OPEN
    return sketch


def _given(step_count: int, chance: Generator) -> tuple[Flags, Flags]:
    """Draw a kind of request. Mark, as (step, voice), the pitches it fixes and the rhythms."""
    steps = np.arange(step_count)

    def stretches(beats: int, share: float) -> Flags:
        blocks = (steps // STEPS_PER_BEAT + chance.integers(beats)) // beats
        return np.take(chance.random(blocks[-1] + 1) < share, blocks)

    fixed = np.zeros((step_count, VOICES), np.bool_)
    timed = np.zeros_like(fixed)
    kind = chance.choice(
        ["nothing", "melody", "bass", "voices", "gaps", "motifs"],
        p=[0.2, 0.3, 0.05, 0.08, 0.12, 0.25],
    )
    if kind in ("melody", "bass"):
        fixed[:, SOPRANO if kind == "melody" else BASS] = True
    elif kind == "voices":
        fixed[:, chance.choice(VOICES, chance.integers(1, VOICES), replace=False)] = True
    elif kind == "gaps":
        fixed[stretches(int(chance.integers(1, 12)), 0.4)] = True
        fixed[:, chance.random(VOICES) < 0.25] = True
    elif kind == "motifs":
        fixed[:, SOPRANO] = stretches(int(chance.choice([4, 8])), 0.35)
        timed[:, SOPRANO] = stretches(8, 0.85)
    if chance.random() < 0.2:
        timed[:, 1:] |= True if chance.random() < 0.4 else (steps % STEPS_PER_BEAT > 0)[:, None]
    return fixed, timed


def _transpose(facts: Ints, chance: Generator) -> None:
    """Move to any key in which the voices stay among their candidates."""
    now = np.ma.masked_equal(facts[:, fact.NOW], 0)
    lowest = max(-7, (CANDIDATES[:, 1] - now.min(0)).max())
    highest = min(7, (CANDIDATES[:, -1] - now.max(0)).min())
    shift = round(chance.uniform(lowest - 0.5, highest + 0.5)) if lowest <= highest else 0
    pitches, keys = facts[:, fact.PITCH_FACTS], facts[:, fact.KEY_FACTS]
    pitches += shift * (pitches > 0)
    keys[:] = np.where(keys > 0, 1 + (keys - 1 + shift) % 12 + 12 * (keys > 12), 0)
