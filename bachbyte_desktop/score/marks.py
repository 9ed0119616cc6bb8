"""Setting and removing changes of key and tempo, and fermatas."""

from dataclasses import replace
from typing import TypeVar

from bachbyte_desktop.score.key import Key, KeyChange
from bachbyte_desktop.score.meter import MeterChange
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.tempo import TempoChange

_Change = TypeVar("_Change", KeyChange, MeterChange, TempoChange)


def with_change(changes: tuple[_Change, ...], change: _Change) -> tuple[_Change, ...]:
    """Put a change among others, in place of any at its tick."""
    by_tick = {each.tick: each for each in changes} | {change.tick: change}
    return tuple(by_tick[tick] for tick in sorted(by_tick))


def without_change(changes: tuple[_Change, ...], tick: int) -> tuple[_Change, ...]:
    return tuple(change for change in changes if change.tick != tick)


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
