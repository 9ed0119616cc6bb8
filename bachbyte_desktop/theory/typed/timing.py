"""Dividing a typed line into phrases, and giving their notes their lengths."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from bachbyte_desktop.theory.typed.symbols import Symbol, notes_among

_SHORTEST_QUARTERS, _LONGEST_QUARTERS = Fraction(1, 32), 64


@dataclass
class Timed:
    notes: list[Symbol] = field(default_factory=list)
    quarters: list[Fraction] = field(default_factory=list)
    first_bar_quarters: Fraction = Fraction(0)  # before the first bar line, if one is typed


def phrases_in(line: Sequence[Symbol]) -> list[Timed]:
    return [timed for timed in map(_timed, _cut_at_commas(line)) if timed.notes]


def check_dashes(line: Sequence[Symbol]) -> None:
    """Refuse "C-D-E", whose dashes may hold the notes or only part them."""
    for phrase in _cut_at_commas(line):
        notes, between = phrase[::2], phrase[1::2]
        alternates = notes_among(phrase) == notes and {each.match[0] for each in between} == {"-"}
        if alternates and len(notes) > len(between) > 1:
            raise between[0].fault(
                "could hold each note or only part them; use spaces alone, or lengths such as G:2"
            )


def _cut_at_commas(line: Sequence[Symbol]) -> list[list[Symbol]]:
    """A comma ends a phrase, as in "NRG, RGM", unless commas only part notes, as in "C, D, E"."""
    runs = groupby(line, lambda symbol: bool(symbol.match["comma"]))
    groups = [list(group) for is_comma, group in runs if not is_comma]
    if all(len(notes_among(group)) <= 1 for group in groups):
        return [[symbol for group in groups for symbol in group]]
    return groups


def _timed(symbols: Sequence[Symbol]) -> Timed:
    timed = Timed()
    bracket: list[Symbol] = []
    for symbol in symbols:
        match = symbol.match
        if match["open"]:
            if bracket:
                raise symbol.fault("opens a bracket inside another")
            bracket = [symbol]
        elif match["close"]:
            if not bracket:
                raise symbol.fault("closes a bracket that was not opened")
            _share_out(timed, bracket[1:], _quarters(symbol))
            bracket = []
        elif match["bar"]:
            timed.first_bar_quarters = timed.first_bar_quarters or sum(timed.quarters, Fraction(0))
        elif bracket:
            bracket.append(symbol)
        else:
            _add(timed, symbol, _quarters(symbol))
    if bracket:
        raise bracket[0].fault("opens a bracket that is not closed")
    return timed


def _share_out(timed: Timed, symbols: Sequence[Symbol], quarters: Fraction) -> None:
    whole = sum(map(_quarters, symbols))
    for symbol in symbols:
        share = _quarters(symbol) / whole * quarters
        if share < _SHORTEST_QUARTERS:
            raise symbol.fault("is too short to play; put fewer notes in its bracket")
        _add(timed, symbol, share)


def _add(timed: Timed, symbol: Symbol, quarters: Fraction) -> None:
    if symbol.match["letter"]:
        timed.notes.append(symbol)
        timed.quarters.append(quarters)
    elif timed.notes:
        timed.quarters[-1] += quarters
        if timed.quarters[-1] > _LONGEST_QUARTERS:
            raise symbol.fault(f"holds a note for more than {_LONGEST_QUARTERS} beats")


def _quarters(symbol: Symbol) -> Fraction:
    quarters = _length_of(symbol.match["length"] or "1")
    if quarters is None:
        raise symbol.fault(f"needs a length from {_SHORTEST_QUARTERS} to {_LONGEST_QUARTERS} beats")
    return quarters


@lru_cache(maxsize=256)
def _length_of(text: str) -> Fraction | None:
    try:
        quarters = Fraction("".join(text.split()))
    except ZeroDivisionError:
        return None
    return quarters if _SHORTEST_QUARTERS <= quarters <= _LONGEST_QUARTERS else None
