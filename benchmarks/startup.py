"""Time from launch to the first paint, beside a bare PySide6 window, and memory once at work."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator

from benchmarks.figures import Figure, UnavailableError
from benchmarks.launching import as_installed
from tests.playback.listening import NEEDS_SERVER, has_sound_server, null_sink

_ROUNDS = 7
_SOUND_VARIABLES = ("PULSE_SERVER", "PULSE_COOKIE", "BACHBYTE_AUDIO")
# Each stops once the first frame is wholly drawn: a zero timer set while painting fires after it.
_ON_FIRST_PAINT = """
import os, sys

def stop_after_paint(*_):
    from PySide6.QtCore import QTimer
    QTimer.singleShot(0, lambda: (print(flush=True), os._exit(0)))
"""
_BARE = f"""{_ON_FIRST_PAINT}
from PySide6.QtWidgets import QApplication, QMainWindow

class Bare(QMainWindow):
    paintEvent = stop_after_paint

application = QApplication([])
window = Bare()
window.show()
application.exec()
"""
# The real command. Its window is changed only to say when it has been painted, and that
# change waits for the window's own import, so that Qt loads when it always does.
_OURS = f"""{_ON_FIRST_PAINT}
from bachbyte_desktop import cli

def show(window):
    %s
    window.setVisible(True)

class OnImport:
    def find_spec(name, *_):
        if name == "bachbyte_desktop.ui.window":
            from PySide6.QtWidgets import QMainWindow
            QMainWindow.show = show

sys.meta_path.insert(0, OnImport)
cli.main([])
"""
_FIRST_PAINT = _OURS % "type(window).paintEvent = stop_after_paint"
_EVERY_PANEL = (
    _OURS % "window.workspace.started.connect(lambda: stop_after_paint(window.repaint()))"
)
_AT_WORK = """
import resource, sys, time
from PySide6.QtWidgets import QApplication
from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.generation.settings import Model
from bachbyte_desktop.ui.window import MainWindow

def wait(seconds=0.0):
    end = time.monotonic() + seconds
    while time.monotonic() < end or workspace.jobs.running or not window.has_started:
        application.processEvents()
        time.sleep(0.01)

application = QApplication([])
window = MainWindow()
workspace = window.workspace
window.resize(1600, 900)
window.show()
wait()
for model in Model:
    workspace.find(GenerateForm).choose("model", model)
    workspace.run("generate.compose" if model is Model.MARKOV1 else "generate.continue")
    wait()
    workspace.run("takes.keep")
assert workspace.document.score.note_count > 200 and not workspace.banners.texts
workspace.run("play.toggle")
wait(2)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak * (1 if sys.platform == "darwin" else 1024))
workspace.may_close.clear()
window.close()
"""


def run() -> Iterator[Figure]:
    with as_installed() as environment:
        rounds = [
            [_first_line(script, environment)[1] for script in (_BARE, _FIRST_PAINT, _EVERY_PANEL)]
            for _ in range(1 + _ROUNDS)
        ]
        bare, ours, complete = map(statistics.median, zip(*rounds[1:], strict=True))
        yield Figure("Start to first paint, a bare PySide6 window", 1000 * bare, "ms")
        yield Figure("Start to first paint", 1000 * ours, "ms")
        yield Figure("Start to first paint, against the bare window", ours / bare, "×", at_most=2.5)
        yield Figure("Start until every panel is drawn, not only the roll", 1000 * complete, "ms")
        if not has_sound_server():
            raise UnavailableError(NEEDS_SERVER)
        with null_sink():
            environment |= {name: os.environ[name] for name in _SOUND_VARIABLES}
            peak_bytes = int(_first_line(_AT_WORK, environment)[0])
        name = "Peak memory: a chorale playing, after using all four models"
        yield Figure(name, peak_bytes / 1e6, "MB", at_most=300)


def _first_line(script: str, environment: dict[str, str]) -> tuple[bytes, float]:
    """Run a script, and return the first line that it prints and how many seconds that took."""
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", script],
        env=environment,
        stdout=subprocess.PIPE,
    ) as process:
        assert process.stdout
        line, seconds = process.stdout.readline(), time.perf_counter() - start
    if not line:
        raise RuntimeError("the window failed to start")
    return line, seconds
