"""Adds elements to the tree."""

import re

from lxml.etree import SubElement
from lxml.etree import _Element as Element

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def add(parent: Element, tag: str, value: object = None, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    if value is not None:
        element.text = str(value)
    return element


def add_words(parent: Element, tag: str, words: str, **attributes: str) -> Element:
    """Add a user's text, without the control characters that XML cannot hold."""
    return add(parent, tag, _NOT_IN_XML.sub("", words), **attributes)


def decimal(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")
