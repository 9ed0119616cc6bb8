"""A whole typed text: its phrases, and the lines such as "metre: 3/4" that say how to read them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeVar

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.meter import Meter
from bachbyte_desktop.theory.sargam import SHUDDHA, THAATS
from bachbyte_desktop.theory.typed.pitches import (
    named_pitches,
    small_letters_are_komal,
    swara_pitch,
)
from bachbyte_desktop.theory.typed.symbols import (
    NOTE_NAMES,
    SARGAM,
    Symbol,
    TypingError,
    notes_among,
    plain,
    symbols_of,
)
from bachbyte_desktop.theory.typed.timing import check_dashes, phrases_in

MOST_CHARACTERS = 300_000
KOMAL_NOTICE = "Small letters are read as komal, m as shuddha Ma and M as tivra Ma."

_Value = TypeVar("_Value")
_Line = tuple[int, str]
_HEADING = re.compile(
    r"(thaat|raga|key|metre|meter|notation|small\s+letters|never|avoid|rest\s+on)\s*[:=]\s*(.*)",
    re.IGNORECASE,
)
_ALIASES = {"raga": "thaat", "meter": "metre"}
_LIST_MARK = re.compile(r"^(\d+[.)]|[•*])\s+")
_NOTATIONS = {"sargam": SARGAM, "note names": NOTE_NAMES}


class TypedPhrase(NamedTuple):
    pitches: list[int]  # sargam has Sa on middle C
    quarters: list[Fraction]
    first_bar_quarters: Fraction


@dataclass(frozen=True)
class Typed:
    phrases: list[TypedPhrase]
    is_sargam: bool
    key: Key | None
    meter: Meter
    never: list[list[int]]  # pairs of notes that may not follow each other
    avoid: list[list[int]]  # runs of notes to keep away from
    rest_on: list[int]  # the notes on which a phrase may end
    notices: tuple[str, ...]


def read_typed(text: str) -> Typed:
    """Read one phrase a line, or raise an error that names the line and the symbol at fault."""
    if len(text) > MOST_CHARACTERS:
        raise BachByteError(f"Typed phrases may have at most {MOST_CHARACTERS:,} characters.")
    music, headings = _sorted_lines(text)

    scale = _setting(headings, "thaat", _one_of(THAATS), f"one of {', '.join(THAATS)}")
    key = _setting(headings, "key", Key.parse, "a key such as G minor")
    meter = _setting(headings, "metre", Meter.parse, "a metre such as 3/4")
    notation = _setting(headings, "notation", _one_of(_NOTATIONS), '"sargam" or "note names"')
    notation = notation or (SARGAM if scale else _notation_of(music))
    lines = [symbols_of(*line, notation) for line in music]
    for line in lines:
        check_dashes(line)
    told = _setting(
        headings, "small letters", _one_of({"komal": True, "plain": False}), '"komal" or "plain"'
    )
    guesses = told is None and notation is SARGAM
    minds_case = small_letters_are_komal(list(map(notes_among, lines))) if guesses else bool(told)

    def pitches(notes: list[Symbol]) -> list[int]:
        if notation is NOTE_NAMES:
            return named_pitches(notes)
        return [swara_pitch(note, scale or SHUDDHA, minds_case) for note in notes]

    def runs(name: str, sizes: range, wanted: str) -> list[list[int]]:
        found = []
        for number, words in headings.get(name, []):
            for phrase in phrases_in(symbols_of(number, words, notation)):
                if len(phrase.notes) not in sizes:
                    raise TypingError(number, words, f"should be {wanted}")
                found.append(pitches(phrase.notes))
        return found

    return Typed(
        [
            TypedPhrase(pitches(each.notes), each.quarters, each.first_bar_quarters)
            for line in lines
            for each in phrases_in(line)
        ],
        notation is SARGAM,
        key,
        meter or Meter(),
        runs("never", range(2, 3), "two notes"),
        runs("avoid", range(2, 9), "two to eight notes"),
        [pitch for run in runs("rest on", range(1, 13), "up to twelve notes") for pitch in run],
        (KOMAL_NOTICE,) if guesses and minds_case else (),
    )


def _sorted_lines(text: str) -> tuple[list[_Line], dict[str, list[_Line]]]:
    music: list[_Line] = []
    headings: dict[str, list[_Line]] = {}
    for number, typed in enumerate(text.splitlines(), 1):
        line = plain(typed).partition("//")[0].strip()
        if heading := _HEADING.fullmatch(line):
            name = " ".join(heading[1].lower().split())
            headings.setdefault(_ALIASES.get(name, name), []).append((number, heading[2]))
        elif line and not line.startswith("#"):
            music.append((number, _LIST_MARK.sub("", line)))
    return music, headings


def _setting(
    headings: Mapping[str, list[_Line]], name: str, parse: Callable[[str], _Value], examples: str
) -> _Value | None:
    values = []
    for number, words in headings.get(name, []):
        try:
            values.append(parse(words))
        except (BachByteError, KeyError):
            raise TypingError(number, words, f"is not {examples}") from None
        if values[-1] != values[0]:
            raise TypingError(number, words, f'contradicts an earlier "{name}" line')
    return values[0] if values else None


def _one_of(values: Mapping[str, _Value]) -> Callable[[str], _Value]:
    return lambda words: values[" ".join(words.lower().split())]


def _notation_of(music: list[_Line]) -> re.Pattern[str]:
    """Return the notation that reads more of the text. Its faults are the ones worth naming."""

    def understood(notation: re.Pattern[str]) -> int:
        return sum(len(match[0]) for _, line in music for match in notation.finditer(line))

    sargam, names = understood(SARGAM), understood(NOTE_NAMES)
    if music and sargam == names:
        number, line = music[0]
        symbols_of(number, line, NOTE_NAMES)
        problem = 'could be sargam or note names; add "notation: sargam" or "notation: note names"'
        raise TypingError(number, line, problem)
    return SARGAM if sargam > names else NOTE_NAMES
