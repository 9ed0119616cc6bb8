"""The phrases that a style learns from, all moved to the white keys.

Major tunes land in C and minor ones in A, so that tunes in any key teach the same scale.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from bachbyte_desktop.generation.casting import cast
from bachbyte_desktop.generation.phrase_ends import infer_phrase_ends
from bachbyte_desktop.generation.sketch import Ints
from bachbyte_desktop.generation.spans import at_least, span, spans_of, without
from bachbyte_desktop.score.fermatas import fermata_spans
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.meter import Meter
from bachbyte_desktop.score.notes import HIGHEST_PITCH, Notes, end_ticks, where
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.bar_places import places_in_bars
from bachbyte_desktop.theory.key_finding import key_at

QUARTER_TICKS = 480
# The columns of a phrase's rows. There is a row wherever any voice starts a note.
OFFSET, LENGTH, TUNE_MOVES, PITCHES = range(4)  # then a pitch for each voice, highest first
_TUNE_CENTRE = 68
_PRESENT_ENOUGH = 0.7  # of a phrase's rows: a line that sounds less is not one of its voices
_BREATH_QUARTERS = 1


@dataclass(frozen=True, eq=False)
class Phrase:
    rows: Ints  # OFFSET is from the downbeat, and LENGTH runs to the next row
    meter: Meter
    tonic: int  # as a pitch class on the white keys: 0 in major, 9 in minor

    @property
    def chords(self) -> Ints:
        return self.rows[:, PITCHES:]

    @property
    def voice_count(self) -> int:
        return int(self.chords.shape[1])

    @property
    def note_count(self) -> int:
        lower_moves = np.diff(self.chords[:, 1:], axis=0, prepend=0) != 0
        return int(self.rows[:, TUNE_MOVES].sum() + lower_moves.sum())

    def on_sa(self) -> "Phrase":
        """Move the tonic to C, where phrases in sargam have it."""
        rows = self.rows.copy()
        rows[:, PITCHES:] = on_keyboard(self.chords - (self.tonic + 5) % 12 + 5)
        return Phrase(rows, self.meter, 0)

    def thinned(self, voice_count: int) -> "Phrase":
        """Keep the tune alone, or the tune, the bass and the highest voices between them."""
        if voice_count > 1:
            rows = self.rows[:, [*range(PITCHES + voice_count - 1), -1]]
        else:
            starts = np.flatnonzero(self.rows[:, TUNE_MOVES])
            rows = self.rows[starts, : PITCHES + 1]
            rows[:, LENGTH] = np.add.reduceat(self.rows[:, LENGTH], starts)
        return Phrase(rows, self.meter, self.tonic)


def white_key_shift(key: Key) -> int:
    """Return the semitones, from -5 to 6, by which a key lies above its white-key form."""
    return (key.sharps * 7 + 5) % 12 - 5


def shift_of_tune(key: Key, pitches: Ints) -> int:
    """Like white_key_shift, with the octaves that bring every tune into one register."""
    shift = white_key_shift(key)
    return shift + 12 * round((float(np.median(pitches)) - shift - _TUNE_CENTRE) / 12)


def on_keyboard(pitches: Ints) -> Ints:
    """Fold pitches that were moved off the keyboard back by octaves."""
    pitches = np.where(pitches < 1, (pitches - 1) % 12 + 1, pitches)
    return np.where(
        pitches > HIGHEST_PITCH, HIGHEST_PITCH - (HIGHEST_PITCH - pitches) % 12, pitches
    )


def pitches_at(line: Notes, ticks: Ints) -> Ints:
    """Return what a line sounds at each tick, or 0 where it is silent."""
    if not len(line):
        return np.zeros(len(ticks), np.int64)
    rows = line["start_tick"].searchsorted(ticks, "right") - 1
    sounds = (rows >= 0) & (ticks < end_ticks(line)[rows])
    return np.where(sounds, line["pitch"][rows], 0).astype(np.int64)


def phrases_of(score: Score, key: Key | None = None) -> list[Phrase]:
    """Cut a piece at its fermatas, rests, resting notes and key changes."""
    lines = [part.line for part in cast(score, 0, score.end_tick)]
    if not lines:
        return []
    # A descant that seldom sounds is not the tune.
    most_notes = max(map(len, lines))
    lines = lines[next(at for at, line in enumerate(lines) if 5 * len(line) >= most_notes) :]
    phrases: list[Phrase] = []
    key_ticks = sorted({0, *(change.tick for change in score.keys)})
    for start_tick, end_tick in pairwise([*key_ticks, np.iinfo(np.int64).max]):
        tune = _starting_in(lines[0], start_tick, end_tick)
        if len(tune):
            found = key or key_at(score, int(tune["start_tick"][len(tune) // 2]))
            shift = shift_of_tune(found, tune["pitch"])
            phrases += (
                _phrase(score, [each, *lines[1:]], shift, (found.tonic - shift) % 12)
                for each in _cut(score, tune)
            )
    return phrases


def _starting_in(line: Notes, start_tick: int, end_tick: int) -> Notes:
    first, last = line["start_tick"].searchsorted([start_tick, end_tick])
    return line[first:last]


def _cut(score: Score, tune: Notes) -> Iterator[Notes]:
    starts = tune["start_tick"]
    resting = infer_phrase_ends(score, tune, tuple(fermata_spans(score)), ends_piece=True)
    silences = without(span(starts[0], starts[-1]), spans_of(tune))
    beat_ticks = max(
        _BREATH_QUARTERS * score.ticks_per_quarter, score.bars.at(starts[0]).beat_ticks
    )
    # Short notes are often followed by short rests, so a breath is longer than the usual note.
    breaths = at_least(silences, max(beat_ticks, int(np.median(np.diff(starts, prepend=0)))))
    last_ticks = np.array([tick for tick, _ in resting] + (breaths[:, 0] - 1).tolist())
    cuts = np.unique(starts.searchsorted(last_ticks, "right"))
    return (piece for piece in np.split(tune, cuts) if len(piece))


def _phrase(score: Score, lines: Sequence[Notes], shift: int, tonic: int) -> Phrase:
    tune = lines[0]
    start_tick, end_tick = int(tune["start_tick"][0]), int(end_ticks(tune)[-1])
    voices = [tune]
    for line in lines[1:]:
        first, last = line["start_tick"].searchsorted([start_tick, end_tick])
        line = line[max(first - 1, 0) : last]
        if (pitches_at(line, tune["start_tick"]) > 0).mean() >= _PRESENT_ENOUGH:
            voices.append(where(line, end_ticks(line) > start_tick))
    ticks = np.unique(np.concatenate([line["start_tick"] for line in voices]).clip(start_tick))
    # Through a rest, a voice is taken to hold its last note.
    chords = [
        line["pitch"][(line["start_tick"].searchsorted(ticks, "right") - 1).clip(0)]
        for line in voices
    ]
    offsets = places_in_bars(score, ticks).offset_ticks
    times = np.column_stack([offsets, np.diff(ticks, append=end_tick)])
    times = np.rint(times * QUARTER_TICKS / score.ticks_per_quarter).astype(np.int64).clip([0, 1])
    pitches = on_keyboard(np.column_stack(chords).astype(np.int64) - shift)
    rows = np.column_stack([times, np.isin(ticks, tune["start_tick"]), pitches])
    return Phrase(rows, score.bars.at(start_tick).meter, tonic)
