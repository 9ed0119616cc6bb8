"""The music that the generation benchmarks and tests ask questions of."""

import json

import numpy as np

from bachbyte_desktop.formats.files import read_file
from bachbyte_desktop.score.edits import remove_notes
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.piece import Score
from benchmarks.figures import public_files


def melodies() -> dict[str, Score]:
    paths = sorted(public_files("files", "melodies").iterdir())
    return {path.name: read_file(path).score for path in paths}


def labelled_keys() -> dict[str, Key]:
    """Return the model-labelled key of each melody that has one."""
    expected = json.loads(public_files("files", "expected.json").read_text())
    return {
        name.removeprefix("melodies/"): Key.parse(facts["key"])
        for name, facts in expected.items()
        if "key" in facts
    }


def opening(score: Score, bars: int) -> Score:
    """Return a piece's upbeat and first bars."""
    notes = score.all_notes()
    first_bar = score.bars.at(int(notes["start_tick"].min()))
    is_upbeat = notes["start_tick"].min() - first_bar.downbeat_tick >= first_bar.beat_ticks
    end_tick = score.bars.numbered(first_bar.number + is_upbeat + bars).start_tick
    return remove_notes(score, np.array(notes["id"][notes["start_tick"] >= end_tick]))
