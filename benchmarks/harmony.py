"""How the models' four-part writing measures beside Bach's, by the public chorale statistics."""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from bachbyte_desktop.formats.files import write_file
from bachbyte_desktop.generation.settings import Model, Settings
from bachbyte_desktop.generation.takes import Take, generate
from bachbyte_desktop.generation.tasks.composing import compose
from bachbyte_desktop.generation.tasks.harmonizing import harmonize
from bachbyte_desktop.score.fermatas import fermata_spans
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.notes import sounding
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.training.corpus import chorale_scores
from benchmarks.figures import Figure, public_files
from benchmarks.material import labelled_keys, melodies

_RNN = {
    "parallels_per_100_beats": (None, 0.4),
    "beat_to_beat_parallels_per_100": (None, 2),
    "crossed_%": (None, 4),
    "lower_voices_out_of_range_%": (None, 0.1),
    "unknown_chords_%": (None, 0.3),
    "four_voices_%": (98, None),
    "different_chords_in_16": (9, None),
    "ends_on_triad_%": (100, None),
}
_RNN_COMPOSED = _RNN | {
    "different_chords_in_16": (12, None),
    "root_triads_%": (50, 65),
    "moves_per_beat": (0.7, 1.05),
    "stepwise_%": (70, None),
    "hold_beats_max": (None, 8),
    "copy_beats_max": (None, 10),
}
_CHAIN_COMPOSED = {
    "parallels_per_100_beats": (None, 0.6),
    "different_chords_in_16": (12, None),
    "hold_beats_max": (None, 8),
    "copy_beats_max": (None, 12),
    "ends_on_triad_%": (100, None),
}
_SHOWN_OF_BACH = [*_RNN, "root_triads_%", "moves_per_beat", "stepwise_%"]
_KEYS = ("C", "Am", "G", "Gm", "F", "Dm", "D", "Em", "Bb", "Bm")


def run() -> Iterator[Figure]:
    bach = [score for _, score in chorale_scores("valid")]
    cadences = {"Bach, held out": bach}
    yield from _figures(
        "Bach, held out", statistics(bach), dict.fromkeys(_SHOWN_OF_BACH, (None, None))
    )
    for model in Model:
        pieces = [take.score for take in composed(model)]
        limits = _RNN_COMPOSED if model is Model.RNN else _CHAIN_COMPOSED
        yield from _figures(f"{model}, composed", statistics(pieces), limits)
        cadences[f"{model}, composed"] = pieces

    keys = labelled_keys()
    for model in Model:
        takes = {
            name: generate(harmonize(tune), Settings(model=model, takes=1))[0]
            for name, tune in melodies().items()
        }
        if model is Model.RNN:
            measured = statistics(take.score for take in takes.values())
            yield from _figures(f"{model}, harmonized", measured, _RNN)
        endings = [ends_rightly(takes[name].score, key) for name, key in keys.items()]
        yield Figure(
            f"{model}, harmonized: right last chord", 100 * np.mean(endings), "%", at_least=100
        )
    for name, pieces in cadences.items():
        kinds = Counter(cadence(score, *held) for score in pieces for held in fermata_spans(score))
        for kind in ("authentic", "half", "plagal", "deceptive", "other"):
            yield Figure(f"{name}: {kind} cadences", 100 * kinds[kind] / kinds.total(), "%")


def composed(model: Model) -> list[Take]:
    return [
        take
        for seed, key in enumerate(_KEYS)
        for take in generate(
            compose(Score(), 16, key=Key.parse(key)), Settings(model=model, seed=seed)
        )
    ]


def statistics(scores: Iterable[Score]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        for number, score in enumerate(scores):
            write_file(score, Path(folder, f"{number}.mid"))
        tool = [sys.executable, public_files("tools", "chorale_stats.py"), "--json"]
        return json.loads(subprocess.check_output([*tool, *Path(folder).iterdir()]))


def cadence(score: Score, start_tick: int, end_tick: int) -> str:
    """Name a cadence by how the root moves into the held chord, whatever key it is in."""
    last = _root(score, end_tick - 1)
    beat_ticks = score.bars.at(start_tick).beat_ticks
    before = _root(score, start_tick - 1) or _root(score, start_tick - beat_ticks)
    if not (last and before):
        return "other"
    move, from_major, to_major = (
        (last[0] - before[0]) % 12,
        before[1] == "major",
        last[1] == "major",
    )
    if (move == 5 and from_major) or (move == 1 and before[1] == "diminished"):
        return "authentic"
    if move == 7 and not to_major:
        return "plagal"
    if move in (1, 2) and from_major and (move == 1) == to_major:
        return "deceptive"
    # Without the key, IV-I and I-V are one move; Bach nearly always means the second.
    return "half" if to_major and move in (2, 5, 7) else "other"


def _root(score: Score, tick: int) -> tuple[int, str] | None:
    notes = score.all_notes()
    chord = set((notes["pitch"][sounding(notes, tick, tick + 1)] % 12).tolist())
    shapes = [
        ("major", {0, 4}, {7, 10}),
        ("minor", {0, 3}, {7, 10}),
        ("diminished", {0, 3, 6}, {9, 10}),
    ]
    for quality, needed, optional in shapes:
        for root in sorted(chord):
            if needed <= {(each - root) % 12 for each in chord} <= needed | optional:
                return root, quality
    return None


def ends_rightly(score: Score, key: Key) -> bool:
    last_note = (score.tracks[0].notes["pitch"][-1] - key.tonic) % 12
    root = key.tonic if last_note in (0, 4 - key.is_minor, 4, 7) else (key.tonic + 7) % 12
    chord = _root(score, score.end_tick - 1)
    return bool(chord and chord[0] == root == score.tracks[-1].notes["pitch"][-1] % 12)


def _figures(title: str, measured: dict[str, float], limits: dict) -> Iterator[Figure]:
    for name, (at_least, at_most) in limits.items():
        yield Figure(f"{title}: {name.replace('_', ' ')}", measured[name], "", at_most, at_least)
