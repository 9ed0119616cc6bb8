"""How long each fermata's chord lasts, and where it goes when its chord is moved."""

from dataclasses import replace

import numpy as np

from bachbyte_desktop.score.edits import notes_with
from bachbyte_desktop.score.notes import end_ticks, join, pitched, where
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


def carry_fermatas(before: Score, after: Score) -> Score:
    """Where an edit moved every note under a fermata, let the fermata follow the highest."""
    if not before.fermatas:
        return after
    notes = before.all_notes()
    under = where(notes, np.isin(notes["start_tick"], before.fermatas))
    under = under.take(np.argsort(under["pitch"]))
    new_starts = dict(join(notes_with(after, under["id"]))[["id", "start_tick"]].tolist())
    chords: dict[int, list[int]] = {tick: [] for tick in after.fermatas}
    for note_id, old_tick in under[["id", "start_tick"]].tolist():
        tick = old_tick * after.ticks_per_quarter // before.ticks_per_quarter
        chords[tick].append(new_starts.get(note_id, tick))
    ticks = {
        tick if tick in starts or not starts else starts[-1] for tick, starts in chords.items()
    }
    return replace(after, fermatas=tuple(sorted(ticks)))
