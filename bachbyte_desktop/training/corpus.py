"""music21's Bach chorales, as finished sketches. Those held out for testing are never read."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from bachbyte_desktop.formats.chorales import corpus_folder
from bachbyte_desktop.formats.files import read_file
from bachbyte_desktop.generation.casting import voice_tracks
from bachbyte_desktop.generation.chorale.grid import lay_grid
from bachbyte_desktop.generation.chorale.worksheet import blank_sketch, fix_line
from bachbyte_desktop.generation.lines import lines_of
from bachbyte_desktop.generation.sketch import (
    ARRIVING,
    BASS,
    FREE,
    HELD,
    NO_GOAL,
    RESTING,
    STRUCK,
    VOICES,
    Ints,
    Sketch,
    key_number,
    triad_number,
)
from bachbyte_desktop.score.fermatas import fermata_spans
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.key_finding import key_at

SPLIT_FILE = Path(__file__).with_name("split.json")
_MOST_SILENCE = 0.25  # of a chorale; between lines, some wait for an orchestra


def chorale_scores(split: str) -> Iterator[tuple[str, Score]]:
    """Yield the four voices of each chorale in "train", "valid" or "test", by file name."""
    for name in json.loads(SPLIT_FILE.read_text())[split]:
        score = read_file(corpus_folder() / name).score
        named = voice_tracks(score)
        if len(named) == VOICES:
            yield name, replace(score, tracks=tuple(score.tracks[named[v]] for v in range(VOICES)))
        elif len(score.tracks) == VOICES:
            yield name, score


def chorales(split: str) -> list[Sketch]:
    """Return each chorale once, though the corpus has some in several scorings."""
    by_opening = {}
    for _, score in chorale_scores(split):
        sketch = sketch_of(score)
        if (sketch.pitches == FREE).mean() <= _MOST_SILENCE:
            opening = sketch.pitches[:128:4]
            by_opening[(opening - opening[0, 0]).tobytes()] = sketch
    return list(by_opening.values())


def sketch_of(score: Score) -> Sketch:
    """Return a four-part score with everything fixed. Silence is FREE."""
    grid = lay_grid(score, int(score.all_notes()["start_tick"].min()), score.end_tick)
    key = key_at(score, score.end_tick - 1)
    sketch = blank_sketch(grid, np.full(len(grid), key_number(key)), ends_piece=True)
    sketch.starts_piece = True
    sketch.rhythm[:] = HELD
    for voice, track in enumerate(score.tracks):
        for line in lines_of(track.notes)[:1]:
            fix_line(sketch, grid, voice, line)
    sketch.rhythm[np.diff(sketch.pitches, axis=0, prepend=-1) != 0] = STRUCK
    for arrival, departure in grid.steps_at(np.array(fermata_spans(score), int).reshape(-1, 2)):
        if arrival < len(sketch):
            sketch.fermatas[arrival:departure] = RESTING
            sketch.fermatas[arrival] = ARRIVING
            sketch.goals[arrival] = _triad(sketch.pitches[max(arrival, departure - 1)])
    return sketch


def _triad(chord: Ints) -> int:
    degrees = set(((chord - chord[BASS]) % 12).tolist())
    is_triad = chord.all() and degrees - {7} in ({0, 3}, {0, 4})
    return triad_number(int(chord[BASS]), 3 in degrees) if is_triad else NO_GOAL
