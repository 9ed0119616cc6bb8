"""How soon the checks and the engraved score follow an edit, in the real window at 1280x720.

Frames are the processor time of this whole process, so a thread that holds Python's lock counts
and other programs do not.
"""

import statistics
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QTimer

from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.checks.live import LiveChecks
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.score_view.panel import ScorePanel
from benchmarks.figures import Figure
from benchmarks.material import chorale, repeated
from benchmarks.sitting import Sitting, sit_down

_EDITS = 15


def run() -> Iterator[Figure]:
    pieces = {"a 16-bar chorale": chorale(), "5,000 notes": repeated(chorale(), 5000)}
    with sit_down(1280, 720) as sitting:
        sitting.workspace.run("view.score")
        checks_ms = []
        for name, score in pieces.items():
            checks, engraving, frames = zip(*_edit_all_over(sitting, score), strict=True)
            checks_ms.append(statistics.median(checks))
            yield Figure(f"Checks after an edit to {name}", checks_ms[-1], "ms", 50)
            yield Figure(f"Score after an edit to {name}", statistics.median(engraving), "ms", 500)
            yield Figure(f"Longest frame of {_EDITS} edits to {name}", max(frames), "ms", 16)
        yield Figure("Checks on 5,000 notes against 16 bars", checks_ms[1] / checks_ms[0], "×", 1.5)


def _edit_all_over(sitting: Sitting, score: Score) -> Iterator[tuple[float, float, float]]:
    """For each edit, yield the waits for the checks and the score, and the longest frame."""
    workspace, document = sitting.workspace, sitting.document
    checks, roll = workspace.find(LiveChecks), workspace.find(PianoRoll)
    pictures = workspace.find(ScorePanel).view.pictures
    wait = partial(sitting.wait, clock=time.process_time)
    document.load(score)
    roll.scene.look_at(replace(roll.scene.view, quarter_width=24))  # so that chords are named
    for note in np.random.default_rng(0).choice(score.all_notes(), _EDITS):
        tick = int(note["start_tick"])

        def is_engraved(tick: int = tick) -> bool:
            sections = pictures.subject.sections
            return sections.score is document.score and pictures.is_current(sections.index_at(tick))

        document.select(Selection.of([note["id"]]))
        roll.reveal(tick, tick)
        wait(lambda: is_engraved() and checks.is_current and sitting.is_idle())
        sitting.frames_ms.clear()
        start, before = time.perf_counter(), document.score
        QTimer.singleShot(0, lambda: workspace.run("notes.semitone_up"))
        checked = wait(lambda old=before: document.score is not old and checks.is_current)
        engraved = wait(is_engraved)
        wait(sitting.is_idle)
        yield 1000 * (checked - start), 1000 * (engraved - start), max(sitting.frames_ms)
