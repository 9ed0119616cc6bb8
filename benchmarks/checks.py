"""The checker's parallels beside music21's, and the chord lane beside published analyses.

Both sides are given the notes that music21 reads, so that only the analysis differs.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path

from music21 import converter, expressions, stream
from music21.corpus.chorales import ChoraleListRKBWV
from music21.voiceLeading import VoiceLeadingQuartet

from bachbyte_desktop.formats.chorales import all_chorales, corpus_folder
from bachbyte_desktop.score.edits import add_notes
from bachbyte_desktop.score.key import Key, KeyChange
from bachbyte_desktop.score.meter import Meter, MeterChange
from bachbyte_desktop.score.notes import make_notes
from bachbyte_desktop.score.piece import VOICE_NAMES, Score
from bachbyte_desktop.theory.analysis import Analysis, check
from bachbyte_desktop.theory.faults import Rule
from bachbyte_desktop.theory.key_finding import key_at
from benchmarks.figures import Figure

_QUARTER = Score().ticks_per_quarter
AGREED, UNEXPLAINED = "found by both", "found by one, unexplained"


def run() -> Iterator[Figure]:
    counts = [compare_parallels(each.path) for each in all_chorales()]
    yield Figure("Four-part chorales compared with music21", sum(c is not None for c in counts))
    total = sum(filter(None, counts), Counter())
    for outcome in dict.fromkeys([AGREED, *sorted(total), UNEXPLAINED]):
        yield Figure(
            f"Parallels {outcome}", total[outcome], at_most=0 if outcome == UNEXPLAINED else None
        )
    # The chord lane's weights were set on the first ten.
    analyses = sorted((corpus_folder() / "choraleAnalyses").glob("*.rntxt"))[10:]
    beats = list(compare_chords(analyses))
    roots, chords = (100 * sum(each) / len(each) for each in zip(*beats, strict=True))
    yield Figure("Beats compared with published analyses", len(beats))
    yield Figure("Beats whose root is the analyst’s", roots, "%")
    yield Figure("Beats whose chord and inversion are the analyst’s", chords, "%")


def compare_parallels(path: Path) -> Counter[str] | None:
    """Count a chorale's parallels by who finds them and why, or return None unless it is SATB."""
    parsed = converter.parse(path, forceSource=True)
    if len(parsed.parts) != len(VOICE_NAMES):
        return None
    lines = [_sung(part) for part in parsed.parts]
    score = _score_of(parsed, lines)
    ours = {
        (fault.rule, fault.tick, *fault.voices)
        for fault in check(score)
        if fault.rule in (Rule.FIFTHS, Rule.OCTAVES)
    }
    counts: Counter[str] = Counter()
    for upper, lower in combinations(range(len(lines)), 2):
        high, low = ({b[0]: (a, b) for a, b in pairwise(lines[v])} for v in (upper, lower))
        for tick in high.keys() & low.keys():
            moves = high[tick], low[tick]
            quartet = VoiceLeadingQuartet(*(note for move in moves for _, _, note in move))
            rule = Rule.FIFTHS if quartet.parallelFifth() else Rule.OCTAVES
            if rule is Rule.FIFTHS or quartet.parallelUnisonOrOctave():
                found = rule, tick, VOICE_NAMES[upper], VOICE_NAMES[lower]
                counts[AGREED if found in ours else _excuse(score, lines, upper, lower, moves)] += 1
                ours.discard(found)
    counts[UNEXPLAINED] += len(ours)
    return counts


