"""Setting and removing changes of key and tempo, and fermatas."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from bachbyte_desktop.score.key import Key, KeyChange
from bachbyte_desktop.score.meter import MeterChange
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.tempo import TempoChange

Change = TypeVar("Change", KeyChange, MeterChange, TempoChange)
_Value = TypeVar("_Value")


def with_change(changes: tuple[Change, ...], change: Change) -> tuple[Change, ...]:
    """Put a change among others, in place of any at its tick."""
    by_tick = {each.tick: each for each in changes} | {change.tick: change}
    return tuple(by_tick[tick] for tick in sorted(by_tick))


def without_change(changes: tuple[Change, ...], tick: int) -> tuple[Change, ...]:
    return tuple(change for change in changes if change.tick != tick)


def without_repeats(by_tick: Mapping[int, _Value]) -> list[tuple[int, _Value]]:
    """Return marks in order of tick, but none that only says again what is in force."""
    marks: list[tuple[int, _Value]] = []
    for tick in sorted(by_tick):
        if not marks or by_tick[tick] != marks[-1][1]:
            marks.append((tick, by_tick[tick]))
    return marks


def marked_until(score: Score, end_tick: int) -> Score:
    """Drop the marks from a tick on. The opening metre and tempo stay."""
    return replace(
        score,
        meters=tuple(each for each in score.meters if each.tick < max(end_tick, 1)),
        tempos=tuple(each for each in score.tempos if each.tick < max(end_tick, 1)),
        keys=tuple(each for each in score.keys if each.tick < end_tick),
        fermatas=tuple(tick for tick in score.fermatas if tick < end_tick),
    )


def set_key(score: Score, tick: int, key: Key) -> Score:
    """Mark the key that the user chose. No note moves."""
    return replace(score, keys=with_change(score.keys, KeyChange(tick, key, chosen=True)))


def remove_key(score: Score, tick: int) -> Score:
    return replace(score, keys=without_change(score.keys, tick))


def set_tempo(score: Score, tick: int, quarters_per_minute: float) -> Score:
    change = TempoChange.of(tick, quarters_per_minute)
    return replace(score, tempos=with_change(score.tempos, change))


def remove_tempo(score: Score, tick: int) -> Score:
    """Remove a change of tempo. The opening tempo is no change, and stays."""
    return replace(score, tempos=without_change(score.tempos, tick)) if tick else score


def toggle_fermata(score: Score, tick: int) -> Score:
    return replace(score, fermatas=tuple(sorted({*score.fermatas} ^ {tick})))
