"""Verses as people type them, and the syllables that they stand for.

A hyphen divides a word, "_" holds a syllable over one more note, "*" leaves a note without one,
and "~" sings two words on one note. A backslash makes the next character plain text.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score.lyrics import ELISION, Syllable

Verse = list[Syllable | None]  # what each note in turn is given

MOST_VERSES = 20
LONGEST_TEXT = 200_000
_SHORTEST_LINE = 6  # syllables, after which a capital letter starts a new one
_HYPHENS = "\\-\u00ad\u2010\u2011"  # web pages and word processors have their own
_TOKEN = re.compile(rf"[{_HYPHENS}]+|[_*]|(?:\\.|[^\s_*{_HYPHENS}])+")
_SPECIAL = re.compile(rf"[\s_*~\\{_HYPHENS}]")
_NUMBER = re.compile(
    r"\s*(?:verse\s*\d+\b[.:)]?|\d{1,2}[.:)](?!\d)|\d{1,2}(?=\s+[^\W\d]|\s*$))", re.I
)
_REFRAIN = re.compile(r"\s*[\[(]?(?:refrain|chorus)(?:\s*[:\])]+|\s*$)", re.I)
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff\ufffe\uffff\ud800-\udfff]")


def parse_verses(text: str) -> list[Verse]:
    """Read verses that blank lines or numbers set apart. A refrain goes on from the first."""
    if len(text) > LONGEST_TEXT:
        raise BachByteError(f"Lyrics can be up to {LONGEST_TEXT:,} characters long.")
    stanzas: list[list[str]] = []
    refrains: list[list[str]] = []
    lines: list[str] | None = None
    for line in _INVISIBLE.sub("", unicodedata.normalize("NFC", text)).splitlines():
        heading = _REFRAIN.match(line) or _NUMBER.match(line)
        if not line.strip():
            lines = None if any(lines or ()) or (refrains and lines is refrains[-1]) else lines
            continue
        if heading or lines is None:
            lines = []
            (refrains if heading and heading.re is _REFRAIN else stanzas).append(lines)
        lines.append(line[heading.end() if heading else 0 :].strip())
    if refrain := next((each for each in refrains if any(each)), None):
        stanzas[:1] = [[*(stanzas[0] if stanzas else ()), *refrain]]
    if len(stanzas) > MOST_VERSES:
        raise BachByteError(
            f"There can be up to {MOST_VERSES} verses, and each blank line starts another."
        )
    return [parse_verse(" ".join(lines), number) for number, lines in enumerate(stanzas, 1)]


def parse_verse(text: str, number: int) -> Verse:
    verse: Verse = []
    last = -1  # where the latest syllable is
    opening = ""
    for token in _TOKEN.findall(_INVISIBLE.sub("", text)):
        latest = verse[last] if last >= 0 else None
        if token in ("_", "*"):
            if token == "_" and latest and not latest.hyphen:
                verse[last] = replace(latest, extended=True)
            verse.append(None)
        elif re.match(f"[{_HYPHENS}]", token):
            if latest:
                verse[last] = replace(latest, hyphen=True, extended=False)
        elif all(unicodedata.category(character)[0] == "P" for character in token) and not (
            {"\\", "&"} & set(token)
        ):
            # Punctuation on its own, as French sets it, takes no note.
            if latest and unicodedata.category(token[0]) not in ("Ps", "Pi"):
                verse[last] = replace(latest, text=latest.text + token)
            else:
                opening += token
        else:
            words = re.sub(r"\\(.)|~", lambda match: match[1] or ELISION, token)
            last = len(verse)
            verse.append(Syllable(opening + words, number))
            opening = ""
    return verse


def parse_syllable(text: str, number: int) -> Syllable | None:
    """Read all of a text as one syllable, even if several words were pasted."""
    parts = [each for each in parse_verse(text, number) if each]
    words = "".join(each.text + ("-" if each.hyphen else " ") for each in parts)[:-1]
    return replace(parts[-1], text=words) if parts else None


def typed(syllable: Syllable) -> str:
    """Return a syllable as it would be typed, with its hyphen."""
    text = _SPECIAL.sub(r"\\\g<0>", " ".join(syllable.text.split())).replace(ELISION, "~")
    if parse_verse(text, 1) == [] or _NUMBER.match(text) or _REFRAIN.match(text):
        text = "\\" + text
    return text + "-" * syllable.hyphen


def verses_text(verses: Sequence[Verse], line_ends: Sequence[bool] = ()) -> str:
    """Write verses out, starting a new line after each place that is marked as a line's end."""
    return "\n\n".join(_verse_text(verse, line_ends) or "*" for verse in verses)


def _verse_text(verse: Verse, line_ends: Sequence[bool]) -> str:
    text, latest, breaks, on_line = "", None, False, 0
    for place, syllable in enumerate(verse):
        in_word = latest is not None and latest.hyphen
        if syllable:
            breaks |= on_line >= _SHORTEST_LINE and syllable.text[:1].isupper()
            gap = "" if in_word else "\n" if breaks else " "
            text += gap + typed(syllable)
            latest, breaks, on_line = syllable, False, 1 if gap == "\n" else on_line + 1
        else:
            text += "_" if in_word or (latest and latest.extended) else " *"
        breaks |= place < len(line_ends) and line_ends[place]
    return text.strip()
