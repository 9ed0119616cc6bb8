"""Kills the real window at random moments of editing and saving, and counts what was lost."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats.files import read_file, write_file
from bachbyte_desktop.score.edits import add_notes
from bachbyte_desktop.score.notes import make_notes
from bachbyte_desktop.score.piece import Score
from benchmarks.figures import Figure

_NOTES = 20_000  # enough that much of the time goes on writing, where a kill does most harm
_EDIT_MS = 100
_WINDOWS_AT_ONCE = 4
MOST_SECONDS_LOST = 5


class Trial(NamedTuple):
    seconds: float  # from the first edit to the kill
    edits_per_save: int  # 0 for a piece that is untitled and never saved


class Outcome(NamedTuple):
    damaged_files: int
    seconds_lost: float


def run() -> Iterator[Figure]:
    chance = random.Random(0)
    trials = [Trial(chance.uniform(0, 8), chance.choice([0, 0, 1, 1, 15, 70])) for _ in range(50)]
    outcomes = outcomes_of(trials)
    yield Figure("Damaged files after 50 kills", sum(o.damaged_files for o in outcomes), at_most=0)
    worst = max(outcome.seconds_lost for outcome in outcomes)
    yield Figure("Most work lost to one kill", worst, "s", at_most=MOST_SECONDS_LOST)


def outcomes_of(trials: Sequence[Trial]) -> list[Outcome]:
    with ThreadPoolExecutor(_WINDOWS_AT_ONCE) as pool:
        return list(pool.map(_kill_once, trials))


def _kill_once(trial: Trial) -> Outcome:
    with tempfile.TemporaryDirectory() as home:
        quiet = {"QT_QPA_PLATFORM": "offscreen", "BACHBYTE_AUDIO": "none", "BACHBYTE_MIDI": "none"}
        with subprocess.Popen(
            [sys.executable, "-m", __name__, str(trial.edits_per_save)],
            env=os.environ | quiet | {"BACHBYTE_HOME": home},
            cwd=Path(__file__).parents[1],
            stdout=subprocess.PIPE,
        ) as window:
            assert window.stdout
            edit_times = [float(window.stdout.readline())]
            time.sleep(trial.seconds)
            assert window.poll() is None, "the window died by itself"
            window.kill()
            killed_at = time.time()
            edit_times += map(float, window.stdout)
        damaged, edits_kept = 0, 0
        for path in Path(home).rglob("*.bachbyte"):
            try:
                edits_kept = max(edits_kept, len(read_file(path).score.tracks[1].notes))
            except BachByteError:
                damaged += 1
    return Outcome(damaged, killed_at - min(edit_times[edits_kept:], default=killed_at))


def _edit_until_killed(edits_per_save: int) -> None:
    """Add one alto note an edit, and print the time of each."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from bachbyte_desktop.editor.origin import Origin
    from bachbyte_desktop.locations import user_folder
    from bachbyte_desktop.ui.files.piece_files import PieceFiles
    from bachbyte_desktop.ui.window import MainWindow

    application = QApplication([])
    window = MainWindow()
    workspace, steps = window.workspace, np.arange(_NOTES)
    score, origin = add_notes(Score(), 0, make_notes(steps * 120, 120, 60 + steps % 19)), Origin()
    if edits_per_save:
        write_file(score, user_folder() / "Piece.bachbyte")
        origin = Origin.of(user_folder() / "Piece.bachbyte")
    workspace.started.connect(lambda: workspace.find(PieceFiles).take_up(score, origin))

    def edit() -> None:
        count = len(workspace.document.score.tracks[1].notes)
        note = make_notes(count * 120, 120, 55)
        workspace.document.apply("Add note", lambda before: add_notes(before, 1, note))
        print(time.time(), flush=True)
        if edits_per_save and (count + 1) % edits_per_save == 0:
            workspace.run("file.save")

    timer = QTimer(interval=_EDIT_MS)
    timer.timeout.connect(edit)
    workspace.started.connect(timer.start)
    window.show()
    application.exec()


if __name__ == "__main__":
    _edit_until_killed(int(sys.argv[1]))
