"""What an installed BachByte is asked to do, and how each result is judged."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import ImageGrab

from bachbyte_desktop.formats.files import read_file
from bachbyte_desktop.playback.fonts import BUILT_IN_FONT
from bachbyte_desktop.ui.theme.colours import DARK
from tests.playback.listening import level, null_sink, read_wav

_PATIENCE_SECONDS = 60
_AUDIBLE = 0.005  # of full scale; silence is a hundredth of this
_PASSED_ON = ("PULSE_SERVER", "PULSE_COOKIE", "BACHBYTE_AUDIO")


@dataclass(frozen=True)
class Installation:
    command: list[str]
    home: Path
    has_every_instrument: bool

    @property
    def environment(self) -> dict[str, str]:
        sound = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        usual = {"HOME": str(self.home), "PATH": os.defpath, "LANG": "C.UTF-8"}
        return usual | sound | {"BACHBYTE_MIDI": "none"}

    def run(self, words: str) -> str:
        """Return the notices of a command that has to succeed."""
        done = subprocess.run(
            [*self.command, *words.split()],
            cwd=self.home,
            env=self.environment,
            stderr=subprocess.PIPE,
            text=True,
        )
        if done.returncode:
            raise SystemExit(f"FAILED: bachbyte {words}\n{done.stderr}")
        return done.stderr

    def notes_in(self, name: str) -> int:
        return read_file(self.home / name).score.note_count


def try_command_line(installed: Installation) -> None:
    run, notes_in, home = installed.run, installed.notes_in, installed.home
    run("compose --bars 4 --seed 1 -o four.mid")
    _require("the network composes", notes_in("four.mid") > 30)
    run("continue four.mid --bars 4 --seed 1 --model markov2 -o eight.mxl")
    _require("a chain continues", notes_in("eight.mxl") > notes_in("four.mid") + 30)
    run("compose --bars 4 --seed 1 --style yaman -o yaman.bachbyte")
    _require("Yaman composes", notes_in("yaman.bachbyte") > 4)
    used_organ = BUILT_IN_FONT.name in run("convert yaman.bachbyte yaman.wav")
    _require("a WAV file has sound", level(read_wav(home / "yaman.wav")) > _AUDIBLE)
    if installed.has_every_instrument:
        _require("the bundled font has the sitar", not used_organ)
    else:
        _require("the built-in font plays it", used_organ)
    run("convert eight.mxl eight.pdf")
    printed = subprocess.check_output(["pdftotext", home / "eight.pdf", "-"], text=True)
    _require("a PDF is printed", bool(printed.strip()))


def try_window(installed: Installation, screenshot: Path) -> None:
    with null_sink() as recorder, _own_display() as display:
        environment = installed.environment | {"DISPLAY": display}

        def xdotool(*words: str) -> str:
            done = subprocess.run(["xdotool", *words], env=environment, capture_output=True)
            return done.stdout.decode().strip()

        def window_called(title: str) -> str:
            return xdotool("search", "--onlyvisible", "--name", title)

        def picture() -> np.ndarray:
            image = ImageGrab.grab(xdisplay=display).convert("RGB")
            image.save(screenshot)
            return np.asarray(image)

        def look_up(keys: str, words: str) -> None:
            for step in (("key", keys), ("type", words), ("key", "Return")):
                xdotool(*step)
                time.sleep(2)

        command = [*installed.command, "eight.mxl"]
        with _running(command, cwd=installed.home, env=environment) as process:
            _await("the window opens a file", lambda: window_called("^eight"))
            window = window_called("^eight")
            xdotool("windowfocus", "--sync", window, "mousemove", "700", "300")
            _await("the roll shows four voices", lambda: _voices_shown(picture()) == 4)
            _require("no score is shown yet", _staff_lines(picture()) == 0)
            look_up("ctrl+k", "hymn to harmonize")
            _await("an example opens", lambda: _voices_shown(picture()) == 1)
            _await("its score is engraved", lambda: _staff_lines(picture()) == 5)
            _require("it is silent until played", level(recorder.frames()) < _AUDIBLE)
            xdotool("windowfocus", "--sync", window, "key", "space")
            _await("it is heard", lambda: level(recorder.frames(recorder.seconds - 1)) > _AUDIBLE)
            look_up("ctrl+shift+o", "66.6")
            _await("a chorale opens", lambda: window_called("BWV 66.6"))
            _await("and is engraved", lambda: _staff_lines(picture()) >= 10)
            xdotool("windowfocus", "--sync", window, "key", "F1")
            _await("the manual opens", lambda: window_called("Manual"))
            xdotool("windowfocus", "--sync", window, "key", "ctrl+q")
            _await("the window closes", lambda: process.poll() == 0)
    _require("no fault was logged", not any(installed.home.rglob("bachbyte.log")))


def _voices_shown(pixels: np.ndarray) -> int:
    roll = pixels[100:, 280:1100]
    colours = (DARK.voice(voice).getRgb()[:3] for voice in range(4))
    return sum(int((roll == colour).all(axis=2).sum() > 300) for colour in colours)


def _staff_lines(pixels: np.ndarray) -> int:
    """Count the pale, grey lines that run across the lower part of the window."""
    is_pale = pixels[520:830, 300:800].min(axis=2) > 90
    in_line = is_pale.mean(axis=1) > 0.9
    return int(np.sum(in_line[1:] & ~in_line[:-1]))


@contextmanager
def _own_display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24", "-noreset"]
    with _running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"


@contextmanager
def _running(command: list[str], **options: object) -> Iterator[subprocess.Popen]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def _await(claim: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (held := holds()) and time.monotonic() < deadline:
        time.sleep(1)
    _require(claim, bool(held))


def _require(claim: str, holds: bool) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {claim}")
    print(f"  ok: {claim}", flush=True)
