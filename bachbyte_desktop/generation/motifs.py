"""A phrase taken apart into bars that can be used again."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bachbyte_desktop.generation.sketch import FREE, NO_LEANING
from bachbyte_desktop.score.bars import Bar
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.notes import Notes, end_ticks

REST = -1


class Event(NamedTuple):
    """A note or a rest, which lasts until the next event, even if that is in a later bar."""

    offset_ticks: int  # from the downbeat
    pitch: int  # or FREE or REST
    is_held: bool = False  # under a fermata
    move: int = NO_LEANING  # semitones from the note before


Pattern = list[Event]


def patterns_of(
    line: Notes, bars: Sequence[Bar], phrase_ticks: tuple[int, int], fermatas: Sequence[int]
) -> list[Pattern]:
    """Return a whole bar's events for each bar of a phrase, less an upbeat.

    The upbeat completes the last bar, as it does in a hymn. Failing that, the bar before does.
    """
    first_tick, last_tick = phrase_ticks
    pitches = dict.fromkeys([first_tick, *end_ticks(line).tolist()], REST)
    pitches |= dict(line[["start_tick", "pitch"]].tolist())
    moves = dict(zip(line["start_tick"][1:].tolist(), np.diff(line["pitch"]).tolist(), strict=True))
    ticks = sorted(tick for tick in pitches if first_tick <= tick < last_tick)
    patterns = [
        [
            Event(
                tick - bar.downbeat_tick,
                pitches[tick],
                tick in fermatas,
                moves.get(tick, NO_LEANING),
            )
            for tick in ticks
            if bar.start_tick <= tick < bar.end_tick
        ]
        for bar in bars
    ]
    bar_ticks = bars[0].beat_ticks * bars[0].meter.beats
    used_ticks = last_tick - bars[-1].downbeat_tick
    if has_upbeat(bars, first_tick):
        filling = patterns.pop(0)
    elif len(patterns) > 1:
        filling = patterns[-2]
    else:
        period = -(-used_ticks // bars[0].beat_ticks) * bars[0].beat_ticks
        repeats = range(period, bar_ticks, period)
        filling = [Event(at + event.offset_ticks, FREE) for at in repeats for event in patterns[0]]
    patterns[-1] += rhythm_of([e for e in filling if used_ticks <= e.offset_ticks < bar_ticks])
    return patterns


def has_upbeat(bars: Sequence[Bar], first_tick: int) -> bool:
    is_late = 2 * (first_tick - bars[0].downbeat_tick) >= bars[0].end_tick - bars[0].downbeat_tick
    return len(bars) > 1 and (bars[0].is_upbeat or is_late)


def rhythm_of(pattern: Pattern) -> Pattern:
    return [event._replace(pitch=min(event.pitch, FREE)) for event in pattern]


def mirrored(pattern: Pattern) -> Pattern:
    return [each if each.move == NO_LEANING else each._replace(move=-each.move) for each in pattern]


def pitches_of(patterns: Sequence[Pattern]) -> list[int]:
    return [event.pitch for pattern in patterns for event in pattern if event.pitch > FREE]


def onset_count(pattern: Pattern) -> int:
    return sum(event.pitch != REST for event in pattern)


def quoted(pattern: Pattern, steps: int, key: Key) -> Pattern:
    moved = iter(moved_in_key(pitches_of([pattern]), steps, key))
    return [each._replace(pitch=next(moved)) if each.pitch > FREE else each for each in pattern]


def moved_in_key(pitches: Sequence[int], steps: int, key: Key) -> list[int]:
    """Move pitches along the scale. They lose their accidentals, but a minor key's leading note."""
    if not steps:
        return list(pitches)
    scale = _pitches_in(key)
    moved = [scale[bisect_right(scale, pitch) - 1 + steps] for pitch in pitches]
    if key.mode == "minor":
        for rank, (pitch, following) in enumerate(pairwise(moved)):
            comes_from_sixth = rank > 0 and moved[rank - 1] == pitch - 2
            moved[rank] += (
                following == pitch + 2 and following % 12 == key.tonic and not comes_from_sixth
            )
    return moved


@cache
def _pitches_in(key: Key) -> list[int]:
    return [pitch for pitch in range(-24, 152) if pitch % 12 in key.scale]
