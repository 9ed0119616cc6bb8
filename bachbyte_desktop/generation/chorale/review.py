"""Saying where the fixed notes left a realization no way to keep a rule."""

from itertools import combinations

import numpy as np

from bachbyte_desktop.generation.chorale.stage import Stage
from bachbyte_desktop.generation.sketch import Flags, Ints
from bachbyte_desktop.score.piece import VOICE_NAMES
from bachbyte_desktop.theory.voice_leading import crossed, parallel

_MOST_BARS_NAMED = 6


def fault_notices(stage: Stage, ticks: Ints, pitches: Ints, is_new: Flags) -> tuple[str, ...]:
    """Take (step, voice) pitches, with 0 for silence, and return a sentence for each fault."""
    request = stage.request
    in_range = (ticks >= request.start_tick) & (ticks <= request.end_tick)
    sentences = []
    for upper, lower in combinations(sorted(stage.parts), 2):
        high, low = pitches[:, upper], pitches[:, lower]
        parallels = np.append(False, parallel(high[:-1], low[:-1], high[1:], low[1:]))
        is_given = ~is_new[:, [upper, lower]].all(1)
        parallels &= is_given | np.roll(is_given, 1)
        # Two inner voices may cross, as Bach's do, but nothing should cover the melody.
        covers_melody = crossed(high, low) & (is_new[:, upper] != is_new[:, lower]) & (upper == 0)
        names = " and ".join(VOICE_NAMES[stage.parts[v].voice].lower() for v in (upper, lower))
        for found, fault in [(parallels, "move in parallel"), (covers_melody, "cross")]:
            bars = sorted(
                {request.score.bars.at(t).number for t in ticks[found & in_range].tolist()}
            )
            if bars:
                sentences.append(
                    f"The {names} {fault} in {_named(bars)}; no fixed note was changed."
                )
    return tuple(sentences)


def _named(bars: list[int]) -> str:
    shown = ", ".join(map(str, bars[:_MOST_BARS_NAMED]))
    more = len(bars) - _MOST_BARS_NAMED
    return f"bar{'s' * (len(bars) > 1)} {shown}" + (f" and {more} more" if more > 0 else "")
