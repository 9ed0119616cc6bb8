"""What a style is made of: its sources, their phrases, and any rules that were typed with them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.learnt.counts import Reals
from bachbyte_desktop.generation.learnt.phrases import (
    QUARTER_TICKS,
    TUNE_MOVES,
    Phrase,
    on_keyboard,
    shift_of_tune,
)
from bachbyte_desktop.plurals import counted
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.meter import Meter
from bachbyte_desktop.score.notes import make_notes
from bachbyte_desktop.theory.key_finding import key_of
from bachbyte_desktop.theory.typed.reading import TypedPhrase, read_typed

MOST_NOTES = 200_000
LINE, CHORDS = "line", "chords"  # the textures that a style may have a network for
_ENOUGH_CHORDS = 0.1  # of all its rows: a few doubled notes do not make a style polyphonic

Weights = Mapping[str, Reals]


@dataclass(frozen=True)
class Rules:
    """Pitch classes on the white keys. A raga's grammar is what they are for."""

    never: tuple[tuple[int, ...], ...] = ()  # pairs
    avoid: tuple[tuple[int, ...], ...] = ()
    rest_on: tuple[int, ...] = ()

    def lowered(self, semitones: int) -> "Rules":
        def moved(run: Iterable[int]) -> tuple[int, ...]:
            return tuple((pitch - semitones) % 12 for pitch in run)

        return Rules(
            tuple(map(moved, self.never)), tuple(map(moved, self.avoid)), moved(self.rest_on)
        )


@dataclass(frozen=True, eq=False)
class Source:
    """A file, a selection or a typed text. Its phrases are kept, so the file may go."""

    title: str
    phrases: tuple[Phrase, ...]
    text: str = ""  # as it was typed, to be edited again
    is_sargam: bool = False
    rules: Rules = field(default_factory=Rules)

    @cached_property
    def note_count(self) -> int:
        return sum(phrase.note_count for phrase in self.phrases)


@dataclass(frozen=True, eq=False)
class Material:
    name: str
    sources: tuple[Source, ...]
    program: int | None = None  # the General MIDI instrument of the tracks that it starts
    networks: Mapping[str, Weights] = field(default_factory=dict)  # by texture

    @cached_property
    def phrases(self) -> list[Phrase]:
        phrases = [phrase for source in self.sources for phrase in source.phrases]
        return [phrase.on_sa() for phrase in phrases] if self.is_sargam else phrases

    @property
    def note_count(self) -> int:
        return sum(source.note_count for source in self.sources)

    @property
    def is_sargam(self) -> bool:
        """Such a style keeps its own scale, on whichever note is Sa."""
        return any(source.is_sargam and source.phrases for source in self.sources)

    @cached_property
    def rules(self) -> Rules:
        every = [
            source.rules.lowered(
                source.phrases[0].tonic if self.is_sargam and source.phrases else 0
            )
            for source in self.sources
        ]
        return Rules(
            tuple(pair for rules in every for pair in rules.never),
            tuple(run for rules in every for run in rules.avoid),
            tuple(note for rules in every for note in rules.rest_on),
        )

    @cached_property
    def voice_count(self) -> int:
        """How many voices most of its chords have; 1 if it has next to none."""
        rows: Counter[int] = Counter()
        for phrase in self.phrases:
            rows[phrase.voice_count] += len(phrase.rows)
        if rows.total() - rows[1] < _ENOUGH_CHORDS * rows.total():
            return 1
        return max(rows.keys() - {1}, key=lambda count: (rows[count], count), default=1)

    @property
    def textures(self) -> tuple[str, ...]:
        return (LINE, CHORDS) if self.voice_count > 1 else (LINE,)

    def phrases_in(self, texture: str) -> list[Phrase]:
        count = 1 if texture == LINE else self.voice_count
        return [each.thinned(count) for each in self.phrases if each.voice_count >= count]

    def check_size(self) -> None:
        if not any(each.rows[:, TUNE_MOVES].sum() > 1 for each in self.phrases):
            raise BachByteError("A style needs at least one phrase of two notes or more.")
        if self.note_count > MOST_NOTES:
            raise BachByteError(f"A style can learn from at most {MOST_NOTES:,} notes.")

    def summary(self) -> str:
        voices = f"{self.voice_count} voices" if self.voice_count > 1 else "a single line"
        return (
            f"{counted(len(self.phrases), 'phrase')}, {counted(self.note_count, 'note')}, {voices}"
        )


def typed_source(title: str, text: str) -> tuple[Source, tuple[str, ...]]:
    """Return the phrases of a typed text, with notices of how it was read."""
    typed = read_typed(text)
    key, shift = Key(), 0
    if typed.phrases and not typed.is_sargam:
        pitches = np.array([pitch for phrase in typed.phrases for pitch in phrase.pitches])
        lengths = [
            round(QUARTER_TICKS * float(q)) for phrase in typed.phrases for q in phrase.quarters
        ]
        key = typed.key or key_of(make_notes(np.cumsum(lengths) - lengths, lengths, pitches))
        shift = shift_of_tune(key, pitches)

    tonic = (key.tonic - shift) % 12
    phrases = tuple(_typed_phrase(each, typed.meter, shift, tonic) for each in typed.phrases)
    never, avoid = (tuple(map(tuple, runs)) for runs in (typed.never, typed.avoid))
    rules = Rules(never, avoid, tuple(typed.rest_on)).lowered(shift)
    notices = typed.notices
    if phrases and not (typed.is_sargam or typed.key):
        notices += (f'The notes are taken to be in {key}; a line such as "key: G minor" says so.',)
    return Source(title, phrases, text, typed.is_sargam, rules), notices


def _typed_phrase(typed: TypedPhrase, meter: Meter, shift: int, tonic: int) -> Phrase:
    times = np.cumsum(np.array([-typed.first_bar_quarters, *typed.quarters], np.float64))
    ticks = np.rint(QUARTER_TICKS * times).astype(np.int64)
    offsets = ticks[:-1] % meter.bar_ticks(QUARTER_TICKS)
    pitches = on_keyboard(np.array(typed.pitches) - shift)
    return Phrase(
        np.column_stack([offsets, np.diff(ticks), np.ones_like(offsets), pitches]), meter, tonic
    )
