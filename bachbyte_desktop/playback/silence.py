"""An output for when there is no sound, so that the playhead still moves."""

import time

from bachbyte_desktop.playback.messages import Control, Preset
from bachbyte_desktop.playback.voicing import Voicing


class Silence:
    def now_ms(self) -> int:
        return round(1000 * time.monotonic())

    def send(self, at_ms: int, control: Control, value: int, sender: int) -> None:
        pass

    def cancel(self, sender: int) -> None:
        pass


def silent_voicing(bank: int, program: int) -> Voicing:
    return Voicing(Preset(0, bank, program))
