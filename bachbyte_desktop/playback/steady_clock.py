"""Evens out a synthesizer's clock, which jumps by a whole period at a time, for the playhead."""

import time

from bachbyte_desktop.playback.feed import Output

_EASING = 0.05
_LARGEST_EASED_MS = 120


class SteadyClock:
    def __init__(self, output: Output) -> None:
        self._output = output
        self._lead_ms = 0.0  # of the output's clock over the computer's
        self._last_output_ms = -1
        self.stalled_readings = 0  # how many in a row have found the output's clock unmoved

    def read_ms(self) -> float:
        own_ms, output_ms = 1000 * time.monotonic(), self._output.now_ms()
        error_ms = output_ms - own_ms - self._lead_ms
        self._lead_ms += error_ms * (_EASING if abs(error_ms) < _LARGEST_EASED_MS else 1)
        self.stalled_readings = (self.stalled_readings + 1) * (output_ms == self._last_output_ms)
        self._last_output_ms = output_ms
        return own_ms + self._lead_ms
