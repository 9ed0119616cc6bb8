"""Walking a chain through sketches, a step at a time for all of them."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation.constraints import Constraints
from bachbyte_desktop.generation.markov.chain import shipped_chain
from bachbyte_desktop.generation.markov.chooser import Chooser
from bachbyte_desktop.generation.markov.lookahead import look_ahead
from bachbyte_desktop.generation.markov.ornaments import ornament
from bachbyte_desktop.generation.markov.places import chain_steps, common_key_shift, places_of
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.generation.sketch import (
    FREE,
    OPEN,
    STRUCK,
    VOICES,
    Realization,
    Sketch,
    any_by_step,
)
from bachbyte_desktop.progress import Progress

_STEPS_BETWEEN_REPORTS = 32


def walk(
    sketches: Sequence[Sketch], chances: Sequence[Generator], settings: Settings, progress: Progress
) -> list[Realization]:
    constraints = Constraints(sketches, np.arange(len(sketches)))
    fixed = np.stack([each.pitches for each in sketches], 1)  # (step, row, voice)
    rhythm = np.stack([each.rhythm for each in sketches], 1)
    choices = np.stack([each.choices for each in sketches], 1)
    places = np.stack([places_of(each) for each in sketches], 1)
    on_chain = np.stack([chain_steps(each, settings.step.sixteenths) for each in sketches], 1)
    # Several voices cannot be left to ornaments, even between the chain's steps.
    on_chain |= choices.sum(2) > 1
    # A choice on one of the chain's steps is drawn, and one between them is an ornament.
    draws, decorates = choices & on_chain[..., None], choices.any(2) & ~on_chain
    is_decorated = any_by_step(decorates)
    pitches, strikes = np.zeros_like(fixed), np.zeros_like(places)
    orders = np.full(places.shape, -1)

    for key, run in groupby(range(len(fixed)), sketches[0].keys.tolist().__getitem__):
        steps = list(run)
        chain, shift = shipped_chain(settings.step, key >= 12), common_key_shift(key)
        chooser = Chooser(chain, shift, constraints, settings, chances, steps[0])
        drawing = [step for step in steps if on_chain[step].any()]
        ahead, is_drawing = look_ahead(chain, shift, sketches, np.array(drawing)), set(drawing)
        for step in steps:
            if step % _STEPS_BETWEEN_REPORTS == 0:
                progress(step / len(fixed))
            chord = fixed[step] + constraints.before * (fixed[step] == FREE)
            if step in is_drawing:
                chooser.begin(step, places[step])
                prospects = next(ahead)
                if draws[step].any():
                    chord = chooser.choose(chord * ~draws[step], *prospects)
                orders[step], strikes[step] = chooser.hear(chord, on_chain[step])
            if is_decorated[step]:
                constraints.begin(step)
                for row in np.flatnonzero(decorates[step]).tolist():
                    ornament(chord, row, step, sketches[row], constraints, chances[row])
            constraints.hear(step, chord)
            pitches[step] = chord

    orders[~draws.any(2)] = -1
    # The chain's strikes have a bit for each voice.
    struck = (strikes[..., None] >> np.arange(VOICES) & 1 > 0) & draws & (rhythm == OPEN)
    struck |= (rhythm == STRUCK) | (np.diff(pitches, axis=0, prepend=0) != 0)
    return [
        Realization(pitches[:, row], struck[:, row], orders[:, row]) for row in range(len(sketches))
    ]
