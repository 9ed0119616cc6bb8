"""Counting the chorales for the Markov chains, and the chords of Bach's beats and cadences."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from bachbyte_desktop.generation.chorale.goals import closing_degrees, transposed
from bachbyte_desktop.generation.chorale.novelty import passage_hashes
from bachbyte_desktop.generation.markov.chain import HIGHEST_ORDER, START, table_name
from bachbyte_desktop.generation.markov.places import chain_steps, common_key_shift, places_of
from bachbyte_desktop.generation.palettes import BITS, SETS, approaches_to, rotated
from bachbyte_desktop.generation.settings import Step
from bachbyte_desktop.generation.sketch import (
    BASS,
    NO_GOAL,
    STEPS_PER_BEAT,
    STRUCK,
    VOICES,
    Ints,
    Sketch,
)


def chain_tables(chorales: Sequence[Sketch]) -> dict[str, NDArray[np.int16]]:
    tables = {}
    for step in Step:
        for is_minor in (False, True):
            in_mode = [each for each in chorales if (each.keys[0] >= 12) == is_minor]
            chords, counts = count_chords(in_mode, step)
            name = table_name(step, is_minor)
            tables[f"{name}_chords"] = chords.astype(np.int16)
            tables[f"{name}_counts"] = counts.astype(np.int16)
    return tables


def count_chords(chorales: Sequence[Sketch], step: Step) -> tuple[Ints, Ints]:
    """Return the states, and how often each followed each context: see markov.chain."""
    walks = []
    for chorale in chorales:
        steps = np.flatnonzero(chain_steps(chorale, step.sixteenths) & chorale.pitches.all(1))
        chords = chorale.pitches[steps] + common_key_shift(int(chorale.keys[0]))
        strikes = (chorale.rhythm[steps] == STRUCK) @ (1 << np.arange(VOICES))
        walks.append((chords, places_of(chorale)[steps], strikes))
    every_chord = np.vstack([np.zeros(VOICES, np.int64), *(chords for chords, _, _ in walks)])
    states, numbers = np.unique(every_chord, axis=0, return_inverse=True)

    rows, seen = [], 1
    for chords, places, strikes in walks:
        walk = np.append([START] * HIGHEST_ORDER, numbers[seen : seen + len(chords)])
        seen += len(chords)
        windows = sliding_window_view(walk, HIGHEST_ORDER + 1)
        rows.append(np.column_stack([windows[:, :-1], places, windows[:, -1], strikes]))
    distinct, counts = np.unique(np.vstack(rows), axis=0, return_counts=True)
    return states, np.column_stack([distinct, counts])


def chord_tables(chorales: Sequence[Sketch]) -> dict[str, Ints]:
    """Return the tables that generation.chord_counts describes."""
    goals, closes = _count_goals(chorales)
    return {
        "sonorities": _count_sonorities(chorales),
        "approaches": _count_approaches(chorales),
        "goals": goals,
        "closes": closes,
        "passages": np.unique(np.concatenate([passage_hashes(each.pitches) for each in chorales])),
    }


def _count_approaches(chorales: Sequence[Sketch]) -> Ints:
    rows = []
    for chorale in chorales:
        for arrival in np.flatnonzero(chorale.goals != NO_GOAL).tolist():
            for step, kind in approaches_to(chorale, arrival).items():
                chord = chorale.pitches[step] - chorale.goals[arrival] % 12
                # The goal's own chord, come early, is no cadence.
                if chord.min() > 0 and chord[BASS] % 12:
                    rows.append((kind, chord[BASS] % 12, np.bitwise_or.reduce(BITS[chord])))
    return np.column_stack(np.unique(rows, axis=0, return_counts=True))


def _count_sonorities(chorales: Sequence[Sketch]) -> Ints:
    chords = np.vstack([each.pitches[::STEPS_PER_BEAT] for each in chorales])
    chords = chords[chords.all(1)]
    sets = rotated(np.bitwise_or.reduce(BITS[chords], 1), -chords.min(1))
    return np.bincount(sets, minlength=SETS)


def _count_goals(chorales: Sequence[Sketch]) -> tuple[Ints, Ints]:
    """A chorale's last goal is left out, for that one is never in doubt."""
    goals, closes = np.zeros((2, 25, 24), np.int64), np.zeros((2, 12, 12, 24), np.int64)
    for chorale in chorales:
        is_minor, tonic = divmod(int(chorale.keys[0]), 12)
        previous = NO_GOAL
        for arrival in np.flatnonzero(chorale.goals != NO_GOAL)[:-1].tolist():
            goal = transposed(int(chorale.goals[arrival]), -tonic)
            goals[is_minor, previous, goal] += 1
            if degrees := closing_degrees(chorale, arrival):
                closes[is_minor, degrees[0], degrees[1], goal] += 1
            previous = goal
    return goals, closes
