"""Frame times, edit times and the memory that undo takes, in the real window at 1600x900.

A frame is a real mouse event and every repaint that it causes. Times are the processor time of
the window's thread, so that other work on the machine does not count.
"""

import statistics
import time
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest

from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.score.edits import add_notes
from bachbyte_desktop.score.notes import make_notes
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import Track
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from benchmarks.figures import Figure
from benchmarks.material import chorale
from benchmarks.sitting import Sitting, sit_down

_MANY = 100_000
_FRAMES = 20
_BUSIEST_ZOOM = 96  # quarter notes in view: nearly as many notes as are ever drawn one by one
_Modifier, _LEFT = Qt.KeyboardModifier, Qt.MouseButton.LeftButton
_EDITS = ("notes.semitone_up", "notes.nudge_right", "notes.lengthen", "edit.duplicate")


def run() -> Iterator[Figure]:
    with sit_down(1600, 900) as sitting:
        bench = _Bench(sitting)
        yield from bench.frames("a chorale", chorale(), at_most=8)
        for track_count, where in ((1, "one track"), (16, "16 tracks")):
            name, score = f"100,000 notes in {where}", _random_notes(track_count)
            yield from bench.frames(f"{name}, all visible", score, at_most=16)
            yield from bench.frames(f"{name}, zoomed in", score, at_most=16, quarters=_BUSIEST_ZOOM)
        yield from bench.edits(_random_notes(1))


def _random_notes(track_count: int) -> Score:
    """Eight notes to the beat, on the piano's keys, of any length up to a half note."""
    random, count = np.random.default_rng(0), _MANY // track_count
    score = replace(Score(), tracks=tuple(Track(f"Track {n + 1}") for n in range(track_count)))
    for index in range(track_count):
        starts, lengths = random.integers(0, _MANY // 2, count), random.integers(1, 9, count)
        pitches, velocities = random.integers(21, 109, count), random.integers(30, 128, count)
        notes = make_notes(120 * starts, 120 * lengths, pitches, velocity=velocities)
        score = add_notes(score, index, notes)
    return score


class _Bench:
    def __init__(self, sitting: Sitting) -> None:
        self.application = sitting.application
        self.workspace = sitting.workspace
        self.document = sitting.document
        self.roll = self.workspace.find(PianoRoll)

    def frames(
        self, name: str, score: Score, at_most: float, quarters: int | None = None
    ) -> Iterator[Figure]:
        self._open(score, quarters)
        back_and_forth = cycle((-120, 120))
        for what, modifiers in (
            ("Scroll", _Modifier.ShiftModifier),
            ("Zoom", _Modifier.ControlModifier),
        ):
            frame_ms = self._ms(lambda held=modifiers: self._turn_wheel(next(back_and_forth), held))
            yield Figure(f"{what}: {name}", frame_ms, "ms", at_most)
        yield Figure(f"Drag a note: {name}", self._drag_ms(), "ms", at_most)
        self.workspace.run("select.all")
        yield Figure(f"Drag every note: {name}", self._drag_ms(), "ms", at_most)

    def edits(self, score: Score) -> Iterator[Figure]:
        """Time commands with their undo steps, without and with the repaint that follows."""
        self._open(score, quarters=_BUSIEST_ZOOM)
        random, ids = np.random.default_rng(1), score.tracks[0].notes["id"]

        def run(command_id: str) -> None:
            revision = self.document.revision
            self.workspace.run(command_id)
            assert self.document.revision != revision, f"{command_id} changed nothing"

        def edit(command_id: str) -> None:
            first = random.integers(_MANY - 20)
            self.document.select(Selection.of(ids[first : first + 20]))
            run(command_id)

        commands = cycle(_EDITS)
        name = "20 of 100,000 notes"
        yield Figure(f"Edit {name}", self._ms(lambda: edit(next(commands)), False), "ms", 16)
        yield Figure(f"Edit {name}, and repaint", self._ms(lambda: edit(next(commands))), "ms")
        yield Figure("Undo such an edit", self._ms(self.document.undo, False), "ms", 16)
        self.workspace.run("select.all")
        commands = cycle(("notes.semitone_up", "notes.semitone_down", "notes.nudge_right"))
        whole_ms = self._ms(lambda: run(next(commands)), False)
        yield Figure("Transpose or nudge all 100,000 notes", whole_ms, "ms", 16)

        tracemalloc.start()
        for _, command_id in zip(range(1000), cycle(_EDITS), strict=False):
            edit(command_id)
        kept_bytes, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        yield Figure(f"Memory kept by 1,000 edits of {name}", kept_bytes / 1e6, "MB", 100)

    def _open(self, score: Score, quarters: int | None) -> None:
        self.document.load(score)
        self.workspace.run("view.fit")
        if quarters:
            middle = score.end_tick // 2
            end_tick = middle + quarters * score.ticks_per_quarter
            self.roll.scene.look_at(self.roll.scene.view.fitted(middle, end_tick, 21, 108))
        self.application.processEvents()

    def _turn_wheel(self, angle: int, modifiers: Qt.KeyboardModifier) -> None:
        at, buttons, phase = (
            QPointF(400, 300),
            Qt.MouseButton.NoButton,
            Qt.ScrollPhase.NoScrollPhase,
        )
        event = QWheelEvent(at, at, QPoint(), QPoint(0, angle), buttons, modifiers, phase, False)
        self.application.sendEvent(self.roll.canvas, event)

    def _drag_ms(self) -> float:
        view, notes = self.roll.scene.view, self.document.score.tracks[0].notes
        note = notes[np.searchsorted(notes["start_tick"], view.tick_at(view.width / 2))]
        x = view.x_of(float(note["start_tick"] + note["length_ticks"] / 2))
        at = QPoint(round(x + 0.5), int(view.y_of(float(note["pitch"])) + view.row_height / 2))
        QTest.mousePress(self.roll.canvas, _LEFT, pos=at)
        places = cycle(at + QPoint(30 * step, round(view.row_height * step)) for step in (1, 2))
        frame_ms = self._ms(lambda: QTest.mouseMove(self.roll.canvas, next(places)))
        assert self.roll.scene.preview.held, "the drag missed its note"
        QTest.mouseRelease(self.roll.canvas, _LEFT, pos=at)
        self.document.undo()
        return frame_ms

    def _ms(self, act: Callable[[], object], repaint: bool = True) -> float:
        times = []
        for _ in range(_FRAMES):
            start = time.thread_time()
            act()
            if repaint:
                self.application.processEvents()
            times.append(1000 * (time.thread_time() - start))
        return statistics.median(times)
