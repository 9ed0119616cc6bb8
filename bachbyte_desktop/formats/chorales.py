"""Bach's chorales, read from where music21 keeps them, and found by title or BWV number."""

import json
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats.files import read_file
from bachbyte_desktop.locations import RESOURCES
from bachbyte_desktop.progress import Progress, unwatched
from bachbyte_desktop.score.piece import Score

TITLES_FILE = RESOURCES / "chorale_titles.json"
_NOT_CHORALES = {"846"}  # a prelude


@dataclass(frozen=True)
class Chorale:
    bwv: str  # such as "244.54"; a suffix such as "-sc" marks another scoring
    title: str  # empty where music21 gives none
    path: Path

    def read(self, progress: Progress = unwatched) -> Score:
        score = read_file(self.path, progress).score
        number = f"BWV {self.bwv}"
        title, composer = (
            (self.title, f"J. S. Bach, {number}") if self.title else (number, "J. S. Bach")
        )
        return replace(score, title=title, composer=composer)


def corpus_folder() -> Path:
    """Find the chorales without importing music21, which is slow."""
    music21 = find_spec("music21")
    if not (music21 and music21.origin):
        raise BachByteError("The chorales come with music21, which is not installed.")
    return Path(music21.origin).parent / "corpus" / "bach"


def all_chorales() -> list[Chorale]:
    """Return them in order of BWV number."""
    titles = json.loads(TITLES_FILE.read_bytes())
    paths = (path for path in corpus_folder().glob("bwv*") if path.suffix in (".mxl", ".xml"))
    chorales = [
        Chorale(bwv, titles.get(bwv) or titles.get(bwv.partition("-")[0], ""), path)
        for path in paths
        if (bwv := path.stem.removeprefix("bwv")) not in _NOT_CHORALES
    ]
    return sorted(chorales, key=lambda each: ([*map(int, re.findall(r"\d+", each.bwv))], each.bwv))


def matching(chorales: Iterable[Chorale], query: str) -> list[Chorale]:
    """Return those with every word of the query, the ones with just that number first."""
    query = re.sub(r"^\s*bwv", "", query, flags=re.I)
    numbers = [each.replace("/", ".") for each in re.findall(r"\d+(?:[./]\d+)?", query)]
    words = re.findall("[a-z]+", _plain(query))
    found = [
        each
        for each in chorales
        if all(each.bwv.startswith(number) for number in numbers)
        and all(word in _plain(f"{each.title} {each.bwv}") for word in words)
    ]
    return sorted(found, key=lambda each: not {each.bwv, each.bwv.partition(".")[0]} & {*numbers})


def _plain(text: str) -> str:
    """Make "schön", "schoen" and "schon" the same, for keyboards without umlauts."""
    letters = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return re.sub("(?<=[aou])e|'", "", letters)
