"""Writes small MusicXML documents from a shorthand."""

import re

from bachbyte_desktop.formats.musicxml.reader import read

_MARKS = {
    "|:": '<barline location="left"><repeat direction="forward"/></barline>',
    ":|": '<barline><repeat direction="backward"/></barline>',
    ":|3": '<barline><repeat direction="backward" times="3"/></barline>',
    "]": '<barline><ending number="1" type="stop"/></barline>',
}
_SUFFIXES = {
    "~": '<tie type="start"/>',
    "_": '<tie type="stop"/>',
    "^": "<notations><fermata/></notations>",
    "+": "<chord/>",
    "g": "<grace/>",
    "c": "<cue/>",
    "v": "<voice>2</voice>",
    "s": "<staff>2</staff>",
}


def _element(word):
    """Words are like C4:2 in quarters, r, <2 to back up, [1 for an ending, !fine, or bare XML."""
    if word in _MARKS:
        return _MARKS[word]
    if word[0] == "[":
        return f'<barline location="left"><ending number="{word[1:]}" type="start"/></barline>'
    if word[0] == "!":
        return f'<sound {word[1:]}="yes"/>'
    if re.fullmatch(r"<\d", word):
        return f"<backup><duration>{word[1]}</duration></backup>"
    if word[0] == "<":
        return word.replace("·", " ")
    step, sign, octave, quarters, suffixes, verses = re.fullmatch(
        r"([A-Gr])([#b]?)(\d?)(?::([\d.]+))?([^=]*)=?(.*)", word
    ).groups()
    alter = {"#": 1, "b": -1, "": 0}[sign]
    pitch = f"<pitch><step>{step}</step><alter>{alter}</alter><octave>{octave}</octave></pitch>"
    lyrics = "".join(
        f'<lyric number="{number}"><text>{text}</text></lyric>'
        for number, text in enumerate(verses.split(","), 1)
    )
    extras = "".join(_SUFFIXES[suffix] for suffix in suffixes) + lyrics
    duration = "" if "g" in suffixes else f"<duration>{quarters or 1}</duration>"
    return f"<note>{'<rest/>' if step == 'r' else pitch}{duration}{extras}</note>"


def document(*parts, beats=4, attributes="", name="Voice", listing=""):
    time = f"<time><beats>{beats}</beats><beat-type>4</beat-type></time>" if beats else ""
    opening = f"<attributes><divisions>1</divisions>{time}{attributes}</attributes>"
    listed = body = ""
    for index, part in enumerate(parts):
        listed += f'<score-part id="P{index}"><part-name>{name}</part-name>{listing}</score-part>'
        measures = ["".join(map(_element, each.split())) for each in part.split(" | ")]
        body += f'<part id="P{index}"><measure>{opening}{"</measure><measure>".join(measures)}'
        body += "</measure></part>"
    return f"<score-partwise><part-list>{listed}</part-list>{body}</score-partwise>".encode()


def opened(*parts, **options):
    return read(document(*parts, **options)).score
