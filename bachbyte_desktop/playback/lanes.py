"""Reads a track's kept MIDI events as lanes: the values that one control takes over time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from bachbyte_desktop.playback.messages import PEDALS, Kind
from bachbyte_desktop.score.midi_messages import (
    BANK,
    BEND,
    CONTROLLER,
    PAN,
    PARKED,
    PRESSURE,
    PROGRAM,
    VOLUME,
    own_contents,
    status_of,
)
from bachbyte_desktop.score.track import MidiEvent

LaneName = tuple[Kind, int]
PROGRAM_LANE = (Kind.PRESET, 0)  # its values are 128 times the bank, plus the program
VOLUME_LANE = (Kind.CONTROLLER, VOLUME)
PAN_LANE = (Kind.CONTROLLER, PAN)
_BEND_LANE = (Kind.BEND, 0)
_BEND_RANGE_LANE = (Kind.BEND_RANGE, 0)
_PRESSURE_LANE = (Kind.PRESSURE, 0)

_DATA_ENTRY, _RESET_CONTROLLERS = 6, 121
_REGISTERED_PARAMETER, _OTHER_PARAMETER = (100, 101), (98, 99)

_RESET_VALUES: dict[LaneName, int] = {
    (Kind.CONTROLLER, 1): 0,  # modulation
    (Kind.CONTROLLER, 11): 127,  # expression
    **{(Kind.CONTROLLER, pedal): 0 for pedal in PEDALS},
    _BEND_LANE: 8192,
    _PRESSURE_LANE: 0,
}
# Every lane that is played, besides the track's own settings, with its value before any event.
RESTING_VALUES = _RESET_VALUES | {
    (Kind.CONTROLLER, 91): 80,  # reverb
    (Kind.CONTROLLER, 93): 0,  # chorus
    _BEND_RANGE_LANE: 2,
}


@dataclass
class Lane:
    ticks: list[int] = field(default_factory=list)
    values: list[int] = field(default_factory=list)
    opening: int | None = None  # the file's value, which a field of the track now replaces

    def value_before(self, tick: int, default: int) -> int:
        index = bisect_left(self.ticks, tick)
        return self.values[index - 1] if index else default

    def between(self, start_tick: int, end_tick: int) -> Iterator[tuple[int, int]]:
        stretch = slice(bisect_left(self.ticks, start_tick), bisect_left(self.ticks, end_tick))
        return zip(self.ticks[stretch], self.values[stretch], strict=True)


Lanes = dict[LaneName, Lane]


@dataclass(frozen=True, eq=False)
class _SameEvents:
    """Edits share a track's events, so their identity is a cache key that costs nothing."""

    events: tuple[MidiEvent, ...]

    def __hash__(self) -> int:
        return id(self.events)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SameEvents) and other.events is self.events


def lanes_by_channel(events: tuple[MidiEvent, ...]) -> dict[int, Lanes]:
    return _read(_SameEvents(events)) if events else {}


@lru_cache(maxsize=256)
def _read(kept: _SameEvents) -> dict[int, Lanes]:
    lanes: dict[int, Lanes] = defaultdict(lambda: defaultdict(Lane))
    controllers: dict[int, dict[int, int]] = defaultdict(dict)
    for tick, data in kept.events:
        parked = own_contents(data, PARKED)
        message = parked or data
        channel = message[0] & 0x0F
        for name, value in _meaning(message, controllers[channel]).items():
            lane = lanes[channel][name]
            if parked:
                lane.opening = value
            else:
                lane.ticks.append(tick)
                lane.values.append(value)
    return {channel: dict(each) for channel, each in lanes.items()}


def _meaning(data: bytes, controllers: dict[int, int]) -> dict[LaneName, int]:
    status = status_of(data)
    if status == PROGRAM:
        return {PROGRAM_LANE: 128 * controllers.get(BANK, 0) + data[1]}
    if status == PRESSURE:
        return {_PRESSURE_LANE: data[1]}
    if status == BEND:
        return {_BEND_LANE: data[2] << 7 | data[1]}
    if status != CONTROLLER:
        return {}
    number, value = data[1:3]
    controllers[number] = value
    if number in _OTHER_PARAMETER:
        controllers.update(dict.fromkeys(_REGISTERED_PARAMETER, 127))
    if number == _RESET_CONTROLLERS:
        return _RESET_VALUES
    if number == _DATA_ENTRY and all(controllers.get(n) == 0 for n in _REGISTERED_PARAMETER):
        return {_BEND_RANGE_LANE: value}
    name = (Kind.CONTROLLER, number)
    return {name: value} if name in RESTING_VALUES or name in (VOLUME_LANE, PAN_LANE) else {}
