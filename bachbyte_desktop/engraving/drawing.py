"""One engraved system, taken apart so that a plain SVG renderer can draw it.

verovio nests one picture in another, styles it with CSS and nests its text, and QtSvg draws none
of that. Lengths are in hundredths of a millimetre at full size.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Element

STAFF_SPACE = 180
HEAD_WIDTH = 230

SVG = "{http://www.w3.org/2000/svg}"
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_NOTE_ID = re.compile(r"n(\d+)(-\d+)?")


class Run(NamedTuple):
    text: str
    size: float
    is_symbol: bool  # in the music font, as the note of a tempo mark is


class Words(NamedTuple):
    x: float
    y: float  # of the baseline
    anchor: str  # "start", "middle" or "end"
    kind: str  # verovio's name for it, such as "syl", "tempo" or "mNum"
    runs: tuple[Run, ...]


class Head(NamedTuple):
    note_id: int
    x: float  # of its middle
    y: float
    is_tied_over: bool


@dataclass(frozen=True)
class Drawing:
    svg: bytes  # everything but the words, in currentColor
    width: float
    height: float
    words: tuple[Words, ...]
    heads: tuple[Head, ...]
    bar_edges: tuple[float, ...]  # where each bar starts, and then where the last one ends

    @classmethod
    def of(cls, engraved: str, ink: str) -> "Drawing":
        root = etree.fromstring(engraved.encode(), etree.XMLParser(huge_tree=True))
        picture = _flattened(root, ink)
        left, top = numbers_in(picture[0], "transform")
        words = _take_words(picture, left, top)
        heads: list[Head] = []
        edges: list[float] = []
        for group in picture.iter(f"{SVG}g"):
            if group.get("class") == "note":
                heads += _heads(group, left, top)
            elif group.get("class") == "measure":
                line = group.find(f"{SVG}g[@class='staff']/{SVG}path")
                start, _, end, _ = numbers_in(line, "d") if line is not None else (0, 0, 0, 0)
                edges[-1:] = [left + start, left + end]
        width, height = numbers_in(root, "viewBox")[2:]
        return cls(etree.tostring(root), width, height, words, tuple(heads), tuple(edges))


def _flattened(root: Element, ink: str) -> Element:
    """Turn the inner picture into a group that needs no style sheet, and return it."""
    picture = root.find(f"{SVG}svg")
    assert picture is not None
    for unseen in root.xpath('*[local-name()="style"] | //*[contains(@class, "placeholder")]'):
        unseen.getparent().remove(unseen)
    root.set("viewBox", picture.attrib.pop("viewBox"))
    picture.tag = f"{SVG}g"
    picture.attrib.update({"color": ink, "fill": ink})
    for shape in picture.iter(*(SVG + tag for tag in ("path", "polygon", "polyline", "rect"))):
        if "stroke-width" in shape.attrib:
            shape.set("stroke", "currentColor")
    return picture


def _take_words(picture: Element, left: float, top: float) -> tuple[Words, ...]:
    texts = list(picture.iter(f"{SVG}text"))
    words = tuple(each for text in texts if (each := _words(text, left, top)).runs)
    for text in texts:
        text.clear()
        text.tag = f"{SVG}g"
    return words


def numbers_in(element: Element, attribute: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(element.get(attribute, ""))]


def _words(text: Element, left: float, top: float) -> Words:
    runs = tuple(
        Run(span.text, numbers_in(span, "font-size")[0], "font-family" in span.attrib)
        for span in text.iter(f"{SVG}tspan")
        if span.text and "font-size" in span.attrib and not len(span)
    )
    x, y = (float(text.get(axis, 0)) for axis in "xy")
    kind = next(text.iterancestors()).get("class", "").partition(" ")[0]
    return Words(left + x, top + y, text.get("text-anchor", "start"), kind, runs)


def _heads(note: Element, left: float, top: float) -> list[Head]:
    named = _NOTE_ID.fullmatch(note.get("id", ""))
    glyph = note.find(f"{SVG}g[@class='notehead']/{SVG}use")
    if not named or glyph is None:
        return []
    x, y, *_ = numbers_in(glyph, "transform")
    return [Head(int(named[1]), left + x + HEAD_WIDTH / 2, top + y, bool(named[2]))]
