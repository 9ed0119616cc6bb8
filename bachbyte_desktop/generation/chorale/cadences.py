"""Telling a sketch where phrases come to rest, and on which chords."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation.chorale.grid import Grid
from bachbyte_desktop.generation.chorale.stage import Stage
from bachbyte_desktop.generation.palettes import goal_counts
from bachbyte_desktop.generation.plan import Plan
from bachbyte_desktop.generation.request import Task
from bachbyte_desktop.generation.sketch import (
    ARRIVING,
    BASS,
    FREE,
    HELD,
    NO_GOAL,
    RESTING,
    SOPRANO,
    STEPS_PER_BEAT,
    STRUCK,
    Flags,
    Ints,
    Sketch,
    triad_number,
)

_RARE_GOAL = 20
_HOME_GOALS = ((0, 7), (12, 3, 7))  # I and V; i, III and V
_PICARDY_CHANCE = 0.5
_LONGEST_REST_STEPS = 6 * STEPS_PER_BEAT


def mark_phrase_ends(
    sketch: Sketch,
    grid: Grid,
    ends: Sequence[tuple[int, int]],
    plan: Plan,
    stage: Stage,
    given: Flags,
    chance: Generator,
) -> None:
    """Have the voices whose rhythm is not given arrive together, hold, and set off together."""
    request = stage.request
    ends = [each for each in ends if grid.ticks[0] <= each[0] < grid.ticks[-1]]
    previous = NO_GOAL
    for start_tick, end_tick in ends:
        arrival, departure = grid.steps_at(np.array([start_tick, end_tick])).tolist()
        # A tune that anticipates its last note gets the chord on the beat.
        next_beat = -(-arrival // STEPS_PER_BEAT) * STEPS_PER_BEAT
        is_anticipated = arrival < next_beat < departure
        is_last = request.cadence and start_tick == ends[-1][0]
        if is_anticipated:
            arrival = next_beat
        elif not is_last and departure - arrival > _LONGEST_REST_STEPS:
            arrival += (departure - arrival - 1) // (4 * STEPS_PER_BEAT) * 4 * STEPS_PER_BEAT
        departure = max(departure, arrival + 1)
        sketch.fermatas[arrival:departure] = RESTING
        sketch.fermatas[arrival] = ARRIVING
        for steps, rhythm in [
            (slice(arrival, departure), HELD),
            (slice(arrival, arrival + 1), STRUCK),
        ]:
            sketch.rhythm[steps][~given[steps]] = rhythm
        if departure < len(sketch):
            sketch.rhythm[departure, ~given[departure] & (sketch.rhythm[departure] != HELD)] = (
                STRUCK
            )
        if is_last or start_tick in plan.closes:
            has_picardy = is_last and not sketch.plain and chance.random() < _PICARDY_CHANCE
            _close(sketch, arrival, departure, has_picardy, request.task is not Task.FILL)
        elif sketch.choices[arrival, [SOPRANO, BASS]].all() and request.task is not Task.FILL:
            stays_home = request.task is Task.CONTINUE
            sketch.goals[arrival] = _next_goal(
                int(sketch.keys[arrival]), previous, stays_home, chance
            )
        previous = int(sketch.goals[arrival])


def _next_goal(key: int, previous: int, stays_home: bool, chance: Generator) -> int:
    """Draw the chord that a phrase aims for, as often as Bach's do after the last one's."""
    is_minor, tonic = divmod(key, 12)
    counts = goal_counts()[is_minor]
    after = (
        counts[-1]
        if previous == NO_GOAL
        else counts[triad_number(previous - tonic, previous >= 12)]
    )
    weights = np.where(counts.sum(0) >= _RARE_GOAL, after + 0.02 * counts.sum(0), 0)
    if stays_home:
        weights *= np.isin(np.arange(len(weights)), _HOME_GOALS[is_minor])
    goal = int(chance.choice(len(weights), p=weights / weights.sum()))
    return triad_number(goal + tonic, goal >= 12)


def _close(
    sketch: Sketch, arrival: int, departure: int, has_picardy: bool, lands_tune: bool
) -> None:
    """End on the tonic, or on the dominant if the fixed notes belong to that and not the tonic."""
    is_minor, tonic = divmod(int(sketch.keys[arrival]), 12)
    thirds = [not has_picardy, has_picardy] if is_minor else [False]
    goals = [*(triad_number(tonic, third) for third in thirds), triad_number(tonic + 7, False)]
    goal = next((each for each in goals if _fits(sketch.pitches[arrival], each)), NO_GOAL)
    sketch.goals[arrival] = goal
    is_open = sketch.pitches[arrival, SOPRANO] == FREE and sketch.rhythm[arrival, SOPRANO] == STRUCK
    if is_open and lands_tune and goal % 12 == tonic and goal != NO_GOAL:
        lowest, highest = sketch.ranges[SOPRANO]
        centre = min((lowest + highest) // 2 - 2, 68)
        nearest = centre + (tonic - centre + 5) % 12 - 5
        nearest += 12 * (nearest < lowest and nearest + 12 <= highest)
        holds = np.append(sketch.rhythm[arrival + 1 : departure, SOPRANO] == HELD, False)
        sketch.pitches[arrival : arrival + 1 + holds.argmin(), SOPRANO] = nearest


def _fits(chord: Ints, triad: int) -> bool:
    is_minor, root = divmod(triad, 12)
    degrees = (chord[chord != FREE] - root) % 12
    in_root_position = chord[BASS] == FREE or chord[BASS] % 12 == root
    return bool(in_root_position and np.isin(degrees, (0, 4 - is_minor, 7)).all())
