"""Sends messages ahead of time and remembers them, so that it can always undo their effect.

Stopping, seeking, looping, muting and editing are all one act here: take back what is queued,
then bring every control to the value that it should have. So no note can be left hanging.
"""

from heapq import heappop, heappush
from typing import Protocol

from bachbyte_desktop.playback.messages import Control, Controls, Kind, holds_sound

_UNKNOWN = -1


class Output(Protocol):
    """A clock, and a queue of messages that are due by it."""

    def now_ms(self) -> int: ...

    def send(self, at_ms: int, control: Control, value: int, sender: int) -> None: ...

    def cancel(self, sender: int) -> None: ...


class Feed:
    def __init__(self, output: Output, sender: int) -> None:
        self._output = output
        self._sender = sender
        self._arrived: Controls = {}
        self._queued: list[tuple[int, Control, int]] = []  # a heap
        self._planned: Controls = {}  # how things will stand when the queue is empty
        self._last_ms: dict[Control, int] = {}

    def send(self, at_ms: int, control: Control, value: int) -> None:
        # Only time orders the queue, so one control's messages never share a millisecond.
        at_ms = max(at_ms, self._last_ms.get(control, -1) + 1)
        self._last_ms[control] = at_ms
        self._output.send(at_ms, control, value, self._sender)
        heappush(self._queued, (at_ms, control, value))
        _record(self._planned, control, value)

    def bring_to(self, at_ms: int, wanted: Controls) -> None:
        """Send what differs from the wanted values, and lift any other key or pedal."""
        new_instruments = {
            control.channel
            for control, value in wanted.items()
            if control.kind == Kind.PRESET and self._planned.get(control) != value
        }
        for control, value in list(self._planned.items()):
            stays = control in wanted and value != _UNKNOWN
            if value and holds_sound(control) and (not stays or control.channel in new_instruments):
                self.send(at_ms, control, 0)
        for control, value in wanted.items():
            is_held = control.kind == Kind.KEY and control in self._planned
            if not is_held and self._planned.get(control) != value:
                # A millisecond later, so that a key finds its pedal and volume already set.
                self.send(at_ms + (control.kind == Kind.KEY), control, value)

    def take_back(self) -> int:
        """Cancel all that is queued, and return the time from which to plan anew."""
        self.forget_arrived()
        self._output.cancel(self._sender)
        now_ms = self._output.now_ms()
        # The audio thread may or may not have taken these before they were cancelled.
        for at_ms, control, _ in self._queued:
            if at_ms <= now_ms:
                self._arrived[control] = _UNKNOWN
        self._queued.clear()
        self._last_ms.clear()
        self._planned = self._arrived.copy()
        return now_ms

    def forget_arrived(self) -> None:
        """Keep only the effect of the messages that have surely arrived."""
        # The clock moves on in steps of up to 2 ms just before it delivers what is due.
        sure_ms = self._output.now_ms() - 2
        while self._queued and self._queued[0][0] <= sure_ms:
            _record(self._arrived, *heappop(self._queued)[1:])


def _record(controls: Controls, control: Control, value: int) -> None:
    if value or control.kind != Kind.KEY:
        controls[control] = value
    else:
        controls.pop(control, None)
