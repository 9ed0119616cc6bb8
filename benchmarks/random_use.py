"""Ten thousand random actions on the whole window, with its synthesizer listened to."""

import os
import sys
import traceback
from collections.abc import Iterator
from unittest import mock

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.playback.synth import Synth
from bachbyte_desktop.ui.sound.engine import Engine
from benchmarks.figures import Figure
from benchmarks.material import chorale
from benchmarks.sitting import sit_down
from tests.ui.random_user import SILENT, RandomUser

_ACTIONS, _ACTIONS_BETWEEN_LISTENING = 10_000, 100


def run() -> Iterator[Figure]:
    faults = []

    def note_fault(_: object, fault: BaseException, __: object) -> None:
        if not isinstance(fault, BachByteError):  # the window shows those in a banner
            faults.append(fault)
            traceback.print_exception(fault)

    with (
        sit_down(1280, 720) as sitting,
        mock.patch.object(Synth, "open_device"),
        mock.patch.object(sys, "excepthook", note_fault),
    ):
        del os.environ["BACHBYTE_AUDIO"]
        sitting.workspace.find(Engine).open()
        sitting.document.load(start := chorale())
        user = RandomUser(sitting.window, int(os.environ.get("BACHBYTE_SEED", 0)))
        left_sounding = 0
        for _ in range(_ACTIONS // _ACTIONS_BETWEEN_LISTENING):
            user.act(_ACTIONS_BETWEEN_LISTENING)
            left_sounding += user.stop_and_listen() > SILENT
        assert user.loudest > 100 * SILENT, "nothing was ever heard"
        yield Figure(f"Exceptions in {_ACTIONS:,} actions", len(faults), at_most=0)
        name = f"Notes left sounding, on stopping after each {_ACTIONS_BETWEEN_LISTENING}"
        yield Figure(name, left_sounding, at_most=0)
        yield Figure("Dialogs and menus that were also answered", user.dialogs_answered)
        yield Figure("Steps undone", user.undo_everything())
        yield Figure(
            "Differences from the start after that", start != sitting.document.score, at_most=0
        )
