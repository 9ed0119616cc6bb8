"""Which pitch a typed swara or note name stands for."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bachbyte_desktop.score.notes import HIGHEST_PITCH
from bachbyte_desktop.theory.sargam import LETTERS, MIDDLE_SA, SHUDDHA, SWARAS
from bachbyte_desktop.theory.typed.symbols import Symbol

_DEVANAGARI = "सरगमपधन"
_LOWERED = re.compile(r"komal|\(k\)|[b♭_\u0331\u0332\u0952]")
_RAISED = re.compile(r"tivra|teevra|\(t\)|[#♯+^\u0301\u030d\u0951]")
_FIRST_PITCH = 65  # a first note without an octave lies from middle C to the B above


def small_letters_are_komal(lines: Sequence[Sequence[Symbol]]) -> bool:
    """Tell "S r g m P", where case is meant, from "s r g m p" and "S r g m p", where it is not."""
    lettered = [[each for each in line if _is_bare_letter(each)] for line in lines]
    small = [each for line in lettered for each in line if each.match["letter"].islower()]
    if not small or len(small) == sum(map(len, lettered)):
        return False
    texts = ("".join(each.match["letter"] for each in line) for line in lettered)
    # A first capital proves nothing: phones and word processors put it there.
    mixes = any(not text.isupper() and any(map(str.isupper, text[1:])) for text in texts)
    # Sa and Pa have no komal form, so whoever types them small means nothing by it.
    careless = [each for each in small if each.match["letter"] in "sp"]
    if mixes != bool(careless):
        return mixes
    raise (careless or small)[0].fault(
        'is a small letter among capitals; use one case, or add the line "small letters: komal"'
        ' or "small letters: plain"'
    )


def swara_pitch(symbol: Symbol, scale: Sequence[int], minds_case: bool) -> int:
    """Return a swara's pitch with Sa on middle C. Unmarked swaras are those of the scale."""
    match = symbol.match
    initial = match["letter"][0]
    degree = (LETTERS + _DEVANAGARI).index(initial.upper()) % len(LETTERS)
    marks = (match["before"] + match["under"] + match["marks"]).lower()
    if _LOWERED.search(marks):
        if LETTERS[degree] in "SMP":
            raise symbol.fault("cannot be komal; only R, G, D and N can")
        semitones = SHUDDHA[degree] - 1
    elif _RAISED.search(marks):
        if LETTERS[degree] != "M":
            raise symbol.fault("cannot be tivra; only M can")
        semitones = SHUDDHA[degree] + 1
    elif marks.startswith("shuddh"):
        semitones = SHUDDHA[degree]
    elif minds_case and _is_bare_letter(symbol) and initial in SWARAS:
        semitones = SWARAS.index(initial)
    else:
        semitones = scale[degree]
    above = sum(match["marks"].count(mark) for mark in ("'", '"', '"', "\u0307"))
    below = len(match["under"].replace("_", "")) + match["marks"].count("\u0323")
    return _playable(symbol, MIDDLE_SA + semitones + 12 * (above - below))


def named_pitches(symbols: Sequence[Symbol]) -> list[int]:
    """Return the pitches of a phrase's notes. One without an octave is the nearest to the last."""
    runs_on = any(
        first.match.end() == second.match.start() and first.match[0][-1].isalpha()
        for first, second in pairwise(symbols)
    )
    pitches = [_FIRST_PITCH]
    for symbol in symbols:
        marks = symbol.match["marks"].lower()
        if runs_on and "b" in marks:
            raise symbol.fault("could be one flat note or two notes; put spaces between notes")
        alter = sum(map(marks.count, ("#", "♯", "sharp")))
        alter -= sum(map(marks.count, ("b", "♭", "flat")))
        semitones = "C D EF G A B".index(symbol.match["letter"].upper()) + alter
        if symbol.match["octave"]:
            pitch = semitones + 12 * (int(symbol.match["octave"]) + 1)
        else:
            pitch = pitches[-1] + (semitones - pitches[-1] + 5) % 12 - 5
        pitches.append(_playable(symbol, pitch))
    return pitches[1:]


def _is_bare_letter(symbol: Symbol) -> bool:
    letter = symbol.match["letter"]
    return len(letter) == 1 and letter.isascii()


def _playable(symbol: Symbol, pitch: int) -> int:
    if not 0 < pitch <= HIGHEST_PITCH:
        raise symbol.fault("lies outside the keyboard")
    return pitch
