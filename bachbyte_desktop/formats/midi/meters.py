"""The metre map, from and to time signatures.

MIDI has no pickups or short bars. Each gets a time signature of its real length, which keeps
downbeats on a DAW's bar lines, and beside it a private event that names its true metre.
"""

from collections.abc import Sequence

from bachbyte_desktop.score.meter import (
    DENOMINATORS,
    LARGEST_NUMERATOR,
    Meter,
    MeterChange,
    without_needless,
)
from bachbyte_desktop.score.midi_messages import (
    BAR_IN_METER,
    TIME_SIGNATURE,
    contents_of,
    meta,
    of_kind,
    own,
    own_contents,
)
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import MidiEvent

_CLOCKS_PER_WHOLE_NOTE = 96
_THIRTY_SECONDS_PER_QUARTER = 8


def meter_in(data: bytes) -> Meter | None:
    return _decoded(contents_of(data))


def is_meter_event(data: bytes) -> bool:
    return data.startswith(TIME_SIGNATURE) or own_contents(data, BAR_IN_METER) is not None


def meters_from(events: Sequence[MidiEvent], ticks_per_quarter: int) -> tuple[MeterChange, ...]:
    signatures = {0: Meter()} | {
        tick: meter for tick, data in of_kind(events, TIME_SIGNATURE) if (meter := meter_in(data))
    }
    meant = {
        tick: (meter, contents[2:] == b"\1")
        for tick, data in events
        if (contents := own_contents(data, BAR_IN_METER)) and (meter := _decoded(contents))
    }
    ticks = sorted(signatures)
    if len(ticks) > 1 and ticks[1] == signatures[0].bar_ticks(ticks_per_quarter):
        full = signatures[ticks[1]]
        is_short = signatures[0].numerator == 1 or 2 * ticks[1] < full.bar_ticks(ticks_per_quarter)
        if is_short and ticks[1] < full.bar_ticks(ticks_per_quarter):
            meant.setdefault(0, (full, True))  # how notation programs write a pickup
    changes = []
    for tick in ticks:
        meter, is_first_bar = meant.get(tick, (signatures[tick], False))
        first_bar_ticks = signatures[tick].bar_ticks(ticks_per_quarter) if is_first_bar else 0
        changes.append(MeterChange(tick, meter, first_bar_ticks))
    return without_needless(changes, ticks_per_quarter)


def meter_events(score: Score) -> list[MidiEvent]:
    # Only the bars on either side of a change can differ from the bar before them.
    firsts = [score.bars.at(change.tick) for change in score.meters]
    edges = [tick for bar in firsts for tick in (bar.start_tick - 1, bar.start_tick, bar.end_tick)]
    bars = {bar.start_tick: bar for bar in map(score.bars.at, edges)}
    first_bars = {change.tick for change in score.meters if change.first_bar_ticks}
    events, last = [], None
    for tick, bar in sorted(bars.items()):
        signature = signature_for(bar.length_ticks, bar.meter, score.ticks_per_quarter) or bar.meter
        is_plain = signature == bar.meter
        if signature != last or not is_plain:
            beat_clocks = _CLOCKS_PER_WHOLE_NOTE * (3 if signature.is_compound else 1)
            click = [min(beat_clocks // signature.denominator, 255), _THIRTY_SECONDS_PER_QUARTER]
            events.append(MidiEvent(tick, meta(TIME_SIGNATURE, _encoded(signature) + bytes(click))))
        could_pass_for_pickup = tick == 0 and bar.end_tick in (each.tick for each in score.meters)
        if not is_plain or could_pass_for_pickup:
            is_first_bar = bytes([tick in first_bars and not is_plain])
            events.append(MidiEvent(tick, own(BAR_IN_METER, _encoded(bar.meter) + is_first_bar)))
        is_full = bar.length_ticks == bar.meter.bar_ticks(score.ticks_per_quarter)
        last = signature if is_full else None
    return events


def signature_for(length_ticks: int, meter: Meter, ticks_per_quarter: int) -> Meter | None:
    """Return a time signature of exactly this length, in the metre's own unit if possible."""
    for denominator in DENOMINATORS[DENOMINATORS.index(meter.denominator) :]:
        numerator, remainder = divmod(length_ticks * denominator, 4 * ticks_per_quarter)
        if not remainder and numerator <= LARGEST_NUMERATOR:
            return Meter(numerator, denominator)
    return None


def _encoded(meter: Meter) -> bytes:
    return bytes([meter.numerator, DENOMINATORS.index(meter.denominator)])


def _decoded(contents: bytes) -> Meter | None:
    if len(contents) < 2 or not contents[0] or contents[1] >= len(DENOMINATORS):
        return None
    return Meter(contents[0], DENOMINATORS[contents[1]])
