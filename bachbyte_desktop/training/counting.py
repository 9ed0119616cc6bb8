"""Counting the chorales for the Markov chains, and the chords of Bach's beats and cadences."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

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
    triad_number,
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
    return {
        "sonorities": _count_sonorities(chorales),
        "approaches": _count_approaches(chorales),
        "goals": _count_goals(chorales),
    }


def _count_approaches(chorales: Sequence[Sketch]) -> Ints:
    """Return rows of the kind of approach, its bass and set above the goal's root, and a count."""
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
    """Return how often each set of pitch classes above the lowest note stands on a beat."""
    chords = np.vstack([each.pitches[::STEPS_PER_BEAT] for each in chorales])
    chords = chords[chords.all(1)]
    sets = rotated(np.bitwise_or.reduce(BITS[chords], 1), -chords.min(1))
    return np.bincount(sets, minlength=SETS)


def _count_goals(chorales: Sequence[Sketch]) -> Ints:
    """Return how often each cadence chord follows each other, the last aside."""
    counts = np.zeros((2, 25, 24), np.int64)
    for chorale in chorales:
        is_minor, tonic = divmod(int(chorale.keys[0]), 12)
        goals = chorale.goals[chorale.goals != NO_GOAL].tolist()
        degrees = [triad_number(goal - tonic, goal >= 12) for goal in goals[:-1]]
        np.add.at(counts[is_minor], ([NO_GOAL, *degrees][: len(degrees)], degrees), 1)
    return counts
