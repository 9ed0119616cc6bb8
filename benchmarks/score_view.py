"""How soon the checks and the engraved score follow an edit, in the real window at 1280x720.

A frame is one turn of the event loop, with whatever it paints. Frames are the processor time of
this whole process, so a thread that holds Python's lock counts and other programs do not.
"""

import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.engraving.page_setup import PageSetup
from bachbyte_desktop.formats.chorales import corpus_folder
from bachbyte_desktop.formats.files import read_file
from bachbyte_desktop.score.edits import add_notes
from bachbyte_desktop.score.notes import changed
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.checks.live import LiveChecks
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.printing.paper import write_pdf
from bachbyte_desktop.ui.score_view.panel import ScorePanel
from bachbyte_desktop.ui.window import MainWindow
from benchmarks.figures import Figure, median_ms

_EDITS = 15
_PATIENCE_SECONDS = 15
_LONG_NOTES = 5000


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(BACHBYTE_HOME=home, BACHBYTE_AUDIO="none", BACHBYTE_MIDI="none")
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        chorale = read_file(corpus_folder() / "bwv244.54.mxl").score
        assert chorale.bars.at(chorale.end_tick - 1).number == 16
        bench = _Bench()
        checks_ms = []
        for name, score in (("a 16-bar chorale", chorale), ("5,000 notes", _repeated(chorale))):
            checks, engraving, frames = bench.edit(score)
            checks_ms.append(statistics.median(checks))
            yield Figure(f"Checks after an edit to {name}", checks_ms[-1], "ms", 50)
            yield Figure(f"Score after an edit to {name}", statistics.median(engraving), "ms", 500)
            yield Figure(f"Longest frame of {_EDITS} edits to {name}", max(frames), "ms", 16)
        yield Figure("Checks on 5,000 notes against 16 bars", checks_ms[1] / checks_ms[0], "×", 1.5)
        bench.workspace.may_close.clear()
        bench.window.close()
        for name, score in (("a 16-bar chorale", chorale), ("5,000 notes", _repeated(chorale))):
            write = partial(write_pdf, score, Path(home, "pages.pdf"), PageSetup())
            yield Figure(f"Write a PDF of {name}", median_ms(write, 1), "ms")


def _repeated(chorale: Score) -> Score:
    score, length = chorale, chorale.end_tick
    for turn in range(1, -(-_LONG_NOTES // chorale.note_count)):
        for index, track in enumerate(chorale.tracks):
            later = changed(track.notes, start_tick=track.notes["start_tick"] + turn * length)
            score = add_notes(score, index, later)
        fermatas = (tick + turn * length for tick in chorale.fermatas)
        score = replace(score, fermatas=(*score.fermatas, *fermatas))
    return score


class _Bench:
    def __init__(self) -> None:
        self.application = QApplication.instance() or QApplication([])
        self.window = MainWindow()
        self.window.resize(1280, 720)
        self.window.show()
        self.workspace = self.window.workspace
        self._frames: list[float] = []
        self._wait(lambda: self.window.has_started)
        self.workspace.run("view.score")

    def edit(self, score: Score) -> tuple[list[float], list[float], list[float]]:
        """Move notes all over a piece. Return the waits for checks and score, and every frame."""
        document, random = self.workspace.document, np.random.default_rng(0)
        checks, roll = self.workspace.find(LiveChecks), self.workspace.find(PianoRoll)
        pictures = self.workspace.find(ScorePanel).view.pictures
        document.load(score)
        roll.scene.look_at(replace(roll.scene.view, quarter_width=24))  # so that chords are named
        waits, frames = [], []
        for note in random.choice(score.all_notes(), _EDITS):
            tick = int(note["start_tick"])

            def is_engraved(tick: int = tick) -> bool:
                sections = pictures.subject.sections
                return sections.score is document.score and pictures.is_current(
                    sections.index_at(tick)
                )

            document.select(Selection.of([note["id"]]))
            roll.reveal(tick, tick)
            self._wait(
                lambda: is_engraved() and checks.is_current and not self.workspace.jobs.running
            )
            self._frames.clear()
            start = time.perf_counter()
            QTimer.singleShot(0, lambda: self.workspace.run("notes.semitone_up"))
            before = document.score
            checked = self._wait(lambda old=before: document.score is not old and checks.is_current)
            waits.append((1000 * (checked - start), 1000 * (self._wait(is_engraved) - start)))
            self._wait(lambda: not self.workspace.jobs.running)
            frames += self._frames
        return [each[0] for each in waits], [each[1] for each in waits], frames

    def _wait(self, is_done: Callable[[], bool]) -> float:
        """Turn the event loop until something is so and has been painted. Return the time."""
        turns_left, deadline = 2, time.perf_counter() + _PATIENCE_SECONDS
        while turns_left:
            assert time.perf_counter() < deadline, "the window never caught up"
            start = time.process_time()
            self.application.processEvents()
            self._frames.append(1000 * (time.process_time() - start))
            turns_left = turns_left - 1 if is_done() else 2
            time.sleep(0.0005)
        return time.perf_counter()
