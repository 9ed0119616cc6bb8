"""What every staff of a written score shares: bars, key signatures, tempos and fermatas."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from math import gcd

import numpy as np

from bachbyte_desktop.score.bars import Bar
from bachbyte_desktop.score.fermatas import fermata_spans
from bachbyte_desktop.score.key import Key, KeyChange
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.key_finding import key_at


@dataclass(frozen=True)
class Frame:
    ticks_per_quarter: int
    division_ticks: int  # every note value lasts a whole number of these
    bars: list[Bar]
    signatures: list[Key]  # one for each bar
    spelling_keys: list[KeyChange]  # the keys that the music is in, whatever is marked
    held_ticks: list[int]  # the last tick under each fermata

    @classmethod
    def of(cls, score: Score) -> "Frame":
        bars = _bars(score)
        key_ticks = sorted({0, *(change.tick for change in score.keys)})
        spelling_keys = [KeyChange(tick, _spelling_key(score, tick)) for tick in key_ticks]
        marked = [score.key_change_at(each.tick) or each for each in spelling_keys]
        signatures = [marked[bisect_right(key_ticks, bar.start_tick) - 1].key for bar in bars]
        held_ticks = [end_tick - 1 for _, end_tick in fermata_spans(score)]
        division_ticks = _division_ticks(score, bars)
        return cls(
            score.ticks_per_quarter, division_ticks, bars, signatures, spelling_keys, held_ticks
        )


def _spelling_key(score: Score, tick: int) -> Key:
    """Files often say C major for any key, but another signature is meant, and must be kept to."""
    found, marked = key_at(score, tick), score.signature_at(tick)
    return found if marked == Key() or abs(found.sharps - marked.sharps) <= 1 else marked


def _bars(score: Score) -> list[Bar]:
    bars = list(score.bars.between(0, max(score.end_tick, 1)))
    first, last = bars[0], bars[-1]
    # The last bar makes up for the pickup, if its notes leave room.
    short_end_tick = last.end_tick - first.length_ticks
    is_answer = first.is_upbeat and not last.is_upbeat and last.meter == first.meter
    if is_answer and score.end_tick <= short_end_tick:
        bars[-1] = replace(last, end_tick=short_end_tick)
    return bars


def _division_ticks(score: Score, bars: list[Bar]) -> int:
    notes = score.all_notes()
    units = {4 * score.ticks_per_quarter // change.meter.denominator for change in score.meters}
    return gcd(
        score.ticks_per_quarter,
        int(np.gcd.reduce(np.r_[0, notes["start_tick"], notes["length_ticks"]])),
        *(bar.end_tick for bar in bars),
        *units,
    )
