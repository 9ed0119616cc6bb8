"""Numbers and text from elements that may be absent or sloppy."""

import math

from lxml.etree import _Element as Element

_LARGEST = 1e12


def number(text: str | None, default: float = 0) -> float:
    try:
        value = float((text or "").replace(",", "."))
    except ValueError:
        return default
    return value if math.isfinite(value) and abs(value) < _LARGEST else default


def whole(text: str | None, default: int = 0) -> int:
    return round(number(text, default))


def clamped(value: float, lowest: int, highest: int) -> int:
    return min(max(round(value), lowest), highest)


def text_at(element: Element, path: str) -> str:
    """Return the text as one line."""
    return " ".join((element.findtext(path) or "").split())
