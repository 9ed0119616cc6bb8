"""Plays out repeats, endings and jumps, however loosely they are marked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bachbyte_desktop.formats.limits import MOST_BARS, check_count
from bachbyte_desktop.formats.musicxml.reading.measure import Signposts


class Visit(NamedTuple):
    measure_index: int
    time_through: int  # from 1


def playing_order(signs: Sequence[Signposts]) -> list[Visit]:
    """Return the measures as they are played. Every one of them is played at least once."""
    endings = _endings(signs)
    order = list(islice(_with_jumps(signs, endings), MOST_BARS + 1))
    check_count(len(order), MOST_BARS, "bars")
    times: Counter[int] = Counter()
    visits = []
    for index in order:
        times[index] += 1
        visits.append(Visit(index, times[index]))
    return visits


def _endings(signs: Sequence[Signposts]) -> list[frozenset[int]]:
    """Return the times through on which each measure is played, or none outside an ending."""
    endings: list[frozenset[int]] = [frozenset()] * len(signs)
    for first, sign in enumerate(signs):
        if not sign.ending_numbers:
            continue
        last = first
        # A bracket often stops before the repeat sign that it leads to, or never.
        for index in range(first, len(signs)):
            if index > first and (signs[index].ending_numbers or signs[index].starts_repeat):
                break
            if signs[index].repeat_times:
                last = index
                break
            if signs[index].ends_ending and 1 not in sign.ending_numbers:
                break
        # Only an ending that leads back is ever skipped.
        if signs[last].repeat_times:
            endings[first : last + 1] = [sign.ending_numbers] * (last + 1 - first)
    return endings


def _with_repeats(
    signs: Sequence[Signposts], endings: list[frozenset[int]], index: int
) -> Iterator[int]:
    section_start, time_through = index, 1
    played: set[int] = set()
    while index < len(signs):
        sign, ending = signs[index], endings[index]
        left_endings = index > section_start and endings[index - 1] and not ending
        if left_endings or (sign.starts_repeat and index != section_start):
            section_start, time_through = index, 1
        # An ending is never passed over unplayed, however it is numbered.
        if ending and time_through not in ending and index in played:
            index += 1
            continue
        yield index
        played.add(index)
        if sign.repeat_times and (ending or time_through < sign.repeat_times):
            index, time_through = section_start, time_through + 1
        else:
            index += 1
            if sign.repeat_times or (sign.ends_ending and not ending and not sign.starts_repeat):
                section_start, time_through = index, 1


def _with_jumps(signs: Sequence[Signposts], endings: list[frozenset[int]]) -> Iterator[int]:
    """Play up to a da capo or dal segno, then again without repeats to the fine or the coda."""
    jump = _first_with(signs, "dacapo", "dalsegno")
    if jump is None:
        yield from _with_repeats(signs, endings, 0)
        return
    yield from _with_repeats(signs[: jump + 1], endings, 0)
    segno = _first_with(signs[: jump + 1], "segno") if "dalsegno" in signs[jump].jumps else 0
    for index in range(segno or 0, jump + 1):
        if not endings[index] or signs[index].jumps & {"fine", "tocoda"}:
            yield index
        if signs[index].jumps & {"fine", "tocoda"}:
            break
    yield from _with_repeats(signs, endings, jump + 1)


def _first_with(signs: Sequence[Signposts], *jumps: str) -> int | None:
    return next((i for i, sign in enumerate(signs) if not sign.jumps.isdisjoint(jumps)), None)
