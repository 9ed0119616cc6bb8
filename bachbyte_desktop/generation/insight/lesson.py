"""The built-in lesson's examples, worked out by the code that writes the music."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from bachbyte_desktop.generation.insight.forecast import ChainState
from bachbyte_desktop.generation.learnt.counts import OPENING, Reals
from bachbyte_desktop.generation.learnt.idiom import Idiom
from bachbyte_desktop.generation.learnt.material import Material, typed_source
from bachbyte_desktop.generation.learnt.network import softmax
from bachbyte_desktop.generation.learnt.phrases import QUARTER_TICKS
from bachbyte_desktop.generation.sketch import SOPRANO
from bachbyte_desktop.theory.sargam import swara_name

PHRASES = "NRG, RGM, GMD, MDN, NRG, GMD, DNS, RGM"
DRAWS = (0.1, 0.1, 0.1, 0.5, 0.1)
CELL_NOTES = "GMD"


def lesson_material() -> Material:
    source, _ = typed_source("Typed phrases", f"raga: Yaman\n{PHRASES}\n")
    return Material("Eight phrases", (source,))


class LessonChain:
    """The eight phrases' chain, addressed by swara."""

    def __init__(self) -> None:
        idiom = Idiom(lesson_material().phrases)
        self.counts = idiom.counts
        self.names = [swara_name(pitch) for pitch in idiom.tunes.tolist()]
        self._state = ChainState(
            idiom.counts, 1, (OPENING,), idiom.chords, {SOPRANO: 0}, QUARTER_TICKS, len(idiom)
        )

    def at_order(self, order: int) -> ChainState:
        return replace(self._state, order=order)

    def chance(self, swara: str, after: str) -> Fraction:
        followers = self.counts.after([self.names.index(after)])
        return Fraction(followers.get(self.names.index(swara), 0), sum(followers.values()))

    def walk(self, first: str, draws: Sequence[float], temperature: float = 1) -> list[str]:
        """Return the swaras that draws lead to, until one has no successor."""
        symbols = [self.names.index(first)]
        for draw in draws:
            if (symbol := self.counts.draw(symbols[-1:], draw, temperature)) is None:
                break
            symbols.append(symbol)
        return [self.names[symbol] for symbol in symbols]


@dataclass(frozen=True)
class PlainCell:
    """A network with one number for a memory: h = tanh(Wx x + Wh h + b)."""

    input_weights: tuple[float, ...] = (0.8, -0.5, 0.2)
    memory_weight: float = 0.6
    bias: float = 0.1
    output_weights: tuple[float, ...] = (1, 0.5, -1)

    def memories(self, notes: str) -> list[float]:
        """Return h after each note, starting from 0."""
        memories = [0.0]
        for note in notes:
            heard = np.array([note == each for each in CELL_NOTES])
            driven = heard @ self.input_weights + self.memory_weight * memories[-1] + self.bias
            memories.append(float(np.tanh(driven)))
        return memories[1:]

    def chances(self, memory: float) -> Reals:
        return softmax(memory * np.array(self.output_weights))
