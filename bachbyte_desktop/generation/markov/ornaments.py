"""Notes that a rhythm asks for between a chain's steps: passing and neighbour notes."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation.constraints import PITCHES, Constraints
from bachbyte_desktop.generation.sketch import FREE, HELD, STEPS_PER_BEAT, Ints, Sketch
from bachbyte_desktop.score.key import Key

_MOVES = np.arange(-4, 5)
_MOVE_COSTS = np.array([2.5, 2, 0, 0, 2.5, 0, 0, 2, 2.5])
_OUT_OF_KEY = 8.0


def ornament(
    chords: Ints,
    rows: Ints,
    step: int,
    sketches: Sequence[Sketch],
    constraints: Constraints,
    chances: Sequence[Generator],
) -> None:
    """Move the one free voice of each named row by a step, towards a fixed note if one is near."""
    is_minor, tonic = divmod(int(sketches[0].keys[step]), 12)
    scale = Key.on(tonic, "minor" if is_minor else "major").scale
    for row in rows.tolist():
        sketch = sketches[row]
        voice = int(((sketch.pitches[step] == FREE) & (sketch.rhythm[step] != HELD)).argmax())
        pitches = (chords[:, voice, None] + _MOVES).clip(1, PITCHES - 1)
        others = np.where(np.arange(chords.shape[1]) == voice, 0, chords)
        costs = constraints.costs(voice, pitches, others)[row] + _MOVE_COSTS
        # Accidentals that the chord already has outrank the key's own notes beside them.
        sounding = set((chords[row] % 12).tolist())
        outranked = {(each - 1) % 12 for each in sounding - set(scale)} - sounding
        costs += _OUT_OF_KEY * ~np.isin(pitches[row] % 12, list(sounding | set(scale) - outranked))
        coming = sketch.pitches[step : step + STEPS_PER_BEAT, voice]
        if coming.any():
            costs += 0.7 * abs(abs(pitches[row] - coming[coming > 0][0]) - 1.5)
        chords[row, voice] = pitches[row, (chances[row].gumbel(size=len(costs)) - costs).argmax()]
