"""How long each command takes from a cold start, on a small piece and on a large one."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure, median_ms
from benchmarks.launching import as_installed
from benchmarks.material import SIZES

_COMMANDS = {
    "Compose": "compose --bars {whole_bars} -o out.mid",
    "Continue": "continue piece.mid --bars {more_bars} -o out.mid",
    "Continue with a chain": "continue piece.mid --bars {more_bars} --model markov3 -o out.mid",
    "Harmonize": "harmonize tune.mid -o out.mid",
    "Fill": "fill piece.mid --range 5-6 -o out.mid",
    "Check": "check piece.musicxml",
    "Learn a style": "learn piece.mid --name Mine --replace",
    "Open MIDI, save a project": "convert piece.mid out.bachbyte",
    "Open MusicXML, save a project": "convert piece.musicxml out.bachbyte",
    "Export MIDI": "convert piece.bachbyte out.mid",
    "Export MusicXML": "convert piece.bachbyte out.musicxml",
    "Export PDF": "convert piece.bachbyte out.pdf",
    "Export WAV": "convert piece.bachbyte out.wav",
}
_MOST_MS = {("Continue", "small"): 1000}


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder, as_installed() as environment:

        def cold_ms(words: list[str], repeats: int) -> float:
            start = partial(subprocess.run, cwd=folder, env=environment, capture_output=True)
            return median_ms(lambda: start([sys.executable, *words], check=True), repeats)

        yield Figure("`python -c 'import numpy'`", cold_ms(["-c", "import numpy"], 5), "ms")
        for size in SIZES:
            size.write_files(Path(folder))
            for name, command in _COMMANDS.items():
                words = ["-m", "bachbyte_desktop", *command.format(**vars(size)).split()]
                at_most = _MOST_MS.get((name, size.name))
                yield Figure(f"{name}, {size.name}", cold_ms(words, size.repeats), "ms", at_most)
