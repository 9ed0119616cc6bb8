"""Notes that a rhythm asks for between a chain's steps: passing and neighbour notes."""

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation.constraints import Constraints
from bachbyte_desktop.generation.costs import ALL_PITCHES
from bachbyte_desktop.generation.sketch import FREE, HELD, STEPS_PER_BEAT, VOICES, Ints, Sketch
from bachbyte_desktop.score.key import Key

_MOVE_COSTS = np.array([2.5, 0, 0, 2, 2.5, 4, 12])  # by semitones; the last for any leap
_OUT_OF_KEY = 8.0
_OFF_THE_WAY = 0.7  # for each semitone by which it misses being a step from a coming fixed note


def ornament(
    chords: Ints, row: int, step: int, sketch: Sketch, constraints: Constraints, chance: Generator
) -> None:
    """Move a row's one free voice, most likely by a step."""
    voice = int(((sketch.pitches[step] == FREE) & (sketch.rhythm[step] != HELD)).argmax())
    costs = constraints.voice_costs(voice, chords * (np.arange(VOICES) != voice))[row]
    costs += _MOVE_COSTS.take(abs(ALL_PITCHES - chords[row, voice]), mode="clip")

    is_minor, tonic = divmod(int(sketch.keys[step]), 12)
    scale = set(Key.on(tonic, "minor" if is_minor else "major").scale)
    sounding = set((chords[row] % 12).tolist())
    # Accidentals that the chord already has outrank the key's own notes under them.
    usable = sounding | scale - {(each - 1) % 12 for each in sounding - scale}
    costs += _OUT_OF_KEY * np.array([each not in usable for each in range(12)])[ALL_PITCHES % 12]

    coming = sketch.pitches[step : step + STEPS_PER_BEAT, voice]
    if coming.any():
        costs += _OFF_THE_WAY * abs(abs(ALL_PITCHES - coming[coming != FREE][0]) - 1.5)
    chords[row, voice] = (chance.gumbel(size=len(costs)) - costs).argmax()
