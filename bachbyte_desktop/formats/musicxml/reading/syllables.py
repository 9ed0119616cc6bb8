"""Reads a note's lyrics, and chooses the verse that is sung on each time through a repeat."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from lxml.etree import _Element as Element

from bachbyte_desktop.formats.musicxml.reading.measure import Measure
from bachbyte_desktop.formats.musicxml.reading.repeats import Visit
from bachbyte_desktop.score.lyrics import ELISION, Syllable

_VERSE_NUMBER = re.compile(r"(\d{1,3})\D*$")  # Sibelius numbers them like "part1verse2"


def syllables_of(note: Element) -> tuple[Syllable, ...]:
    by_verse: dict[int, Syllable] = {}
    for lyric in note.iterchildren("lyric"):
        text = "".join(
            (child.text or "") if child.tag == "text" else (child.text or ELISION)
            for child in lyric.iterchildren("text", "elision")
        ).strip()
        if not text:
            continue
        numbered = _VERSE_NUMBER.search(lyric.get("number", ""))
        verse = max(int(numbered[1]), 1) if numbered else 1
        while verse in by_verse:
            verse += 1
        joins = [each.text for each in lyric.iterchildren("syllabic")]
        extended = any(each.get("type") != "stop" for each in lyric.iterchildren("extend"))
        by_verse[verse] = Syllable(text, verse, joins[-1:] in (["begin"], ["middle"]), extended)
    return tuple(by_verse[verse] for verse in sorted(by_verse))


def verses_follow_repeats(measures: Sequence[Measure], visits: Sequence[Visit]) -> bool:
    """Whether the lines of text are for the times through a repeat, not for the whole piece."""
    times_played = Counter(visit.measure_index for visit in visits)
    return len(visits) > len(times_played) and all(
        len(_verses_in(measure)) <= times_played[index] for index, measure in enumerate(measures)
    )


def verse_for(measure: Measure, time_through: int) -> int:
    """Return the verse to sing; a refrain has only one."""
    verses = _verses_in(measure)
    return time_through if time_through in verses else min(verses, default=1)


def as_only_verse(syllables: tuple[Syllable, ...], verse: int) -> tuple[Syllable, ...]:
    return tuple(replace(each, verse=1) for each in syllables if each.verse == verse)


def _verses_in(measure: Measure) -> set[int]:
    return {syllable.verse for note in measure.notes for syllable in note.syllables}
