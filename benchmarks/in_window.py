"""How long each feature takes in the window, and the longest that the window stands still in it.

Times are by the wall clock, from the command until its result is painted. Generating gives the
window's four takes. File dialogs are answered at once.
"""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from unittest import mock

from PySide6.QtCore import QTimer

from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.takes import TakesOnOffer
from bachbyte_desktop.formats.files import read_file
from bachbyte_desktop.generation.settings import Model
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.banners import Banner
from bachbyte_desktop.ui.checks.live import LiveChecks
from bachbyte_desktop.ui.files.piece_files import PieceFiles
from benchmarks.figures import Figure
from benchmarks.material import SIZES, Size
from benchmarks.sitting import Sitting, sit_down

_Act = Callable[[], object]
_LONGEST_JOB_SECONDS = 300


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name, sit_down(1600, 900) as sitting:
        folder = Path(name)

        def destination(_title: str, _kind: str, extensions: list[str]) -> Path:
            return folder / f"out{extensions[0]}"

        with mock.patch.object(
            sitting.workspace.find(PieceFiles), "choose_destination", destination
        ):
            for size in SIZES:
                size.write_files(folder)
                for feature, prepare in _Features(sitting, size, folder).by_name().items():
                    runs = [_time(sitting, prepare()) for _ in range(size.repeats)]
                    times_ms, frames_ms = zip(*runs, strict=True)
                    yield Figure(f"{feature}, {size.name}", statistics.median(times_ms), "ms")
                    yield Figure(f"{feature}, {size.name}: longest frame", max(frames_ms), "ms")


def _time(sitting: Sitting, act: _Act) -> tuple[float, float]:
    checks = sitting.workspace.find(LiveChecks)
    sitting.wait(lambda: sitting.is_idle() and checks.is_current)
    sitting.frames_ms.clear()
    start = time.perf_counter()
    QTimer.singleShot(0, act)
    end = sitting.wait(sitting.is_idle, patience_seconds=_LONGEST_JOB_SECONDS)
    problems = [each for each in sitting.window.findChildren(Banner) if not each.property("calm")]
    assert not problems, problems[0].text
    return 1000 * (end - start), max(sitting.frames_ms)


class _Features:
    """Each method sets the scene, and returns what is to be timed."""

    def __init__(self, sitting: Sitting, size: Size, folder: Path) -> None:
        self._workspace, self._document = sitting.workspace, sitting.document
        self._form = sitting.workspace.find(GenerateForm)
        self._size, self._folder = size, folder
        self._piece, self._tune = (read_file(folder / f"{n}.mid").score for n in ("piece", "tune"))

    def by_name(self) -> dict[str, Callable[[], _Act]]:
        on_piece = partial(partial, self._command, self._piece)
        return {
            "Compose": partial(self._command, Score(), "generate.compose"),
            "Continue": on_piece("generate.continue"),
            "Continue with a chain": on_piece("generate.continue", Model.MARKOV3),
            "Harmonize": partial(self._command, self._tune, "generate.harmonize"),
            "Fill": self._fill,
            "Keep a take": self._keep,
            "Smooth": partial(self._on_every_note, "notes.smooth"),
            "Quantise": partial(self._on_every_note, "notes.quantise"),
            "Open MIDI": partial(self._open, "piece.mid"),
            "Open MusicXML": partial(self._open, "piece.musicxml"),
            "Open a project": partial(self._open, "piece.bachbyte"),
            "Save a project": on_piece("file.save_as"),
            "Export MIDI": on_piece("file.export_midi"),
            "Export MusicXML": on_piece("file.export_musicxml"),
            "Export PDF": on_piece("file.export_pdf"),
            "Export WAV": on_piece("file.export_wav"),
        }

    def _command(self, score: Score, command_id: str, model: Model = Model.RNN) -> _Act:
        self._document.load(score)
        self._form.choose("model", model)
        self._form.choose("bars", self._size.more_bars)
        self._form.choose("piece_bars", self._size.whole_bars)
        return partial(self._workspace.run, command_id)

    def _fill(self) -> _Act:
        act, bars = self._command(self._piece, "generate.fill"), self._piece.bars
        ticks = bars.numbered(5).start_tick, bars.numbered(6).end_tick
        self._document.select(Selection.of_bars(self._piece, *ticks))
        return act

    def _keep(self) -> _Act:
        self._command(self._piece, "generate.continue", Model.MARKOV1)()
        return self._workspace.find(TakesOnOffer).keep

    def _on_every_note(self, command_id: str) -> _Act:
        act = self._command(self._piece, command_id)
        self._workspace.run("select.all")
        return act

    def _open(self, name: str) -> _Act:
        self._document.load(Score())
        return partial(self._workspace.find(PieceFiles).open, self._folder / name)
