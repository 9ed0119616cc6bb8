"""A key: a signature and a mode."""

import re
from dataclasses import dataclass
from functools import cached_property

from bachbyte_desktop.errors import BachByteError

# How many fifths each mode's tonic lies above that of the major key with its signature.
MODES = {
    "major": 0,
    "minor": 3,
    "dorian": 2,
    "phrygian": 4,
    "lydian": -1,
    "mixolydian": 1,
    "locrian": 5,
}
MOST_SHARPS = 7
_LETTERS_BY_FIFTHS = "FCGDAEB"
_ACCIDENTALS = {"": 0, "#": 1, "♯": 1, "sharp": 1, "b": -1, "♭": -1, "flat": -1}
_MODE_WORDS = {mode[:3]: mode for mode in MODES} | {mode: mode for mode in MODES}
_MODE_WORDS |= {"": "major", "m": "minor", "ionian": "major", "aeolian": "minor"}
_WRITTEN_KEY = re.compile(r"([a-g])[\s-]*(sharp|flat|[#♯b♭]|)[\s-]*([a-z]*)")


@dataclass(frozen=True)
class Key:
    sharps: int = 0  # flats count as negative
    mode: str = "major"

    @classmethod
    def parse(cls, text: str) -> "Key":
        """Read a key as people type it: "G minor", "Bb", "f# min", "E-flat major", "Dm"."""
        match = _WRITTEN_KEY.fullmatch(text.strip().lower())
        if not match or match[3] not in _MODE_WORDS:
            raise BachByteError(f'"{text}" is not a key; write one like "G minor" or "Bb major".')
        mode = "major" if text.strip().endswith("M") else _MODE_WORDS[match[3]]
        fifths = _LETTERS_BY_FIFTHS.index(match[1].upper()) - 1 + 7 * _ACCIDENTALS[match[2]]
        key = cls(fifths - MODES[mode], mode)
        if abs(key.sharps) > MOST_SHARPS:
            raise BachByteError(f"{key} has no key signature; use {cls.on(key.tonic, mode)}.")
        return key

    @classmethod
    def on(cls, tonic: int, mode: str = "major") -> "Key":
        """Return the key on a pitch class, with the simplest signature."""
        return cls((tonic * 7 - MODES[mode] + 6) % 12 - 6, mode)

    @property
    def tonic_fifths(self) -> int:
        """The tonic's place on the line of fifths, where C is 0 and G is 1."""
        return self.sharps + MODES[self.mode]

    @property
    def tonic(self) -> int:
        """The tonic's pitch class."""
        return self.tonic_fifths * 7 % 12

    @property
    def is_minor(self) -> bool:
        """Whether the tonic triad has a minor third."""
        return MODES[self.mode] >= MODES["dorian"]

    @cached_property
    def scale(self) -> tuple[int, ...]:
        """The signature's seven pitch classes, rising from the tonic."""
        classes = (fifths * 7 % 12 for fifths in range(self.sharps - 1, self.sharps + 6))
        return tuple(sorted(classes, key=lambda pitch_class: (pitch_class - self.tonic) % 12))

    def __str__(self) -> str:
        alter, letter = divmod(self.tonic_fifths + 1, 7)
        return f"{_LETTERS_BY_FIFTHS[letter]}{'♯' * alter}{'♭' * -alter} {self.mode}"


@dataclass(frozen=True)
class KeyChange:
    tick: int
    key: Key
    # Files often call a minor tune major, so only a key that the user chose is beyond doubt.
    chosen: bool = False
