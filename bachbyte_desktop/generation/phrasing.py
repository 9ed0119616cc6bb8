"""Laying bars out as a chorale's phrases and sections."""

from collections.abc import Sequence
from itertools import accumulate

from numpy.random import Generator

from bachbyte_desktop.generation.plan import Plan
from bachbyte_desktop.generation.request import Form, Request, Task
from bachbyte_desktop.score.bars import Bar

_SHORTEST_PHRASE_QUARTERS = 6
_LONGEST_REST_QUARTERS = 6


def lay_out(request: Request, chance: Generator) -> Plan:
    """Plan phrases of about eight syllables, each coming to rest on a long chord."""
    score = request.score
    bars = [
        bar
        for bar in score.bars.between(request.start_tick, request.end_tick)
        if bar.downbeat_tick >= request.start_tick
    ]
    if not bars:
        return Plan()
    lengths = _section_lengths(request.form, len(bars))
    sections = [
        bars[end - length : end] for length, end in zip(lengths, accumulate(lengths), strict=True)
    ]
    with_upbeats = chance.random() < 0.6
    ends: list[tuple[int, int]] = []
    section_ends = []
    for section in sections:
        ends += _phrase_ends(section, score.ticks_per_quarter, with_upbeats, request.end_tick)
        section_ends.append(ends[-1][0])

    letters = "B" if request.form is Form.FREE else request.form.value
    closes = {section_ends[-1]} if request.cadence else set()
    closes |= {tick for letter, tick in zip(letters, section_ends, strict=True) if letter == "A"}
    returns = [
        section[0].start_tick
        for letter, section in zip(letters, sections, strict=True)
        if letter == "A"
    ]
    is_marked = request.task is Task.COMPOSE or bool(score.fermatas)
    return Plan(
        phrase_ends=tuple(ends),
        fermatas=tuple(tick for tick, _ in ends) if is_marked else (),
        closes=tuple(sorted(closes)),
        opening_end_tick=sections[0][-1].end_tick,
        returns=tuple(returns[1:]),
    )


def resting_tick(bar: Bar) -> int:
    """Return where a phrase's last chord falls: on the last strong beat of its bar."""
    has_middle = bar.meter.beats % 2 == 0 and (bar.meter.beats > 2 or bar.meter.denominator != 4)
    middle_tick = bar.downbeat_tick + bar.beat_ticks * (bar.meter.beats // 2)
    return middle_tick if has_middle and middle_tick < bar.end_tick else bar.start_tick


def _section_lengths(form: Form, bar_count: int) -> list[int]:
    if form is Form.FREE:
        return [bar_count]
    length = bar_count // len(form)
    length -= length % 2 * (length > 2)
    return [length if letter == "A" else bar_count - length * form.count("A") for letter in form]


def _phrase_ends(
    bars: Sequence[Bar], ticks_per_quarter: int, with_upbeats: bool, end_tick: int
) -> list[tuple[int, int]]:
    meter = bars[0].meter
    bar_quarters = meter.bar_ticks(ticks_per_quarter) / ticks_per_quarter
    shortest = _SHORTEST_PHRASE_QUARTERS + 1.5 * (not meter.is_compound)
    phrase_bars = 2 if meter.beats <= 4 else 1
    while phrase_bars * bar_quarters < shortest:
        phrase_bars *= 2
    ends = []
    for bar in bars[phrase_bars - 1 : len(bars) - phrase_bars : phrase_bars]:
        tick = resting_tick(bar)
        upbeat_tick = bar.end_tick - bar.beat_ticks
        ends.append((tick, upbeat_tick if with_upbeats and upbeat_tick > tick else bar.end_tick))
    last = bars[-1]
    # A phrase with bars to spare can afford a whole one for its last chord.
    tick = last.start_tick if len(bars) % phrase_bars and len(bars) > 1 else resting_tick(last)
    tick = last.start_tick if tick >= end_tick else tick
    last_tick = min(last.end_tick, end_tick)
    while last_tick - tick > max(_LONGEST_REST_QUARTERS * ticks_per_quarter, last.beat_ticks):
        tick += last.beat_ticks
    return [*ends, (tick, last_tick)]
