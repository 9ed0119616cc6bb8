"""Tells other programs' short bars from changes of metre.

A notation program gives a time signature of its own to a pickup, to the last bar that makes up
for it, and to each half of a bar that a repeat sign splits.
"""

from bachbyte_desktop.score.meter import MeterChange


def as_notated(
    signatures: list[MeterChange], ticks_per_quarter: int, end_tick: int
) -> list[MeterChange]:
    """Return the changes of metre that the score had. The end is that of the last note."""
    if len(signatures) == 1:
        return signatures
    lone_bars = _lone_bars(signatures, ticks_per_quarter, end_tick)
    changes = signatures[:1]
    if _opens_with_pickup(signatures, lone_bars, ticks_per_quarter):
        changes = [MeterChange(0, signatures[1].meter, lone_bars[0])]
    pickup_ticks = changes[0].first_bar_ticks
    # What completes each short bar: the bar after it, or for the last one the pickup.
    partners = [*lone_bars[1:], pickup_ticks]
    place = 1
    while place < len(signatures):
        full_ticks = changes[-1].meter.bar_ticks(ticks_per_quarter)
        if 0 < lone_bars[place] == full_ticks - partners[place] < full_ticks:
            changes.append(MeterChange(signatures[place].tick, changes[-1].meter))
            place += 2
        else:
            changes.append(signatures[place])
            place += 1
    return changes


def _lone_bars(signatures: list[MeterChange], ticks_per_quarter: int, end_tick: int) -> list[int]:
    """Return the bar length of each signature that holds for one bar only, and else 0."""
    lengths = [each.meter.bar_ticks(ticks_per_quarter) for each in signatures]
    last = signatures[-1]
    ends = [*(each.tick for each in signatures[1:]), max(end_tick, last.tick + lengths[-1])]
    return [
        length if each.tick + length == end else 0
        for each, length, end in zip(signatures, lengths, ends, strict=True)
    ]


def _opens_with_pickup(
    signatures: list[MeterChange], lone_bars: list[int], ticks_per_quarter: int
) -> bool:
    """It must be one beat, or under half a bar, or be made up for by a later short bar."""
    length_ticks, full_ticks = lone_bars[0], signatures[1].meter.bar_ticks(ticks_per_quarter)
    return 0 < length_ticks < full_ticks and (
        signatures[0].meter.numerator == 1
        or 2 * length_ticks < full_ticks
        or full_ticks - length_ticks in lone_bars[2:]
    )
