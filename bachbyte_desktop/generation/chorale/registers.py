"""Moving each voice by octaves into the models' compass, and keeping new notes in its register."""

import numpy as np

from bachbyte_desktop.generation.casting import LOWEST_TUNE
from bachbyte_desktop.generation.request import Part, Task
from bachbyte_desktop.generation.sketch import BASS, SOPRANO, TENOR, VOICES, Ints
from bachbyte_desktop.theory.voice_leading import RANGES

# The network's candidates reach this far, and the chains' chords nearly so.
_COMPASS = np.array([[51, 86], [46, 81], [41, 76], [32, 68]])
_CENTRES = np.array([69, 64, 59, 50])
_NEAR_SEMITONES = 8
_MARGIN, _NARROWEST_REACH = 4, 7
_LOWEST_BASS = 29  # as it sounds; under this a chord is only a rumble


def registers(parts: dict[int, Part], task: Task) -> tuple[Ints, Ints]:
    """Return, by model voice, the semitones to add to real pitches, and the range to write in."""
    lines = {voice: part.line["pitch"] for voice, part in parts.items() if len(part.line)}
    centres = {voice: float(np.median(pitches)) for voice, pitches in lines.items()}
    distances = [_CENTRES[voice] - centre for voice, centre in centres.items()]
    shifts = np.full(VOICES, _octaves(float(np.mean(distances)) if distances else 0))
    if list(lines) == [SOPRANO]:
        if centres[SOPRANO] < LOWEST_TUNE:
            shifts[:] = max(shifts[SOPRANO], 12)
        elif len(parts) > 1 or shifts[SOPRANO] < 0:
            # The others stay where they sing best, even if that packs them under a low tune.
            shifts[1:], shifts[SOPRANO] = 0, min(shifts[SOPRANO], 0)
    elif len(lines) == 1:
        shifts[[voice for voice in range(VOICES) if voice not in lines]] = 0

    ranges = RANGES.copy()
    for voice, pitches in lines.items():
        shifts[voice] += _into(_COMPASS[voice], pitches + shifts[voice])
        ranges[voice] = _range(pitches + shifts[voice], RANGES[voice], task is Task.CONTINUE)
    if SOPRANO in lines:
        # Leave room under a tune that dips below the alto's lowest note, and for a last third.
        lowest = lines[SOPRANO].min() + shifts[SOPRANO]
        ranges[1:, 0] = np.minimum(ranges[1:, 0], lowest - np.array([0, 3, 7]))
        ranges[TENOR, 0] = min(ranges[TENOR, 0], lines[SOPRANO][-1] + shifts[SOPRANO] - 8)
    if BASS not in lines:
        ranges[BASS, 0] = np.clip(_LOWEST_BASS + shifts[BASS], ranges[BASS, 0], 45)
    sounding = (np.array([1, 127]) + shifts[:, None]).clip(_COMPASS[:, :1], _COMPASS[:, 1:])
    return shifts, ranges.clip(sounding[:, :1], sounding[:, 1:])


def _octaves(distance: float) -> int:
    return 0 if abs(distance) <= _NEAR_SEMITONES else 12 * round(distance / 12)


def _into(compass: Ints, pitches: Ints) -> int:
    """Return the smallest move by octaves that leaves the fewest pitches outside a compass."""
    moves = 12 * np.array(sorted(range(-8, 9), key=abs))
    moved = pitches + moves[:, None]
    return int(moves[((moved < compass[0]) | (moved > compass[1])).sum(1).argmin()])


def _range(pitches: Ints, usual: Ints, keeps_register: bool) -> tuple[int, int]:
    lowest, highest, centre = pitches.min(), pitches.max(), round(np.median(pitches))
    near = (
        min(lowest - _MARGIN, centre - _NARROWEST_REACH),
        max(highest + _MARGIN, centre + _NARROWEST_REACH),
    )
    # A line that leaves its voice's usual range is not held to it.
    floor = usual[0] if lowest >= usual[0] else lowest - 2
    ceiling = usual[1] if highest <= usual[1] else highest + 2
    return (max(floor, near[0]), min(ceiling, near[1])) if keeps_register else (floor, ceiling)
