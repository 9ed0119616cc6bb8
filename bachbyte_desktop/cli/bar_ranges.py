"""Bars as they are named on the command line: 5, or 5-6."""

import re
from argparse import ArgumentTypeError

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score.piece import Score


def bar_range(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,6})\s*(?:[-–]\s*(\d{1,6})\s*)?", text)
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise ArgumentTypeError(f'"{text}" does not name bars; write them like 5 or 5-6')
    return int(match[1]), int(match[2] or match[1])


def ticks_of(bars: tuple[int, int], score: Score, beyond: int = 0) -> tuple[int, int]:
    """Return where some bars start and end. They may start so many bars beyond the last."""
    first, last = score.bars.at(0).number, score.bars.at(score.end_tick - 1).number
    if bars[1] < first or bars[0] > last + beyond:
        raise BachByteError(f"There is no bar {bars[0]}; the piece has bars {first} to {last}.")
    return score.bars.numbered(bars[0]).start_tick, score.bars.numbered(bars[1]).end_tick
