"""The Model panel's tables, as plain rows and as CSV."""

import csv
import io
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bachbyte_desktop.generation.insight.asking import Surprise
from bachbyte_desktop.generation.insight.forecast import ChainState, Forecast, PitchNamer
from bachbyte_desktop.generation.learnt.counts import Context, possible_entries
from bachbyte_desktop.score.piece import Score

Cell = str | int | float
_FORMULA_STARTS = tuple("=+-@\t\r")


class Table(NamedTuple):
    headings: tuple[str, ...]
    rows: list[tuple[Cell, ...]]


class Link(NamedTuple):
    source: Context
    target: Context
    chance: float


class Census(NamedTuple):
    contexts_seen: int
    contexts_possible: int
    entries_seen: int
    entries_possible: int


def census(chain: ChainState) -> Census:
    contexts = chain.counts.contexts(chain.order)
    return Census(
        len(contexts),
        chain.symbol_count**chain.order,
        sum(len(chain.counts.after(context)) for context in contexts),
        possible_entries(chain.symbol_count, chain.order),
    )


def next_note_table(forecast: Forecast, temperature: float, name_pitch: PitchNamer) -> Table:
    plain = dict(forecast.candidates())
    return Table(
        ("Note", "MIDI pitch", "Probability", f"At temperature {temperature:g}"),
        [
            (name_pitch(pitch), pitch, plain[pitch], chance)
            for pitch, chance in forecast.candidates(temperature)
        ],
    )


def counts_table(
    chain: ChainState, name_pitch: PitchNamer, contexts: Sequence[Context] | None = None
) -> Table:
    """Return the followers of some contexts, or of all that the chain has at its order."""
    rows: list[tuple[Cell, ...]] = []
    for context in chain.counts.contexts(chain.order) if contexts is None else contexts:
        followers, name = chain.counts.after(context), chain.name(context, name_pitch)
        total = sum(followers.values())
        rows += [
            (name, chain.name((symbol,), name_pitch), times, times / total)
            for symbol, times in followers.items()
        ]
    return Table(("After", "Comes", "Count", "Probability"), rows)


def links_near(
    chain: ChainState, most_steps: int, most_abreast: int
) -> tuple[list[list[Context]], list[Link]]:
    """Return the likeliest states by distance from the current one, and the links among them."""
    reach = {chain.context_used or chain.context: 1.0}
    columns = [list(reach)]
    links: list[Link] = []
    for _ in range(most_steps):
        leaving = [link for context in columns[-1] for link in _links_from(chain, context)]
        links += leaving
        arriving: dict[Context, float] = defaultdict(float)
        for source, target, chance in leaving:
            if target not in reach:
                arriving[target] += reach[source] * chance
        best = set(sorted(arriving, key=lambda each: -arriving[each])[:most_abreast])
        if not best or len(columns) == most_steps:
            break
        columns.append([context for context in arriving if context in best])
        reach |= {context: arriving[context] for context in best}
    return columns, [link for link in links if link.target in reach]


def _links_from(chain: ChainState, context: Context) -> list[Link]:
    followers = chain.counts.after(context)
    total = sum(followers.values())
    return [
        Link(context, (*context, symbol)[-chain.order :], times / total)
        for symbol, times in followers.items()
    ]


def surprise_table(score: Score, surprises: Sequence[Surprise], name_pitch: PitchNamer) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for each in surprises:
        bar = score.bars.at(each.tick)
        beat = 1 + (each.tick - bar.downbeat_tick) / bar.beat_ticks
        order = "" if each.order_used is None else each.order_used
        rows.append((bar.number, beat, name_pitch(each.pitch), each.chance, each.bits, order))
    return Table(("Bar", "Beat", "Note", "Probability", "Surprise in bits", "Order used"), rows)


def csv_bytes(table: Table) -> bytes:
    """Return CSV that spreadsheets open as UTF-8, and in which they run nothing as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in [table.headings, *table.rows])
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell
    return f"{cell:.6g}" if isinstance(cell, float) else str(cell)