def _excuse(score: Score, lines: list[list], upper: int, lower: int, moves: tuple) -> str:
    (before, after), tick = moves[0], moves[0][1][0]
    chords = [
        {note.pitch.pitchClass for line in lines for start, end, note in line if start <= at < end}
        for at in (tick - 1, tick)
    ]
    degrees = [(each[2].pitch.midi - key_at(score, 0).tonic) % 12 for each in (before, after)]
    if any(move[0][1] < tick for move in moves):
        reason = "across a rest"
    elif any(start in score.fermatas for line in lines for start, end, _ in line if end == tick):
        reason = "from a fermata into the next phrase"
    elif any(first[2].name == second[2].name for first, second in moves):
        reason = "a voice only leaps an octave"
    elif all(len(chord) == 1 for chord in chords):
        reason = "the whole choir in unison"
    elif (upper, lower, degrees) == (0, len(lines) - 1, [7, 0]):
        reason = "outer voices from dominant to tonic by contrary motion"
    else:
        return UNEXPLAINED
    return f"that only music21 counts: {reason}"


def compare_chords(analyses: list[Path]) -> Iterator[tuple[bool, bool]]:
    """Say of each beat whether the analyst gives our root there, and our whole chord."""
    paths = {chorale.bwv: chorale.path for chorale in all_chorales()}
    by_number = ChoraleListRKBWV().byRiemenschneider
    for path in analyses:
        bwv = by_number[int(path.stem[-3:])]["bwv"]
        parsed = converter.parse(paths[bwv], forceSource=True)
        published = converter.parse(path, forceSource=True).flatten()
        numerals = list(published.notes)
        # Some analyses are of another edition: in another key, or without a repeat.
        is_same_key = numerals[0].key.tonic.name == parsed.analyze("key").tonic.name
        is_same_length = abs(published.highestTime - parsed.highestTime) < 4
        if not (is_same_key and is_same_length and len(parsed.parts) == len(VOICE_NAMES)):
            continue
        score = _score_of(parsed, [_sung(part) for part in parsed.parts])
        analysis = Analysis(score)
        while analysis.name_more(0, score.end_tick):
            pass
        for chord in analysis.chords(0, score.end_tick):
            tones = [(chord.root_fifths + step) * 7 % 12 for step in chord.quality.fifths]
            beat = chord.tick / _QUARTER
            given = [
                n for n in numerals if n.offset < beat + 1 and n.offset + n.quarterLength > beat
            ]
            yield (
                any(each.root().pitchClass == tones[0] for each in given),
                any(
                    set(each.pitchClasses) == set(tones)
                    and each.bass().pitchClass == tones[chord.inversion]
                    for each in given
                ),
            )


def _sung(part: stream.Part) -> list[tuple]:
    """Return a part's notes as (start tick, end tick, note), with ties joined."""
    line: list[tuple] = []
    for note in part.flatten().getElementsByClass("Note"):
        start, end = (
            round(_QUARTER * at) for at in (note.offset, note.offset + note.quarterLength)
        )
        if line and note.tie and note.tie.type != "start" and line[-1][2].pitch == note.pitch:
            line[-1] = (line[-1][0], end, line[-1][2])
        elif end > start:
            line.append((start, end, note))
    return line


def _score_of(parsed: stream.Score, lines: list[list[tuple]]) -> Score:
    first_bar = parsed.parts[0].getElementsByClass("Measure")[0]
    meter = Meter.parse(parsed.recurse().getElementsByClass("TimeSignature")[0].ratioString)
    signatures = parsed.recurse().getElementsByClass("KeySignature")
    held = (
        start
        for start, _, note in lines[0]
        if any(isinstance(mark, expressions.Fermata) for mark in note.expressions)
    )
    score = replace(
        Score(),
        meters=(MeterChange(0, meter, round(_QUARTER * first_bar.quarterLength)),),
        keys=(KeyChange(0, Key(signatures[0].sharps if signatures else 0)),),
        fermatas=tuple(held),
    )
    for index, line in enumerate(lines):
        starts, lengths, pitches, alters = zip(
            *((start, end - start, n.pitch.midi, int(n.pitch.alter)) for start, end, n in line),
            strict=True,
        )
        score = add_notes(score, index, make_notes(starts, lengths, pitches, alter=alters))
    return score
