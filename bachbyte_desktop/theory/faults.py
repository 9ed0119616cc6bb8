"""The kinds of fault in part writing, and one finding of the checker."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.choir import Voice


class Rule(StrEnum):
    """The values are stored in settings and typed on the command line."""

    FIFTHS = "fifths"
    OCTAVES = "octaves"
    DIRECT = "direct"
    CROSSING = "crossing"
    SPACING = "spacing"
    RANGE = "range"
    LEADING_NOTE = "leading-note"
    AUGMENTED = "augmented"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Rule.FIFTHS: "Parallel fifths",
    Rule.OCTAVES: "Parallel octaves",
    Rule.DIRECT: "Direct fifth or octave",
    Rule.CROSSING: "Crossing",
    Rule.SPACING: "Wide spacing",
    Rule.RANGE: "Out of range",
    Rule.LEADING_NOTE: "Doubled leading note",
    Rule.AUGMENTED: "Augmented leap",
}


class FaultyNote(NamedTuple):
    id: int
    start_tick: int
    length_ticks: int
    pitch: int


@dataclass(frozen=True)
class Fault:
    rule: Rule
    tick: int  # where it is heard: for a faulty move, where the voices arrive
    voices: tuple[str, ...]  # highest first
    lines: tuple[tuple[FaultyNote, ...], ...]  # the notes of each of those voices
    explanation: str
    is_in_melody: bool  # whether its first voice is the top one

    @property
    def ids(self) -> list[int]:
        return [note.id for line in self.lines for note in line]

    @property
    def ids_to_fix(self) -> list[int]:
        """The notes to rewrite. The tune stays as long as another voice can give way."""
        spared = self.is_in_melody and len(self.lines) > 1
        return [note.id for line in self.lines[spared:] for note in line]

    def place_in(self, score: Score) -> str:
        bar = score.bars.at(self.tick)
        beat = 1 + (self.tick - bar.downbeat_tick) / bar.beat_ticks
        return f"Bar {bar.number}, beat {round(beat, 2):g}"


def summary(score: Score, voices: Sequence[Voice], fault_count: int) -> str:
    """Say what was checked and with what result, or why nothing was."""
    if not score.note_count:
        return "There are no notes to check."
    if not voices:
        return (
            "Not checked, as this is not part writing for voices. To have tracks checked anyway, "
            "give them one line each and name them Soprano, Alto, Tenor or Bass."
        )
    count = {0: "No faults", 1: "1 fault"}.get(fault_count, f"{fault_count:,} faults")
    return f"{count} in {', '.join(voice.name for voice in voices)}."
