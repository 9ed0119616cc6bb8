"""A backward pass over the loose chain: how well each harmony and pitch leads to what is fixed."""

from collections.abc import Iterator, Sequence

import numpy as np

from bachbyte_desktop.generation.markov.chain import PITCHES, Chain
from bachbyte_desktop.generation.markov.places import Place, places_of
from bachbyte_desktop.generation.palettes import palette_costs, palettes_of, rotated
from bachbyte_desktop.generation.sketch import FREE, HELD, VOICES, Floats, Ints, Sketch

_NOT_IN_CHORD = np.array([0.05, 0.05, 1e-4, 1e-4, 1e-5], np.float32)  # by place
_FLOOR = 1e-5
_CADENCE_INSISTENCE = 2
_PITCH_TRUST = 0.7  # the voices do not move independently, as their own chains assume
_WINDOW, _HORIZON = 256, 32  # steps of one pass, and how far past them it starts
_ALL = np.arange(PITCHES)


def look_ahead(
    chain: Chain, shift: int, sketches: Sequence[Sketch], steps: Ints
) -> Iterator[tuple[Floats, Floats]]:
    """Yield (row, harmony) and (row, voice, pitch) for each of the chain's steps."""
    places, palettes, pitches, rhythm = (
        np.stack([read(each) for each in sketches], 1)
        for read in (places_of, palettes_of, lambda each: each.pitches, lambda each: each.rhythm)
    )
    pitches = np.where(pitches == FREE, FREE, pitches + shift)
    ranges = np.array([each.ranges for each in sketches]) + shift
    for start in range(0, len(steps), _WINDOW):
        part = steps[start : start + _WINDOW + _HORIZON]
        fits = _harmony_fits(chain, shift, places[part], palettes[part], pitches[part])
        passes = _backward(chain, fits, places[part], pitches[part], rhythm[part], ranges)
        yield from zip(passes[0][:_WINDOW], passes[1][:_WINDOW], strict=True)


def _harmony_fits(chain: Chain, shift: int, places: Ints, palettes: Ints, fixed: Ints) -> Floats:
    """Return (step, row, harmony): how well each suits the fixed notes and the palette."""
    basses, sets = (chain.harmony_basses - shift) % 12, rotated(chain.harmony_sets, -shift)
    used = np.unique(palettes)
    allowed = np.exp(
        [-palette_costs(palette)[0, basses, sets].astype(np.float32) for palette in used.tolist()]
    )
    fits: Floats = allowed[used.searchsorted(palettes)]
    for voice in range(VOICES):
        given = fixed[..., voice] != FREE
        notes = chain.note_chances[voice, fixed[given, voice] % 12]
        fits[given] *= notes + _NOT_IN_CHORD[places[given], None]
    fits[:-1][places[1:] == Place.CADENCE] *= chain.cadence_chances**_CADENCE_INSISTENCE
    return fits


def _backward(
    chain: Chain, fits: Floats, places: Ints, fixed: Ints, rhythm: Ints, ranges: Ints
) -> tuple[Floats, Floats]:
    is_fixed, holds = (fixed != FREE)[..., None], (rhythm == HELD)[..., None]
    in_range = (ranges[..., :1] <= _ALL) & (ranges[..., 1:] >= _ALL)
    allowed = np.where(is_fixed, fixed[..., None] == _ALL, in_range)
    harmony_holds = (holds | is_fixed).all(2) & holds.any(2)

    harmonies, pitches = np.ones_like(fits), np.ones(allowed.shape, np.float32)
    for step in range(len(places) - 1, 0, -1):
        harmony, pitch = harmonies[step] * fits[step], pitches[step] * allowed[step]
        moved_harmony, moved_pitch = _step_back(chain, places[step, 0], harmony, pitch)
        # The rows are at one place in the bar, except where only some of them have a cadence.
        for place in set(places[step].tolist()) - {places[step, 0]}:
            rows = places[step] == place
            moved_harmony[rows], moved_pitch[rows] = _step_back(
                chain, place, harmony[rows], pitch[rows]
            )
        harmony = np.where(harmony_holds[step], harmony, moved_harmony)
        pitch = np.where(holds[step], pitch, moved_pitch)
        harmonies[step - 1] = harmony / (harmony.max(1, keepdims=True) + 1e-30) + _FLOOR
        pitches[step - 1] = pitch / (pitch.max(2, keepdims=True) + 1e-30) + _FLOOR
    return harmonies * fits / fits.max(2, keepdims=True), pitches**_PITCH_TRUST


def _step_back(chain: Chain, place: int, harmony: Floats, pitch: Floats) -> tuple[Floats, Floats]:
    moves = chain.move_chances[place] @ pitch.transpose(1, 2, 0).copy()
    return harmony.dot(chain.harmony_chances[place].T), moves.transpose(2, 0, 1)
