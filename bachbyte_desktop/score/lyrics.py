"""Sung text. A syllable belongs to a note's id, so it follows the note through edits."""

from collections.abc import Mapping
from dataclasses import dataclass

ELISION = "‿"  # joins two words on one note


@dataclass(frozen=True)
class Syllable:
    text: str
    verse: int = 1
    hyphen: bool = False  # the word goes on in the next syllable
    extended: bool = False  # a line shows that it is sung on through the following notes


Lyrics = Mapping[int, tuple[Syllable, ...]]  # by note id, in order of verse
