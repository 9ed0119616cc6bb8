"""Telling a sketch where its phrases come to rest."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation.chorale.goals import closing_goal, inner_goal
from bachbyte_desktop.generation.chorale.grid import Grid
from bachbyte_desktop.generation.request import Request, Task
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
    Sketch,
)

# How readily phrases end away from the key's own chords. Most users' tunes are not chorales.
_AWAY = {Task.COMPOSE: 1.0, Task.HARMONIZE: 0.15, Task.CONTINUE: 0.02}
_LONGEST_REST_STEPS, _BAR_STEPS = 6 * STEPS_PER_BEAT, 4 * STEPS_PER_BEAT
_LANDING_PITCH = 68  # a melody ends on the tonic that is nearest to this, in its range


def mark_phrase_ends(
    sketch: Sketch,
    grid: Grid,
    request: Request,
    ends: Sequence[tuple[int, int]],
    closes: Sequence[int],
    given: Flags,
    chance: Generator,
) -> None:
    """Take each last chord's ticks, those that must be the tonic, and whose rhythm is given."""
    ends = [each for each in ends if grid.ticks[0] <= each[0] < grid.ticks[-1]]
    previous = NO_GOAL
    for ticks in ends:
        is_last = request.cadence and ticks == ends[-1]
        arrival, departure = _steps_of(grid, ticks, is_last)
        _hold(sketch, arrival, departure, given)
        if is_last or ticks[0] in closes:
            sketch.goals[arrival] = closing_goal(sketch, arrival, is_last, chance)
            if request.task is not Task.FILL:
                _land_melody(sketch, arrival, departure)
        elif request.task in _AWAY and sketch.choices[arrival, BASS]:
            sketch.goals[arrival] = inner_goal(
                sketch, arrival, previous, _AWAY[request.task], chance
            )
        previous = int(sketch.goals[arrival])


def _steps_of(grid: Grid, ticks: tuple[int, int], is_last: bool) -> tuple[int, int]:
    arrival, departure = grid.steps_at(np.array(ticks)).tolist()
    next_beat = -(-arrival // STEPS_PER_BEAT) * STEPS_PER_BEAT
    if arrival < next_beat < departure:
        arrival = next_beat  # a tune that anticipates its last note gets the chord on the beat
    elif not is_last and departure - arrival > _LONGEST_REST_STEPS:
        # Under a very long note, the harmony moves on until its last bar.
        arrival += (departure - arrival - 1) // _BAR_STEPS * _BAR_STEPS
    return arrival, max(departure, arrival + 1)


def _hold(sketch: Sketch, arrival: int, departure: int, given: Flags) -> None:
    """Have the voices whose rhythm is not given arrive together, hold, and set off together."""
    sketch.fermatas[arrival:departure] = RESTING
    sketch.fermatas[arrival] = ARRIVING
    sketch.rhythm[arrival:departure][~given[arrival:departure]] = HELD
    sketch.rhythm[arrival, ~given[arrival]] = STRUCK
    if departure < len(sketch):
        goes_on = ~given[departure] & (sketch.rhythm[departure] != HELD)
        sketch.rhythm[departure, goes_on] = STRUCK


def _land_melody(sketch: Sketch, arrival: int, departure: int) -> None:
    """Fix a free melody's last note on the tonic, so that the model sees it coming."""
    tonic, goal = int(sketch.keys[arrival]) % 12, int(sketch.goals[arrival])
    is_free = sketch.pitches[arrival, SOPRANO] == FREE and sketch.rhythm[arrival, SOPRANO] == STRUCK
    if not is_free or goal == NO_GOAL or goal % 12 != tonic:
        return
    lowest, highest = sketch.ranges[SOPRANO]
    centre = min((lowest + highest) // 2 - 2, _LANDING_PITCH)
    pitch = centre + (tonic - centre + 5) % 12 - 5
    pitch += 12 * (pitch < lowest and pitch + 12 <= highest)
    holds = np.append(sketch.rhythm[arrival + 1 : departure, SOPRANO] == HELD, False)
    sketch.pitches[arrival : arrival + 1 + holds.argmin(), SOPRANO] = pitch
