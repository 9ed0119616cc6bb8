"""Planning a continuation from the phrase's own bars.

Left alone, a chorale model answers everything in even quarter notes. So the leading voice takes
its rhythm from the phrase, and here and there quotes it, moved along the scale. The model writes
the notes between the quotations, and the other voices.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation import motifs
from bachbyte_desktop.generation.motifs import REST, Event, Pattern
from bachbyte_desktop.generation.phrase_ends import infer_phrase_ends
from bachbyte_desktop.generation.phrasing import lay_out, resting_tick
from bachbyte_desktop.generation.plan import Plan
from bachbyte_desktop.generation.quoting import BARS_PER_BREATH, Choice, Quoter
from bachbyte_desktop.generation.request import Development, Part, Request
from bachbyte_desktop.generation.sketch import FREE
from bachbyte_desktop.generation.spans import spans_of, stretches_of
from bachbyte_desktop.score.bars import Bar
from bachbyte_desktop.score.notes import Notes, join, make_notes, sounding, where

_UNPLANNED = -2  # in place of a pitch: the model chooses the rhythm too, until the next event
_SLOW_NOTES_PER_BEAT = 0.8  # a line with fewer is slower than any of Bach's, and keeps its rhythm
_PHRASE_QUARTERS = 8
_TRIES, _SHARED_AT_MOST = 5, 0.25  # at a plan; of its quoted notes


@dataclass(frozen=True)
class _Frame:
    """What every voice's plan has in common."""

    request: Request
    bars: Sequence[Bar]
    choices: Sequence[Choice | None]
    last_chord_tick: int | None


def develop_apart(request: Request, chances: Sequence[Generator]) -> list[Plan]:
    """Return a plan for each source of chance, no two of which quote the same thing."""
    plans: list[Plan] = []
    for chance in chances:
        for _ in range(_TRIES):
            plan = develop(request, chance)
            quoted = _quoted(plan)
            shared = max((len(quoted & _quoted(other)) for other in plans), default=0)
            if shared <= _SHARED_AT_MOST * len(quoted) or request.development is Development.ANSWER:
                break
        plans.append(plan)
    return plans


def _quoted(plan: Plan) -> set[tuple[int, int]]:
    notes = join(plan.lines.values())
    return set(notes[["start_tick", "pitch"]][notes["pitch"] != FREE].tolist())


def develop(request: Request, chance: Generator) -> Plan:
    first_tick, last_tick = request.phrase_ticks
    score = request.score
    meter = score.bars.at(last_tick - 1).meter
    source = [bar for bar in score.bars.between(first_tick, last_tick) if bar.meter == meter]
    phrases = {
        part.voice: where(part.line, sounding(part.line, first_tick, last_tick))
        for part in request.parts
    }
    lead = next((part for part in request.free_parts if len(phrases[part.voice])), None)
    is_wanted = request.follow > 0 or request.development is not Development.FREE
    if lead is None or len(phrases[lead.voice]) < 2 or not is_wanted:
        return lay_out(request, chance)

    def patterns(part: Part) -> list[Pattern]:
        return motifs.patterns_of(phrases[part.voice], source, request.phrase_ticks, score.fermatas)

    bars = list(score.bars.between(request.start_tick, request.end_tick))
    tune = patterns(lead)
    choices = _choices(request, bars, tune, phrases[lead.voice], chance)
    # A bar in another metre has no model in the phrase.
    choices = [
        each if bar.meter == meter else None for each, bar in zip(choices, bars, strict=True)
    ]
    frame = _Frame(request, bars, choices, _last_chord_tick(request, bars))

    events = {lead.voice: _events(frame, tune, quotes=True)}
    beat_count = (last_tick - first_tick) / source[0].beat_ticks
    for part in request.free_parts:
        line = phrases[part.voice]
        moves_with_lead = np.array_equal(line["start_tick"], phrases[lead.voice]["start_tick"])
        is_slow = 0 < len(line) < _SLOW_NOTES_PER_BEAT * beat_count
        if part is not lead and (moves_with_lead or is_slow):
            events[part.voice] = _events(frame, patterns(part), quotes=False)
    return _plan(frame, events, lead, phrases)


def _choices(
    request: Request, bars: Sequence[Bar], tune: Sequence[Pattern], phrase: Notes, chance: Generator
) -> list[Choice | None]:
    # A quotation could only clash with a line that is already there.
    may_quote = not any(
        sounding(part.line, request.start_tick, request.end_tick).any()
        for part in request.parts
        if not len(part.free)
    )
    finishes_bar = bars[0].downbeat_tick < request.start_tick
    choices: list[Choice | None] = [Choice(len(tune) - 1)] if finishes_bar else []
    if whole_bars := len(bars) - finishes_bar:
        quoter = Quoter(request, tune, phrase, chance)
        choices += quoter.choose(whole_bars, may_quote, joins_phrase=not finishes_bar)
    return choices


