"""Finds faults with the rules of voice_leading, less the cases that a harmony teacher accepts."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from bachbyte_desktop.theory import voice_leading as rule
from bachbyte_desktop.theory.choir import BASS, SOPRANO, TENOR
from bachbyte_desktop.theory.faults import Fault, FaultyNote, Rule
from bachbyte_desktop.theory.passage import Passage
from bachbyte_desktop.theory.spelling import note_name
from bachbyte_desktop.theory.voice_leading import Found

_DOMINANT = {7, 11, 2, 5, 8}  # semitones above the tonic, for V, V7, vii° and vii°7
_TRIADS = [{(root + step) % 12 for step in (0, third, 7)} for root in range(12) for third in (3, 4)]
_AUGMENTED = {3: "second", 6: "fourth", 8: "fifth"}
_FEWEST_AUGMENTED_FIFTHS = 6  # how far apart the spellings of an augmented interval lie


def faults_in(passage: Passage) -> list[Fault]:
    searches = (_parallels, _directs, _crossings, _gaps, _ranges, _leading_notes, _augmented_leaps)
    return sorted((fault for search in searches for fault in search(passage)), key=lambda f: f.tick)


def _parallels(passage: Passage) -> Iterator[Fault]:
    now, before = passage.pitches, passage.before
    found = rule.parallel(before[:, None], before, now[:, None], now)
    # A voice that leaps an octave stays on its note.
    changes_note = (now - before) % 12 != 0
    found &= changes_note & changes_note[:, None]
    for upper, lower, column in np.argwhere(found).tolist():
        if upper >= lower or all(_is_unison(passage, at) for at in (column - 1, column)):
            continue
        is_fifth = rule.perfect_interval(now[upper, column], now[lower, column]) == rule.FIFTH
        is_unison = all(each[upper, column] == each[lower, column] for each in (before, now))
        interval = "fifths" if is_fifth else "unisons" if is_unison else "octaves"
        moves = now[[upper, lower], column] - before[[upper, lower], column]
        is_contrary = moves.prod() < 0
        if is_contrary and not is_fifth and _is_full_close(passage, upper, lower, column):
            continue
        how = f"{interval} by contrary motion" if is_contrary else f"parallel {interval}"
        sentence = (
            f"move in {how}, {_move(passage, upper, lower, column)}, and merge into one line."
        )
        kind = Rule.FIFTHS if is_fifth else Rule.OCTAVES
        yield _fault(passage, kind, [upper, lower], [column - 1, column], sentence, column)


def _is_unison(passage: Passage, column: int) -> bool:
    """Whether the whole choir sings one line, which is an effect and no slip."""
    singing = int(np.count_nonzero(passage.pitches[:, column]))
    return singing > 2 and len(passage.classes_at(column)) == 1


def _is_full_close(passage: Passage, upper: int, lower: int, column: int) -> bool:
    """Whether the outer voices both go from dominant to tonic, as many a hymn ends."""
    degrees = (passage.pitches[upper, column - 1 : column + 1] - passage.key.tonic) % 12
    return (upper, lower) == (0, len(passage.voices) - 1) and degrees.tolist() == [7, 0]


def _directs(passage: Passage) -> Iterator[Fault]:
    if (passage.voices[0].part, passage.voices[-1].part) != (SOPRANO, BASS):
        return
    now, before, bass = passage.pitches, passage.before, len(passage.voices) - 1
    for column in np.flatnonzero(rule.direct(before[0], before[-1], now[0], now[-1])).tolist():
        if passage.classes_at(column - 1) | passage.classes_at(column) in _TRIADS:
            continue  # the chord stays, and is only spaced anew
        is_fifth = rule.perfect_interval(now[0, column], now[-1, column]) == rule.FIFTH
        sentence = (
            f"move the same way into {'a fifth' if is_fifth else 'an octave'}, "
            f"{_move(passage, 0, bass, column)}, and the leap at the top makes it stand out."
        )
        yield _fault(passage, Rule.DIRECT, [0, bass], [column - 1, column], sentence, column)


def _crossings(passage: Passage) -> Iterator[Fault]:
    now = passage.pitches
    for upper, lower in combinations(range(len(now)), 2):
        are_neighbours = ~now[upper + 1 : lower].any(0)
        for run in _runs(passage, rule.crossed(now[upper], now[lower]) & are_neighbours):
            sentence = (
                f"cross: the upper voice has {passage.name_of(upper, run[0])} under the lower "
                f"one’s {passage.name_of(lower, run[0])}, which makes both hard to follow."
            )
            yield _fault(passage, Rule.CROSSING, [upper, lower], run, sentence)


def _gaps(passage: Passage) -> Iterator[Fault]:
    now = passage.pitches
    for upper in range(len(now) - 1):
        high, low = (voice.part for voice in passage.voices[upper : upper + 2])
        if high is None or low != high + 1 or low > TENOR:
            continue
        # A passing note may open the gap for a moment.
        is_chord = passage.on_beat | passage.struck[upper : upper + 2].all(0)
        for run in _runs(passage, rule.too_wide(now[upper], now[upper + 1]), starting=is_chord):
            sentence = (
                f"lie more than an octave apart, {_pair(passage, upper, upper + 1, run[0])}, "
                "which leaves a hole in the chord."
            )
            yield _fault(passage, Rule.SPACING, [upper, upper + 1], run, sentence)


def _ranges(passage: Passage) -> Iterator[Fault]:
    for index, (voice, line) in enumerate(zip(passage.voices, passage.pitches, strict=True)):
        if voice.part is None:
            continue
        lowest, highest = rule.RANGES[voice.part].tolist()
        for found, limit, words in (
            ((line > 0) & (line < lowest), lowest, "down to {}, below its lowest usual note, {}."),
            (line > highest, highest, "up to {}, above its highest usual note, {}."),
        ):
            for run in _runs(passage, found, starting=passage.struck[index]):
                furthest = run[int(abs(line[run] - limit).argmax())]
                names = passage.name_of(index, furthest), note_name(limit, passage.key)
                yield _fault(passage, Rule.RANGE, [index], run, "goes " + words.format(*names))


def _leading_notes(passage: Passage) -> Iterator[Fault]:
    if len(passage.voices) > len(rule.RANGES):
        return  # in more than four parts everything is doubled
    now = passage.pitches
    for upper, lower in combinations(range(len(now)), 2):
        doubled = rule.perfect_interval(now[upper], now[lower]) == rule.OCTAVE
        doubled &= passage.on_beat & passage.struck[[upper, lower]].any(0)
        for column in np.flatnonzero(doubled).tolist():
            if _leads(passage, upper, lower, column):
                name = passage.name_of(upper, column).rstrip("-0123456789")
                sentence = (
                    f"both have the leading note, {name}, and cannot both rise from it "
                    "without parallel octaves."
                )
                yield _fault(passage, Rule.LEADING_NOTE, [upper, lower], [column], sentence)


def _leads(passage: Passage, upper: int, lower: int, column: int) -> bool:
    """Whether a doubled note is the leading note of the key that the music is in just here."""
    key, chord = passage.key, passage.classes_at(column)
    pitch_class = passage.pitches[upper, column] % 12
    tonic = next((t for t in key.scale if rule.leading_note(np.array(t)) == pitch_class), None)
    if tonic is None or len(chord) < 2 or not {(each - tonic) % 12 for each in chord} <= _DOMINANT:
        return False
    if tonic == key.tonic and key.is_minor:
        return True
    if tonic != key.tonic:
        # A note raised for a passing key leads only if it goes there, unlike a Picardy third.
        rises = (
            _next_pitch(passage, v, column) - passage.pitches[v, column] for v in (upper, lower)
        )
        if pitch_class in key.scale or 1 not in rises:
            return False
    # After a raised fourth the music is in the dominant, and this note is only its third.
    for earlier in range(column, -1, -1):
        fourths = passage.classes_at(earlier) & {(tonic + 5) % 12, (tonic + 6) % 12}
        if fourths or passage.bar_numbers[earlier] < passage.bar_numbers[column] - 1:
            return fourths != {(tonic + 6) % 12} or (tonic + 6) % 12 in key.scale
    return True


def _next_pitch(passage: Passage, voice: int, column: int) -> int:
    line = passage.pitches[voice, column:]
    return int(line[(line != line[0]).argmax()])


def _augmented_leaps(passage: Passage) -> Iterator[Fault]:
    now, before, key = passage.pitches, passage.before, passage.key
    if len(now) == 1 and key.mode not in ("major", "minor"):
        return  # a modal tune or a raga on its own answers to other rules
    found = rule.augmented_leap(before, now, np.array(key.tonic), np.array(key.is_minor))
    for voice, column in np.argwhere(found).tolist():
        leap = int(now[voice, column] - before[voice, column])
        spelled = passage.fifths_of(voice, column) - passage.fifths_of(voice, column - 1)
        spelled *= 1 if leap > 0 else -1
        ends = {int(now[voice, column]) % 12, int(before[voice, column]) % 12}
        chords = (passage.classes_at(at) for at in (column - 1, column))
        # Two notes of one triad are a third or a sixth apart, however they came to be spelled.
        if spelled < _FEWEST_AUGMENTED_FIFTHS or any(c in _TRIADS and ends <= c for c in chords):
            continue
        sentence = (
            f"leaps an augmented {_AUGMENTED[abs(leap)]}, {passage.name_of(voice, column - 1)} "
            f"to {passage.name_of(voice, column)}, which is hard to sing in tune."
        )
        yield _fault(passage, Rule.AUGMENTED, [voice], [column - 1, column], sentence, column)


def _runs(passage: Passage, found: Found, starting: Found | None = None) -> list[list[int]]:
    """Group the columns of a fault that goes on, so that it is reported once in a bar."""
    runs: list[list[int]] = []
    for column in np.flatnonzero(found).tolist():
        goes_on = runs and runs[-1][-1] == column - 1
        if goes_on and passage.bar_numbers[column] == passage.bar_numbers[column - 1]:
            runs[-1].append(column)
        elif starting is None or starting[column]:
            runs.append([column])
    return runs


def _pair(passage: Passage, upper: int, lower: int, column: int) -> str:
    return f"{passage.name_of(lower, column)}–{passage.name_of(upper, column)}"


def _move(passage: Passage, upper: int, lower: int, column: int) -> str:
    return " to ".join(_pair(passage, upper, lower, at) for at in (column - 1, column))


def _fault(
    passage: Passage,
    kind: Rule,
    voices: Sequence[int],
    columns: Sequence[int],
    predicate: str,
    heard_at: int | None = None,
) -> Fault:
    names = tuple(passage.voices[voice].name for voice in voices)
    rows = (
        passage.notes[voice][list(columns)][list(FaultyNote._fields)].tolist() for voice in voices
    )
    lines = tuple(tuple(dict.fromkeys(FaultyNote(*row) for row in line)) for line in rows)
    tick = int(passage.ticks[columns[0] if heard_at is None else heard_at])
    return Fault(kind, tick, names, lines, f"{' and '.join(names)} {predicate}", voices[0] == 0)
