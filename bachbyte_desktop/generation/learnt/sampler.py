"""The one sampler of every learnt model, and the notes that its chords become."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation.learnt.costs import SymbolCosts, likeliest_match
from bachbyte_desktop.generation.learnt.counts import at_temperature, picked
from bachbyte_desktop.generation.learnt.idiom import Stress
from bachbyte_desktop.generation.learnt.material import Rules
from bachbyte_desktop.generation.learnt.predictors import Predictor
from bachbyte_desktop.generation.learnt.seating import Seating
from bachbyte_desktop.generation.learnt.slots import Slots
from bachbyte_desktop.generation.settings import Smoothing
from bachbyte_desktop.generation.sketch import Ints
from bachbyte_desktop.generation.spans import FOREVER, notes_within
from bachbyte_desktop.progress import Progress
from bachbyte_desktop.score.notes import Notes

_WINDOW, _HORIZON = 64, 16  # slots of one backward pass, and how far past them it starts


@dataclass(frozen=True, eq=False)
class Drawn:
    chords: Ints  # (slot, voice), as the idiom's pitches
    orders: dict[int, int]  # by tick
    least_chance: float  # of any symbol that was written: how far the plan forced the model


def sample(
    seating: Seating,
    slots: Slots,
    predictor: Predictor,
    rules: Rules,
    temperature: float,
    chance: Generator,
    progress: Progress,
) -> Drawn:
    idiom = seating.idiom
    symbol_costs = SymbolCosts(seating, rules, slots, knows_stress=predictor.order_used is None)
    played: list[list[int]] = []
    orders, least_chance = {}, 1.0
    for slot, tick in enumerate(slots.ticks.tolist()):
        if slot % _WINDOW == 0:
            progress(slot / len(slots))
            ahead = symbol_costs.looking_ahead(slot, min(slot + _WINDOW + _HORIZON, len(slots)))
        if slots.opens[slot]:
            predictor.open_phrase()
        chances, given = predictor.chances(slots.stresses[slot]), slots.given[slot]
        if slots.writes[slot].any():
            costs = ahead[slot % _WINDOW] + symbol_costs.after(played)
            symbol = picked(at_temperature(chances, temperature, costs), chance.random())
            least_chance = min(least_chance, float(chances[symbol]))
            if (order := predictor.order_used) is not None:
                orders[tick] = order
        else:
            symbol = likeliest_match(idiom, given, chances)
        predictor.hear(symbol)
        played.append(np.where(given > 0, given, idiom.chords[symbol]).tolist())
    return Drawn(np.array(played), orders, least_chance)


def written_lines(
    seating: Seating, slots: Slots, chords: Ints, smoothing: Smoothing
) -> dict[int, Notes]:
    """Return the new notes of each free part. Under a tune, repeats off the beat are tied."""
    lines = {}
    for voice, part in seating.parts.items():
        if not len(part.free):
            continue
        writes = slots.writes[:, voice]
        struck = np.diff(chords[:, voice] * writes, prepend=-1) != 0
        if smoothing is Smoothing.OFF or (smoothing is Smoothing.NATURAL and chords.shape[1] == 1):
            struck[:] = True
        elif smoothing is Smoothing.NATURAL:
            struck |= slots.stresses != Stress.OFF_BEAT
            struck |= np.isin(slots.ticks, list(part.syllables))
            # If nothing moves under the tune, the slot can only be the tune's own repeat.
            struck |= (voice == 0) & ~np.diff(chords[:, 1:], axis=0, prepend=0).any(1)
        starts = np.flatnonzero(struck)
        ticks, kept = slots.ticks[starts], writes[starts]
        stretches = np.column_stack([ticks, np.append(ticks[1:], FOREVER)])
        pitches = seating.moved_out(chords[starts[kept], voice])
        lines[part.voice] = notes_within(stretches[kept], pitches, slots.free[voice])
    return lines
