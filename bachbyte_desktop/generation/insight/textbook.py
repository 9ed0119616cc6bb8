"""Writing with the textbook chain of any style: exact contexts only, no rhythm, and no rules."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.insight.forecast import ChainState
from bachbyte_desktop.generation.request import Request, Task
from bachbyte_desktop.generation.settings import Settings, Smoothing
from bachbyte_desktop.generation.spans import notes_within
from bachbyte_desktop.generation.styles import Draft, Style
from bachbyte_desktop.progress import Progress


def textbook_drafts(
    style: Style,
    request: Request,
    settings: Settings,
    chances: Sequence[Generator],
    progress: Progress,
) -> list[Draft]:
    if request.task is Task.HARMONIZE:
        raise BachByteError("The textbook chain cannot follow a melody; turn it off to harmonize.")
    part = min(request.free_parts, key=lambda each: each.free[0, 0])
    start_tick = int(part.free[0, 0])
    opening = replace(request, start_tick=start_tick, end_tick=start_tick + 1)
    chain = style.forecasts(opening, part, settings, progress)[-1].chain
    assert chain
    if not chain.counts.after(chain.context):
        remedy = "lower the order, or turn" if chain.order > 1 else "turn"
        raise BachByteError(
            f"The textbook chain of order {chain.order} has never seen anything follow the last"
            f" notes; {remedy} the textbook chain off so that it can back off."
        )
    return [_draft(chain, request, start_tick, settings, chance) for chance in chances]


def _draft(
    chain: ChainState, request: Request, start_tick: int, settings: Settings, chance: Generator
) -> Draft:
    ticks = np.arange(start_tick, request.end_tick, chain.step_ticks)
    symbols = list(chain.context)
    for _ in ticks:
        symbol = chain.counts.draw(symbols[-chain.order :], chance.random(), settings.temperature)
        if symbol is None:
            break
        symbols.append(symbol)
    chords = chain.chords[symbols[len(chain.context) :]]
    notices = []
    if len(chords) < len(ticks):
        notices.append("The textbook chain stopped early: nothing ever followed its last notes.")
    ticks = ticks[: len(chords)]

    ties = settings.smoothing is Smoothing.ALL or (
        settings.smoothing is Smoothing.NATURAL and chords.shape[1] > 1
    )
    lines = {}
    for part in request.free_parts:
        if part.voice not in chain.columns:
            notices.append("The textbook chain writes only as many voices as the style has.")
            continue
        pitches = chords[:, chain.columns[part.voice]]
        struck = (np.diff(pitches, prepend=-1) != 0) | (not ties)
        edges = np.append(ticks[struck], ticks[-1] + chain.step_ticks)
        stretches = np.column_stack([edges[:-1], edges[1:]])
        lines[part.voice] = notes_within(stretches, pitches[struck], part.free)
    orders = dict.fromkeys(ticks.tolist(), chain.order)
    return Draft(lines, orders=orders, notices=tuple(dict.fromkeys(notices)))
