"""Whether continuations follow their phrase, stay in its key, and join it cleanly."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from bachbyte_desktop.generation.settings import Model, Settings
from bachbyte_desktop.generation.takes import Take, generate
from bachbyte_desktop.generation.tasks.continuing import continue_phrase
from bachbyte_desktop.generation.tasks.filling import fill
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.notes import Notes, end_ticks, where
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.key_finding import key_at
from bachbyte_desktop.theory.transposing import shift_pitch
from bachbyte_desktop.theory.voice_leading import parallel
from bachbyte_desktop.training.corpus import chorale_scores
from benchmarks.figures import Figure
from benchmarks.material import melodies, opening

_CHORALES = 36  # three in each key


def run() -> Iterator[Figure]:
    phrases = [opening(tune, 4) for tune in melodies().values()]
    chorales = [
        score for _, score in chorale_scores("valid") if score.bars.at(score.end_tick).number > 9
    ]
    chorales = [_moved(score, rank % 12 - 5) for rank, score in enumerate(chorales[:_CHORALES])]
    for model in Model:
        yield from _phrases(model, phrases)
        yield from _chorales(model, chorales)


def _phrases(model: Model, phrases: list[Score]) -> Iterator[Figure]:
    reuse, pace, repeats, difference = [], [], [], []
    for seed, phrase in enumerate(phrases):
        for bars in (4, 8):
            takes = generate(continue_phrase(phrase, None, bars), Settings(model=model, seed=seed))
            reuse.append(np.mean([reuses_motif(take) for take in takes]))
            pace += [pace_error(take) for take in takes]
            repeats += [repeats_phrase(take) for take in takes]
            difference += [share_different(*pair) for pair in combinations(takes, 2)]
    yield Figure(
        f"{model}: takes with a rhythm and a contour of the phrase, worst tune",
        100 * min(reuse),
        "%",
        at_least=50,
    )
    yield Figure(f"{model}: change in notes a bar, worst take", 100 * max(pace), "%", at_most=30)
    yield Figure(f"{model}: takes that only repeat the phrase", sum(repeats), at_most=0)
    yield Figure(
        f"{model}: notes in which two takes differ, worst pair",
        100 * min(difference),
        "%",
        at_least=33.4,
    )


def _chorales(model: Model, chorales: list[Score]) -> Iterator[Figure]:
    ours, bachs = [], []
    joins: dict[str, list] = {"continue": [], "fill": []}
    for seed, chorale in enumerate(chorales):
        settings, key = Settings(model=model, seed=seed, takes=2), key_at(chorale, 0)
        request = continue_phrase(opening(chorale, 4), None, 4)
        stretch = request.start_tick, request.end_tick
        bachs.append(_in_key(chorale, *stretch, key))
        for take in generate(request, settings):
            ours.append(_in_key(take.score, *stretch, key))
            joins["continue"].append(_motion(take.score, stretch[:1]))
        stretch = chorale.bars.numbered(5).start_tick, chorale.bars.numbered(7).start_tick
        joins["fill"] += [
            _motion(t.score, stretch) for t in generate(fill(chorale, *stretch), settings)
        ]
    yield Figure(
        f"{model}: notes in key (Bach's own are the target)",
        100 * np.mean(ours),
        "%",
        at_least=round(100 * np.mean(bachs), 1),
    )
    for task, counts in joins.items():
        at_join, around = np.sum(counts, 0)
        for column, fault in [(1, "leaps"), (2, "parallels")]:
            limit = round(100 * around[column] / around[0], 2)
            value = 100 * at_join[column] / at_join[0]
            yield Figure(
                f"{model}: {fault} at joins of {task} (the music around is the target)",
                value,
                "% of notes",
                at_most=limit,
            )


def _lines(take: Take) -> tuple[Notes, Notes]:
    """Return the phrase's leading line and its continuation."""
    lead = take.request.parts[0]
    return lead.line, take.draft.lines[lead.voice]


def _bar_rhythms(score: Score, line: Notes) -> set[tuple[int, ...]]:
    starts = line["start_tick"]
    bars = score.bars.between(int(starts[0]), int(starts[-1]) + 1)
    rhythms = {
        tuple(starts[(starts >= b.start_tick) & (starts < b.end_tick)] - b.downbeat_tick)
        for b in bars
    }
    return {rhythm for rhythm in rhythms if len(rhythm) > 1}


def _contours(line: Notes) -> set[tuple[int, ...]]:
    """Four notes make a contour: the direction of each move, and whether it steps or leaps."""
    moves = np.diff(line["pitch"])
    gestures = (np.sign(moves) * (1 + (abs(moves) > 2))).tolist()
    return set(zip(gestures, gestures[1:], gestures[2:], strict=False))


def reuses_motif(take: Take) -> bool:
    phrase, sequel = _lines(take)
    rhythms = _bar_rhythms(take.score, phrase) & _bar_rhythms(take.score, sequel)
    return bool(rhythms and _contours(phrase) & _contours(sequel))


def pace_error(take: Take) -> float:
    old, new = (len(line) / (end_ticks(line)[-1] - line["start_tick"][0]) for line in _lines(take))
    return abs(new / old - 1)


def repeats_phrase(take: Take) -> bool:
    """Whether nine in ten of the new notes go round the phrase again, from wherever in it."""
    phrase, sequel = (line["pitch"] for line in _lines(take))
    rounds = (np.resize(np.roll(phrase, -start), len(sequel)) for start in range(len(phrase)))
    return max((each == sequel).mean() for each in rounds) >= 0.9


def share_different(one: Take, other: Take) -> float:
    these, those = (set(_lines(take)[1][["start_tick", "pitch"]].tolist()) for take in (one, other))
    return 1 - len(these & those) / min(len(these), len(those))


def _moved(score: Score, semitones: int) -> Score:
    return replace(shift_pitch(score, np.array(score.all_notes()["id"]), semitones), keys=())


def _in_key(score: Score, start_tick: int, end_tick: int, key: Key) -> float:
    notes = score.all_notes()
    notes = where(notes, (notes["start_tick"] >= start_tick) & (notes["start_tick"] < end_tick))
    degrees = (0, 2, 3, 5, 7, 8, 9, 10, 11) if key.is_minor else (0, 2, 4, 5, 7, 9, 11)
    return float(np.isin((notes["pitch"] - key.tonic) % 12, degrees).mean())


def _motion(score: Score, join_ticks: tuple[int, ...]) -> np.ndarray:
    """Count notes, leaps and parallels, at the joins and everywhere else."""
    onsets = np.unique(score.all_notes()["start_tick"])
    rows = [track.notes["start_tick"].searchsorted(onsets, "right") - 1 for track in score.tracks]
    chords = np.array(
        [t.notes["pitch"][row] for t, row in zip(score.tracks, rows, strict=True)], int
    )
    parallels = sum(
        parallel(a[:-1], b[:-1], a[1:], b[1:]).astype(int) for a, b in combinations(chords, 2)
    )
    counts = np.array([(np.diff(rows) > 0).sum(0), (abs(np.diff(chords)) > 2).sum(0), parallels])
    at_join = np.isin(onsets[1:], join_ticks)
    return np.array([counts[:, at_join].sum(1), counts[:, ~at_join].sum(1)])
