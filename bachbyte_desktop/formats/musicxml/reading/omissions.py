"""Names the marks in a file that a piece does not keep."""

import re
from typing import Any

from lxml import etree
from lxml.etree import _Element as Element

_NOT_KEPT: dict[Any, str] = {
    etree.Entity: "characters written as XML entities",
    "harmony": "chord symbols",
    "figured-bass": "figured bass",
    "slur": "slurs",
    "articulations": "articulation",
    "ornaments": "ornaments",
    "swing": "swing",
    "wedge": "hairpins",
    "pedal": "pedal marks",
    "words": "text directions",
}
_PRINTED_JUMP = re.compile(r"\bD\. ?[CS]\b|(?i:\bda capo\b|\bdal segno\b)")


def omissions(root: Element) -> set[str]:
    names = {name for tag, name in _NOT_KEPT.items() if next(root.iter(tag), None) is not None}
    # Words alone do not say which movement to go back to, or where to stop.
    is_printed = any(_PRINTED_JUMP.search(words.text or "") for words in root.iter("words"))
    if is_printed and not root.xpath("//sound[@dacapo or @dalsegno]"):
        names.add("a da capo or dal segno given only in words")
    return names
