"""Every kind of generation is one request: a stretch of time, what is fixed, and what is free."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.spans import NO_SPANS, Spans
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.notes import NO_NOTES, Notes
from bachbyte_desktop.score.piece import Score

MOST_BARS = 1024
MOST_QUARTERS = 8 * MOST_BARS
DEFAULT_FOLLOW = 0.6


class Task(StrEnum):
    COMPOSE = "compose"
    CONTINUE = "continue"
    HARMONIZE = "harmonize"
    FILL = "fill"


class Development(StrEnum):
    """How a continuation treats the phrase."""

    FREE = "free"
    ANSWER = "answer"  # starts like the phrase and closes on the tonic
    SEQUENCE = "sequence"  # states its motif again, higher or lower each time


class Texture(StrEnum):
    PLAIN = "plain"  # a chord to a melody note or beat
    BACH = "bach"  # with passing notes and suspensions


class Form(StrEnum):
    FREE = "free"
    AAB = "AAB"
    ABA = "ABA"
    AABA = "AABA"


@dataclass(frozen=True, eq=False)
class Part:
    """One line of the music. A track of chords holds several."""

    voice: int  # 0 to 3, soprano to bass
    track_index: int
    # The model's copy of the fixed notes in and around the stretch: tidied, and one at a time.
    line: Notes = field(default_factory=lambda: NO_NOTES)
    free: Spans = field(default_factory=lambda: NO_SPANS)  # where new notes go
    # The words of the notes that are being replaced, by tick, for the new notes to take over.
    syllables: Mapping[int, tuple[Syllable, ...]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Request:
    task: Task
    score: Score  # with room made for the new notes; all that is in it is fixed
    start_tick: int
    end_tick: int
    key: Key
    parts: tuple[Part, ...]  # highest first
    key_is_given: bool = False  # by the caller, and not worked out from the piece
    phrase_ticks: tuple[int, int] = (0, 0)  # the stretch that a continuation develops
    phrase_ends: tuple[tuple[int, int], ...] = ()  # the last chords of phrases, where known
    cadence: bool = False  # the stretch ends the piece
    follow: float = 0.0  # from 0, the style's own way, to 1, the phrase's
    development: Development = Development.FREE
    texture: Texture = Texture.BACH
    form: Form = Form.FREE
    notices: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not 0 <= self.follow <= 1:
            raise BachByteError("Follow runs from 0 to 1.")
        if not self.free_parts:
            raise BachByteError("There is nothing to write: every note there is locked or given.")

    @property
    def free_parts(self) -> list[Part]:
        return [part for part in self.parts if len(part.free)]


def check_bars(bars: int) -> None:
    if not 1 <= bars <= MOST_BARS:
        raise BachByteError(f"Generate from 1 to {MOST_BARS} bars at a time.")


def check_length(score: Score, start_tick: int, end_tick: int) -> None:
    # Counted in bar lines, since a stretch that starts in mid-bar touches one bar more.
    bar_lines = score.bars.at(end_tick - 1).number - score.bars.at(start_tick).number
    if bar_lines > MOST_BARS:
        raise BachByteError(
            f"That is {bar_lines + 1} bars; generate at most {MOST_BARS} at a time."
        )
    if end_tick - start_tick > MOST_QUARTERS * score.ticks_per_quarter:
        raise BachByteError(f"Generate at most {MOST_QUARTERS} quarter notes at a time.")
