"""What reading or writing a format gives: a result with notices, or a cause of failure."""

from collections.abc import Iterable
from typing import NamedTuple

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score.piece import Score


class Opened(NamedTuple):
    score: Score
    notices: tuple[str, ...] = ()  # short sentences on what was dropped or guessed


class Written(NamedTuple):
    data: bytes
    notices: tuple[str, ...] = ()


class FormatError(BachByteError):
    """Its cause is a clause such as "it is cut short", to follow the name of a file."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.cause[0].upper()}{self.cause[1:]}."


def left_out(things: Iterable[str]) -> tuple[str, ...]:
    """Return one notice that lists what was dropped, or none if nothing was."""
    listed = ", ".join(sorted(set(things)))
    return (f"Left out: {listed}.",) if listed else ()
