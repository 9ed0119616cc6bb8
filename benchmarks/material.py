"""The music that the benchmarks work on."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from bachbyte_desktop.formats.chorales import corpus_folder
from bachbyte_desktop.formats.files import read_file, write_file
from bachbyte_desktop.score.edits import add_notes, remove_notes
from bachbyte_desktop.score.excerpt import excerpt
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.notes import changed
from bachbyte_desktop.score.piece import Score
from benchmarks.figures import public_files


def chorale() -> Score:
    """Return a chorale of 16 bars."""
    score = read_file(corpus_folder() / "bwv244.54.mxl").score
    assert score.bars.at(score.end_tick - 1).number == 16
    return score


def quartet() -> Score:
    """Return Beethoven's Große Fuge: 9,000 notes in over 700 bars."""
    return read_file(corpus_folder().with_name("beethoven") / "opus133.mxl").score


def repeated(piece: Score, least_notes: int) -> Score:
    score, length = piece, piece.end_tick
    for turn in range(1, -(-least_notes // piece.note_count)):
        for index, track in enumerate(piece.tracks):
            later = changed(track.notes, start_tick=track.notes["start_tick"] + turn * length)
            score = add_notes(score, index, later)
        fermatas = (tick + turn * length for tick in piece.fermatas)
        score = replace(score, fermatas=(*score.fermatas, *fermatas))
    return score


@dataclass(frozen=True)
class Size:
    """What each feature is tried on, in the window and on the command line."""

    name: str
    piece: Callable[[], Score]
    whole_bars: int  # to compose or harmonize
    more_bars: int  # to continue for
    repeats: int

    def write_files(self, folder: Path) -> None:
        piece = self.piece()
        for extension in (".bachbyte", ".mid", ".musicxml"):
            write_file(piece, folder / f"piece{extension}")
        tune = opening(excerpt(piece, track_indexes=[0]), self.whole_bars)
        write_file(tune, folder / "tune.mid")


SIZES = (Size("small", chorale, 16, 8, repeats=5), Size("large", quartet, 256, 128, repeats=1))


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