def _last_chord_tick(request: Request, bars: Sequence[Bar]) -> int | None:
    if not request.cadence:
        return None
    fitting = [
        bar.start_tick
        for bar in bars
        if request.start_tick <= bar.start_tick <= request.end_tick - bar.beat_ticks
    ]
    if fitting and fitting[-1] == request.start_tick:
        return resting_tick(bars[0])  # in a single bar, leave room to get there
    return fitting[-1] if fitting else request.start_tick


def _events(frame: _Frame, patterns: Sequence[Pattern], quotes: bool) -> list[Event]:
    """Return a voice's events, with ticks in place of offsets."""
    request = frame.request
    events = []
    whole_bars = 0
    for bar, choice in zip(frame.bars, frame.choices, strict=True):
        whole_bars += bar.downbeat_tick >= request.start_tick
        if choice is None:
            events.append(Event(bar.start_tick, _UNPLANNED))
            continue
        pattern = patterns[choice.source]
        if quotes and choice.steps is not None:
            pattern = motifs.quoted(pattern, choice.steps, request.key)
        else:
            pattern = motifs.rhythm_of(motifs.mirrored(pattern) if choice.is_mirrored else pattern)
            if whole_bars and whole_bars % BARS_PER_BREATH == 0:
                pattern = _slowed(pattern, bar, request)
        events += [
            e._replace(offset_ticks=bar.downbeat_tick + e.offset_ticks)
            for e in pattern
            if bar.start_tick <= bar.downbeat_tick + e.offset_ticks < bar.end_tick
        ]

    end_tick = request.end_tick if frame.last_chord_tick is None else frame.last_chord_tick
    events = [event for event in events if request.start_tick <= event.offset_ticks < end_tick]
    if frame.last_chord_tick is not None:
        events.append(Event(frame.last_chord_tick, FREE))
    if events and events[0].offset_ticks == request.start_tick and events[0].pitch != REST:
        return events
    opening = Event(request.start_tick, FREE if frame.choices[0] else _UNPLANNED)
    return [opening, *(event for event in events if event.offset_ticks > request.start_tick)]


def _slowed(pattern: Pattern, bar: Bar, request: Request) -> Pattern:
    """Give a bar that ends a phrase a long note to end on, if it has none, and keep its upbeat."""
    offsets = [event.offset_ticks for event in pattern]
    gaps = np.diff(offsets, append=bar.end_tick - bar.downbeat_tick)
    is_restful = any(event.is_held or event.pitch == REST for event in pattern)
    if len(pattern) < 3 or is_restful or gaps.max() >= max(bar.beat_ticks, 2 * np.median(gaps)):
        return pattern
    first_tick = request.phrase_ticks[0]
    upbeat_offset = first_tick - request.score.bars.at(first_tick).downbeat_tick
    if 2 * upbeat_offset >= bar.length_ticks:
        start, end = 0, upbeat_offset
    else:
        start, end = resting_tick(bar) - bar.downbeat_tick, bar.length_ticks
    if start not in offsets:
        return pattern
    return [event for event in pattern if not start < event.offset_ticks < end]


def _plan(
    frame: _Frame, events: dict[int, list[Event]], lead: Part, phrases: dict[int, Notes]
) -> Plan:
    request = frame.request
    lines, rests, leanings = {}, {}, {}
    for voice, row in events.items():
        ticks, pitches, _, _ = np.array(row).T
        notes = make_notes(ticks, np.diff(ticks, append=request.end_tick), pitches, id=-1)
        lines[voice] = where(notes, pitches >= FREE)
        rests[voice] = spans_of(where(notes, pitches == REST))
        leanings[voice] = {event.offset_ticks: event.move for event in row if event.pitch == FREE}
    for part in request.free_parts:
        if not len(phrases[part.voice]):
            rests[part.voice] = rests[lead.voice]

    held = {event.offset_ticks for event in events[lead.voice] if event.is_held}
    ends = _phrase_ends(request, phrases[lead.voice], lines[lead.voice], held)
    closes = () if frame.last_chord_tick is None else (frame.last_chord_tick,)
    ends = tuple(sorted({*ends, *((tick, request.end_tick) for tick in closes)}))
    fermatas = tuple(sorted({*held, *closes})) if request.score.fermatas else ()
    return Plan(lines, rests, leanings, ends, fermatas, closes)


def _phrase_ends(
    request: Request, phrase: Notes, tune: Notes, held_ticks: set[int]
) -> tuple[tuple[int, int], ...]:
    """Return the planned tune's notes under fermatas, or else those on which it comes to rest."""
    if held_ticks or not len(tune):
        stretches = stretches_of(tune).tolist()
        return tuple((start, end) for start, end in stretches if start in held_ticks)
    # Notes that stand for the music to come let the last real ones be judged as well.
    far_tick = request.end_tick + _PHRASE_QUARTERS * request.score.ticks_per_quarter
    to_come = make_notes([request.end_tick, far_tick], 1, FREE, id=-1)
    found = infer_phrase_ends(request.score, join([phrase, tune, to_come]), (), ends_piece=False)
    return tuple(each for each in found if request.start_tick <= each[0] < request.end_tick)
