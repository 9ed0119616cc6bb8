"""The metre map, from and to time signatures.

MIDI has no pickups or short bars. Each gets a time signature of its real length, which keeps
downbeats on a DAW's bar lines, and beside it a private event that names its true metre.
"""

from collections.abc import Iterator, Sequence

from bachbyte_desktop.formats.midi.short_bars import as_notated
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


def meters_from(events: Sequence[MidiEvent], score: Score) -> tuple[MeterChange, ...]:
    """Return the metres that these events give the score's notes."""
    quarter = score.ticks_per_quarter
    signatures = {0: Meter()} | {
        tick: meter for tick, data in of_kind(events, TIME_SIGNATURE) if (meter := meter_in(data))
    }
    changes = [MeterChange(tick, signatures[tick]) for tick in sorted(signatures)]
    meant = {
        tick: MeterChange(tick, meter, signatures[tick].bar_ticks(quarter) * is_first_bar)
        for tick, meter, is_first_bar in _true_meters(events)
        if tick in signatures
    }
    if any(own_contents(data, BAR_IN_METER) is not None for _, data in events):
        return without_needless((meant.get(each.tick, each) for each in changes), quarter)
    return without_needless(as_notated(changes, quarter, score.end_tick), quarter)


def meter_events(score: Score) -> list[MidiEvent]:
    # Only the bars on either side of a change can differ from the bar before them.
    firsts = [score.bars.at(change.tick) for change in score.meters]
    edges = [tick for bar in firsts for tick in (bar.start_tick - 1, bar.start_tick, bar.end_tick)]
    bars = {bar.start_tick: bar for bar in map(score.bars.at, edges)}
    first_bars = {change.tick for change in score.meters if change.first_bar_ticks}
    # An empty private event says that every signature is meant as it stands.
    events = [MidiEvent(0, own(BAR_IN_METER))] if len(score.meters) > 1 else []
    last = None
    for tick, bar in sorted(bars.items()):
        signature = signature_for(bar.length_ticks, bar.meter, score.ticks_per_quarter) or bar.meter
        is_plain = signature == bar.meter
        if signature != last or not is_plain:
            beat_clocks = _CLOCKS_PER_WHOLE_NOTE * (3 if signature.is_compound else 1)
            click = [min(beat_clocks // signature.denominator, 255), _THIRTY_SECONDS_PER_QUARTER]
            events.append(MidiEvent(tick, meta(TIME_SIGNATURE, _encoded(signature) + bytes(click))))
        if not is_plain:
            is_first_bar = bytes([tick in first_bars])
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


def _true_meters(events: Sequence[MidiEvent]) -> Iterator[tuple[int, Meter, bool]]:
    """Yield the tick and metre of each private event, and whether its odd bar is a first one."""
    for tick, data in events:
        if (contents := own_contents(data, BAR_IN_METER)) and (meter := _decoded(contents)):
            yield tick, meter, contents[2:] == b"\1"


def _encoded(meter: Meter) -> bytes:
    return bytes([meter.numerator, DENOMINATORS.index(meter.denominator)])


def _decoded(contents: bytes) -> Meter | None:
    if len(contents) < 2 or not contents[0] or contents[1] >= len(DENOMINATORS):
        return None
    return Meter(contents[0], DENOMINATORS[contents[1]])
