"""A backward pass over the loose chain: how well each harmony and pitch leads to the fixed notes."""

import numpy as np

from bachbyte_desktop.generation.markov.chain import PITCHES, Chain
from bachbyte_desktop.generation.palettes import palette_costs, rotated
from bachbyte_desktop.generation.sketch import HELD, VOICES, Flags, Floats, Ints

_NOT_IN_CHORD = np.array([0.05, 0.05, 1e-4, 1e-4, 1e-5], np.float32)  # by place
_FLOOR = 1e-5
_ALL = np.arange(PITCHES)


def look_ahead(
    chain: Chain, shift: int, places: Ints, palettes: Ints, fixed: Ints, rhythm: Ints, ranges: Ints
) -> tuple[Floats, Floats]:
    """Take one sketch's chain steps, with pitches in the common key.

    Return (step, harmony) and (step, voice, pitch): how likely each makes what is fixed later.
    """
    steps = len(places)
    notes = chain.note_chances[np.arange(VOICES), fixed % 12] + _NOT_IN_CHORD[places, None, None]
    fits = np.where((fixed > 0)[..., None], notes, 1).prod(1)
    basses, sets = (chain.harmony_basses - shift) % 12, rotated(chain.harmony_sets, -shift)
    for palette in np.unique(palettes).tolist():
        fits[palettes == palette] *= np.exp(-palette_costs(palette)[0, basses, sets])
    in_range: Flags = (ranges[:, :1] <= _ALL) & (ranges[:, 1:] >= _ALL)
    allowed = np.where((fixed > 0)[..., None], fixed[..., None] == _ALL, in_range)
    holds = (rhythm == HELD)[..., None]
    all_hold = (holds | (fixed > 0)[..., None]).all((1, 2)) & holds.any((1, 2))

    harmonies = np.ones((steps, len(sets)), np.float32)
    pitches = np.ones((steps, VOICES, PITCHES), np.float32)
    for step in range(steps - 1, 0, -1):
        place = places[step]
        ahead = harmonies[step] * fits[step]
        harmony = ahead if all_hold[step] else chain.harmony_chances[place] @ ahead
        harmonies[step - 1] = harmony / harmony.max() + _FLOOR
        ahead = pitches[step] * allowed[step]
        pitch = np.where(holds[step], ahead, (chain.move_chances[place] @ ahead[..., None])[..., 0])
        pitches[step - 1] = pitch / (pitch.max(1, keepdims=True) + 1e-30) + _FLOOR
    return harmonies, pitches
