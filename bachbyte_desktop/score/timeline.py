"""Edits to time itself, which move the notes and every mark together."""

from collections.abc import Callable
from dataclasses import replace
from math import gcd, lcm

import numpy as np

from bachbyte_desktop.score.edits import remove_notes
from bachbyte_desktop.score.marks import Change
from bachbyte_desktop.score.notes import Notes, changed, end_ticks
from bachbyte_desktop.score.piece import MOST_TICKS_PER_QUARTER, Score
from bachbyte_desktop.score.track import MidiEvent


def divisible_by(score: Score, parts: int) -> Score:
    """Raise the resolution, if need be, until a quarter note divides into this many parts."""
    factor = parts // gcd(parts, score.ticks_per_quarter)
    if factor == 1:
        return score
    score = _retimed(
        score,
        lambda tick: tick * factor,
        lambda notes: changed(
            notes,
            start_tick=notes["start_tick"] * factor,
            length_ticks=notes["length_ticks"] * factor,
        ),
    )
    meters = (replace(each, first_bar_ticks=each.first_bar_ticks * factor) for each in score.meters)
    return replace(score, ticks_per_quarter=score.ticks_per_quarter * factor, meters=tuple(meters))


def finer(score: Score, parts: int) -> Score:
    """Like divisible_by, but leave a score whose ticks are too fine to hear and to divide again."""
    too_fine = lcm(parts, score.ticks_per_quarter) > MOST_TICKS_PER_QUARTER
    return score if too_fine else divisible_by(score, parts)


def insert_time(score: Score, at_tick: int, length_ticks: int) -> Score:
    """Push back all that starts at or after a tick. The opening key, metre and tempo stay."""

    def move_notes(notes: Notes) -> Notes:
        starts = notes["start_tick"]
        return changed(notes, start_tick=starts + length_ticks * (starts >= at_tick))

    def move(tick: int) -> int:
        return tick + length_ticks * (tick >= at_tick)

    return _retimed(score, move, move_notes, lambda tick: tick and move(tick))


def delete_time(score: Score, start_tick: int, end_tick: int) -> Score:
    """Cut a stretch out and close the gap. Notes that reach into it keep what lies outside."""

    def move(tick: int) -> int:
        return tick - min(max(tick - start_tick, 0), end_tick - start_tick)

    def move_notes(notes: Notes) -> Notes:
        edges = np.stack([notes["start_tick"], end_ticks(notes)])
        starts, ends = edges - np.clip(edges - start_tick, 0, end_tick - start_tick)
        return changed(notes, start_tick=starts, length_ticks=ends - starts)

    notes = score.all_notes()
    starts = notes["start_tick"]
    inside = (starts >= start_tick) & (starts < end_tick) & (end_ticks(notes) <= end_tick)
    fermatas = tuple(tick for tick in score.fermatas if not start_tick <= tick < end_tick)
    score = replace(remove_notes(score, notes["id"][inside]), fermatas=fermatas)
    # An upbeat goes with its bar, or the next bar would inherit its length.
    meters = tuple(
        replace(each, first_bar_ticks=0) if start_tick <= each.tick < end_tick else each
        for each in score.meters
    )
    return _retimed(replace(score, meters=meters), move, move_notes)


def _retimed(
    score: Score,
    move: Callable[[int], int],
    move_notes: Callable[[Notes], Notes],
    move_setting: Callable[[int], int] | None = None,
) -> Score:
    move_mark = move_setting or move

    def changes(marks: tuple[Change, ...]) -> tuple[Change, ...]:
        # Of changes that land on one tick, the last is the one in force.
        by_tick = {move_mark(mark.tick): mark for mark in marks}
        return tuple(replace(mark, tick=tick) for tick, mark in by_tick.items())

    def events(kept: tuple[MidiEvent, ...]) -> tuple[MidiEvent, ...]:
        return tuple(MidiEvent(move_mark(tick), data) for tick, data in kept)

    tracks = (
        replace(track, notes=move_notes(track.notes), events=events(track.events))
        for track in score.tracks
    )
    return replace(
        score,
        tracks=tuple(tracks),
        meters=changes(score.meters),
        tempos=changes(score.tempos),
        keys=changes(score.keys),
        fermatas=tuple(map(move, score.fermatas)),
        events=events(score.events),
    )
