"""How long each command takes from a cold start, beside a Python that only imports numpy."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial

from benchmarks.figures import Figure, median_ms
from benchmarks.launching import as_installed

_MOST_MS = {"continue": 1000}
_COMMANDS = (
    "compose --bars 16 -o piece.mid",
    "continue piece.mid --bars 8 -o out.mid",
    "continue piece.mid --bars 8 --model markov3 -o out.mid",
    "harmonize piece.mid -o out.mid",
    "fill piece.mid --range 5-6 -o out.mid",
    "convert piece.mid out.musicxml",
)


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder, as_installed() as environment:

        def cold_ms(*words: str) -> float:
            command = [sys.executable, *words]
            start = partial(subprocess.run, cwd=folder, env=environment, capture_output=True)
            return median_ms(lambda: start(command, check=True), repeats=5)

        yield Figure("`python -c 'import numpy'`", cold_ms("-c", "import numpy"), "ms")
        for command in _COMMANDS:
            words = command.split()
            took_ms = cold_ms("-m", "bachbyte_desktop", *words)
            yield Figure(f"`bachbyte {command}`", took_ms, "ms", at_most=_MOST_MS.get(words[0]))
