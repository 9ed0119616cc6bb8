"""How long each fermata's chord lasts."""

import numpy as np

from bachbyte_desktop.score.notes import end_ticks, pitched
from bachbyte_desktop.score.piece import Score


def fermata_spans(score: Score) -> list[tuple[int, int]]:
    """Return each fermata's start and end tick.

    It lasts as long as the highest note that starts under it, or for a beat if none does.
    """
    if not score.fermatas:
        return []
    notes = pitched(score.all_notes())
    notes = notes[np.isin(notes["start_tick"], score.fermatas)]
    notes = notes[np.argsort(notes["pitch"])]
    ends = dict(zip(notes["start_tick"].tolist(), end_ticks(notes).tolist(), strict=True))
    limits = [*score.fermatas[1:], np.iinfo(np.int64).max]
    return [
        (tick, min(ends.get(tick, tick + score.bars.at(tick).beat_ticks), limit))
        for tick, limit in zip(score.fermatas, limits, strict=True)
    ]
