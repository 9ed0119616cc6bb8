"""Edits that move the bar lines: metres, the pickup, and inserting and deleting bars."""

from dataclasses import replace
from itertools import takewhile

from bachbyte_desktop.score.marks import with_change
from bachbyte_desktop.score.meter import Meter, MeterChange, without_needless
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.timeline import delete_time, finer, insert_time


def set_meter(score: Score, tick: int, meter: Meter) -> Score:
    """Bar the music anew, from the bar at a tick up to the next change of metre. No note moves."""
    if score.bars.at(tick).meter == meter:
        return score
    fine = finer(score, max(1, meter.denominator // 4))
    bar = fine.bars.at(tick * fine.ticks_per_quarter // score.ticks_per_quarter)
    is_still_upbeat = bar.is_upbeat and bar.length_ticks < meter.bar_ticks(fine.ticks_per_quarter)
    change = MeterChange(bar.start_tick, meter, bar.length_ticks if is_still_upbeat else 0)
    later = (each for each in fine.meters if each.tick > bar.start_tick)
    odd_bars = set(takewhile(lambda each: each.meter == bar.meter, later))
    kept = tuple(each for each in fine.meters if each not in odd_bars)
    return _with_meters(fine, with_change(kept, change))


def remove_meter(score: Score, tick: int) -> Score:
    """Carry the metre before a change on through it."""
    return set_meter(score, tick, score.bars.at(tick - 1).meter)


def meter_start(score: Score, tick: int) -> int:
    """Return where the metre at a tick began. An odd bar along the way does not begin it anew."""
    meter = score.bars.at(tick).meter
    earlier = (change for change in reversed(score.meters) if change.tick <= tick)
    return min(change.tick for change in takewhile(lambda each: each.meter == meter, earlier))


def pickup_ticks(score: Score) -> int:
    first_bar = score.bars.at(0)
    return first_bar.length_ticks if first_bar.is_upbeat else 0


def set_pickup(score: Score, length_ticks: int, *, keeping_beats: bool) -> Score:
    """Start with an upbeat, or with a length of zero without one.

    Either the notes keep their beats and room is made before them, or the bar lines move.
    """
    opening = score.meters[0]
    growth = length_ticks - pickup_ticks(score)
    if growth == 0:
        return score
    if keeping_beats:
        if (score.all_notes()["start_tick"] < -growth).any():
            growth += opening.meter.bar_ticks(score.ticks_per_quarter)
        score = insert_time(score, 0, growth) if growth > 0 else delete_time(score, 0, -growth)
    opening = replace(score.meters[0], first_bar_ticks=length_ticks)
    return _with_meters(score, with_change(score.meters, opening))


def insert_bars(score: Score, tick: int, count: int) -> Score:
    """Put empty bars before the bar at a tick, in its metre. A pickup becomes a full bar."""
    bar = score.bars.at(tick)
    if bar.number == 0:
        score = set_pickup(score, 0, keeping_beats=True)
    length_ticks = count * bar.meter.bar_ticks(score.ticks_per_quarter)
    moved = insert_time(score, bar.start_tick, length_ticks)
    meters = with_change(moved.meters, MeterChange(bar.start_tick, bar.meter))
    if bar.start_tick == 0:
        meters = with_change(meters, replace(score.meters[0], tick=length_ticks))
    return _with_meters(moved, meters)


def delete_bars(score: Score, start_tick: int, end_tick: int) -> Score:
    score = delete_time(score, start_tick, end_tick)
    return _with_meters(score, score.meters)


def _with_meters(score: Score, changes: tuple[MeterChange, ...]) -> Score:
    return replace(score, meters=without_needless(changes, score.ticks_per_quarter))
