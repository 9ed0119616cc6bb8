"""How a request is to be answered: by which model, how boldly, and how many times."""

from dataclasses import dataclass
from enum import StrEnum

from bachbyte_desktop.errors import BachByteError

MOST_TAKES = 8
HOTTEST = 2.0


class Model(StrEnum):
    MARKOV1 = "markov1"
    MARKOV2 = "markov2"
    MARKOV3 = "markov3"
    RNN = "rnn"

    @property
    def order(self) -> int:
        """How many states a chain looks back; 0 for the network."""
        return 0 if self is Model.RNN else int(self[-1])


class Step(StrEnum):
    """How often a chorale chain draws a chord."""

    QUARTER = "quarter"
    EIGHTH = "eighth"
    SIXTEENTH = "sixteenth"

    @property
    def sixteenths(self) -> int:
        return {Step.QUARTER: 4, Step.EIGHTH: 2, Step.SIXTEENTH: 1}[self]


class Smoothing(StrEnum):
    OFF = "off"  # strike every step
    NATURAL = "natural"  # join repeats, except where the model strikes again, or words need it
    ALL = "all"


@dataclass(frozen=True)
class Settings:
    style: str = "bach"
    model: Model = Model.RNN
    step: Step = Step.EIGHTH
    temperature: float = 0.8  # 1 draws as the model believes, and 0 always its likeliest note
    seed: int = 0
    smoothing: Smoothing = Smoothing.NATURAL
    takes: int = 4
    textbook: bool = False  # a chain with no back-off and no rules

    def __post_init__(self) -> None:
        if not 1 <= self.takes <= MOST_TAKES:
            raise BachByteError(f"Ask for 1 to {MOST_TAKES} takes.")
        if not 0 <= self.temperature <= HOTTEST:
            raise BachByteError(f"The temperature runs from 0 to {HOTTEST:g}.")
        if self.seed < 0:
            raise BachByteError("The seed is a whole number from 0 up.")
