"""Cutting typed lines into symbols, whatever their spacing."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from bachbyte_desktop.errors import BachByteError

_LONGEST_QUOTE = 20
_LENGTH = r"(?:\s*:\s*(?P<length>\d{1,3}(?:\s*/\s*\d{1,3}|\.\d{1,6})?))?"
_OTHERS = r"(?P<hold>-|rest)|(?P<open>[\[(])|(?P<close>[\])])|(?P<comma>[,;])|(?P<bar>\|+)"
_SWARA = (
    r"(?P<before>(?:komal|tivra|teevra|shuddha?)\s*|)(?P<under>[.'_]{0,6})"
    r"(?P<letter>sa|re|ri|ga|ma|pa|dha|da|ni|[srgmpdn]|सा|रे|नि|नी|[सरगमपधन])"
    r"(?P<marks>(?:[b♭_#♯+^'\"\u0301\u0307\u030d\u0323\u0331\u0332\u0951\u0952]|\([kt]\))*)"
)
_NOTE_NAME = r"(?P<letter>[a-g])(?P<marks>[\s-]?(?:sharp|flat)|[#♯b♭♮]{0,2})(?P<octave>\d(?!\d))?"
SARGAM, NOTE_NAMES = (
    re.compile(rf"(?:{_OTHERS}|{note}){_LENGTH}", re.IGNORECASE) for note in (_SWARA, _NOTE_NAME)
)
# What word processors make of apostrophes and hyphens, and what they leave unseen.
_PLAIN = str.maketrans("‘’′`ʼ“”–—−ऽ⁄।", "'''''\"\"----/|", "\ufeff\u200b\u00ad")


class TypingError(BachByteError):
    def __init__(self, line: int, text: str, problem: str) -> None:
        shown = "".join(each if each.isprintable() else "?" for each in text[:_LONGEST_QUOTE])
        super().__init__(f'Line {line}: "{unicodedata.normalize("NFC", shown)}" {problem}.')
        self.line = line


class Symbol(NamedTuple):
    line: int
    match: re.Match[str]

    def fault(self, problem: str) -> TypingError:
        return TypingError(self.line, self.match[0], problem)


def plain(text: str) -> str:
    """Part letters from their dots and lines, and undo typographic quotes and dashes."""
    return unicodedata.normalize("NFKD", text.translate(_PLAIN)).translate(_PLAIN)


def symbols_of(line: int, text: str, notation: re.Pattern[str]) -> list[Symbol]:
    symbols = []
    at = 0
    for match in notation.finditer(text):
        _refuse_any(line, text, at, match.start(), notation)
        symbols.append(Symbol(line, match))
        at = match.end()
    _refuse_any(line, text, at, len(text), notation)
    return symbols


def notes_among(symbols: Iterable[Symbol]) -> list[Symbol]:
    return [symbol for symbol in symbols if symbol.match["letter"]]


def _refuse_any(line: int, text: str, start: int, end: int, notation: re.Pattern[str]) -> None:
    """Name the word that holds whatever lies between two symbols, unless that is only space."""
    stray = text[start:end].strip()
    if not stray:
        return
    at = text.index(stray, start)
    word = next(each[0] for each in re.finditer(r"\S+", text) if each.end() > at)
    if notation is NOTE_NAMES:
        raise TypingError(line, word, "is not a note name such as C, F#4 or Bb3")
    if stray.startswith("."):
        problem = "could mean either octave; write .N for the lower and S' for the upper"
        raise TypingError(line, word, problem)
    raise TypingError(line, word, "is not a swara such as S, .N, Ga or M#")
