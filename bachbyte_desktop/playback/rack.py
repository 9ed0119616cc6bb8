"""A synthesizer with its fonts loaded, which finds a sound for any bank and program."""

import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.playback.fonts import (
    BUILT_IN_FONT,
    HOW_TO_GET_INSTRUMENTS,
    catalogue,
    fonts_to_try,
)
from bachbyte_desktop.playback.messages import DRUM_BANK, Preset
from bachbyte_desktop.playback.mixing import instrument_of
from bachbyte_desktop.playback.parts import parts_of
from bachbyte_desktop.playback.synth import Synth
from bachbyte_desktop.playback.voicing import METRONOME, Voicing, measured
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import PIPE_ORGAN

Program = tuple[int, int]  # a bank and a program
ORGAN = (0, PIPE_ORGAN)


class Rack:
    def __init__(self, fonts: Iterable[Path] | None = None) -> None:
        """Load the first of the fonts that can be read, and the built-in one behind it."""
        self.synth = Synth()
        # Synthesizers share the samples that they read. So this one, which nobody hears, does
        # the slow reading and measuring while the other goes on playing.
        self._idle = Synth()
        self._loading = threading.Lock()
        self._voicings: dict[Preset, Voicing] = {}
        self.notices: list[str] = []
        self.font = BUILT_IN_FONT
        self._built_in = self._presets = self._load(BUILT_IN_FONT)
        for path in fonts_to_try() if fonts is None else fonts:
            try:
                self._presets, self.font = self._load(path), path
                break
            except BachByteError as error:
                self.notices.append(str(error))
        self.names = {program: name for program, (_, name) in self._presets.items()}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._loading:
            self.synth.close()
            self._idle.close()

    def has(self, program: int) -> bool:
        """Say whether a General MIDI program would sound as itself."""
        return (0, program) in self._presets or program == PIPE_ORGAN

    def notices_for(self, score: Score) -> list[str]:
        """Say so if a piece will not sound on its own instruments."""
        font_ids = {self._nearest(*each).font_id for each in self._programs(score) if each != ORGAN}
        if self._built_in[ORGAN][0].font_id not in font_ids:
            return []
        return [
            f"{self.font.name} lacks instruments that this piece uses, so the organ stands in"
            f" and drums may be silent. {HOW_TO_GET_INSTRUMENTS}"
        ]

    def unloaded(self, score: Score) -> set[Program]:
        """Return the instruments that would keep a piece from starting at once."""
        wanted = {METRONOME, *map(instrument_of, score.tracks), *self._programs(score)}
        return {each for each in wanted if self._nearest(*each) not in self._voicings}

    def voicing_of(self, bank: int, program: int) -> Voicing:
        """Return how to play an instrument. The first time is slow, and may be on any thread."""
        preset = self._nearest(bank, program)
        if preset not in self._voicings:
            with self._loading:
                self._idle.load_samples(preset)
                self.synth.load_samples(preset)
                is_matched = preset.bank == 0 and preset.program in catalogue().values()
                voicing = measured(self._idle, preset) if is_matched else Voicing(preset)
                self._voicings[preset] = voicing
        return self._voicings[preset]

    def _programs(self, score: Score) -> set[Program]:
        return {each for part in parts_of(score, self.voicing_of) for each in part.programs()}

    def _nearest(self, bank: int, program: int) -> Preset:
        if (bank, program) == METRONOME:
            return self._built_in[DRUM_BANK, 0][0]
        if bank == DRUM_BANK:
            wanted, last_resort = [(bank, program), (bank, 0)], (DRUM_BANK, 0)
        else:
            wanted, last_resort = [(bank, program), (0, program)], ORGAN
        found = (self._presets[each] for each in wanted if each in self._presets)
        return next(found, self._built_in[last_resort])[0]

    def _load(self, path: Path) -> dict[Program, tuple[Preset, str]]:
        if not path.is_file():
            raise BachByteError(f"The SoundFont {path} is missing.")
        self._idle.load_font(path)
        return {
            (preset.bank, preset.program): (preset, name)
            for preset, name in self.synth.load_font(path).items()
        }
