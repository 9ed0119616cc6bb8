"""Note heads, clefs, rests and the like, as letters of the music font.

A PDF holds each letter's outline once, which makes it a thirtieth of the size.
"""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from lxml import etree

from bachbyte_desktop.engraving.drawing import STAFF_SPACE, SVG, Drawing, numbers_in
from bachbyte_desktop.engraving.fonts import MUSIC_FONT, verovio_resources

SIGN_SIZE = 4 * STAFF_SPACE
_USUAL_SCALES = [SIGN_SIZE / 1000] * 2  # of outlines that have 1,000 units to the em
_LINK = "{http://www.w3.org/1999/xlink}href"  # "#", a code point, and a suffix


class Sign(NamedTuple):
    letter: str
    x: float
    y: float


def take_signs(drawing: Drawing) -> tuple[Drawing, list[Sign]]:
    """Take out those of the usual size that the font has. verovio gets others from a second one."""
    root = etree.fromstring(drawing.svg, etree.XMLParser(huge_tree=True))
    left, top = numbers_in(root.findall(f"{SVG}g/{SVG}g")[0], "transform")
    signs = []
    for use in list(root.iter(f"{SVG}use")):
        letter = chr(int(use.attrib[_LINK][1:5], 16))
        x, y, *scales = numbers_in(use, "transform")
        if scales == _USUAL_SCALES and letter in _letters():
            signs.append(Sign(letter, left + x, top + y))
            next(use.iterancestors()).remove(use)
    return replace(drawing, svg=etree.tostring(root)), signs


@cache
def _letters() -> frozenset[str]:
    outlines = (verovio_resources() / MUSIC_FONT).glob("*.xml")
    return frozenset(chr(int(path.stem, 16)) for path in outlines)
