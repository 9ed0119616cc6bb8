"""Reads what a score says about itself."""

import re
from dataclasses import dataclass

from lxml.etree import _Element as Element

from bachbyte_desktop.formats.limits import MOST_TRACKS
from bachbyte_desktop.formats.musicxml.reading.values import number, text_at, whole
from bachbyte_desktop.formats.musicxml.vocabulary import EMPTY_TRACK_FIELD, LAYOUT_FIELD

# What programs write when nobody gave a title or a composer.
_PLACEHOLDERS = {"Music21 Fragment", "Music21", "Untitled score", "Composer / arranger"}
_EXTENSION = re.compile(r"\.(mxl|xml|musicxml)$", re.IGNORECASE)  # a file's name as its title


@dataclass(frozen=True)
class Header:
    title: str
    composer: str
    layout: str  # empty unless we wrote the file
    empty_tracks: list[tuple[int, str]]  # the index and name of each that we did not print


def header_of(root: Element) -> Header:
    fields = {
        each.get("name", ""): each.text or ""
        for each in root.iterfind("identification/miscellaneous/miscellaneous-field")
    }
    empty_tracks = sorted(
        (whole(name.removeprefix(EMPTY_TRACK_FIELD)), text)
        for name, text in fields.items()
        if name.startswith(EMPTY_TRACK_FIELD)
    )
    title = _first(
        root, "work/work-title", "movement-title", "credit[credit-type='title']/credit-words"
    )
    composer = _first(
        root,
        "identification/creator[@type='composer']",
        "credit[credit-type='composer']/credit-words",
    )
    return Header(
        _with_movement(title, root) or _largest_credit(root),
        composer,
        fields.get(LAYOUT_FIELD, ""),
        empty_tracks[:MOST_TRACKS],
    )


def _first(root: Element, *paths: str) -> str:
    texts = (text_at(root, path) for path in paths)
    return next((text for text in texts if text and text not in _PLACEHOLDERS), "")


def _with_movement(title: str, root: Element) -> str:
    """Name a song from a cycle by both titles."""
    movement = _first(root, "movement-title")
    if movement in title or _EXTENSION.search(movement):
        return _EXTENSION.sub("", title)
    return f"{title}: {movement}"


def _largest_credit(root: Element) -> str:
    centred = root.findall("credit/credit-words[@justify='center'][@valign='top']")
    largest = max(centred, key=lambda words: number(words.get("font-size")), default=None)
    return "" if largest is None else _first(largest, ".")
