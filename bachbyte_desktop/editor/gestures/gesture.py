"""What every gesture is made of. To cancel one, drop it: nothing changes until it finishes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.snap import OFF, Snap
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.score.notes import Notes
from bachbyte_desktop.score.piece import Score


@dataclass(frozen=True)
class Pointer:
    quarters: float  # from the start of the piece
    pitch: int  # in the velocity lane, a velocity
    shift: bool = False
    ctrl: bool = False
    alt: bool = False

    def tick_in(self, score: Score) -> int:
        return int(max(self.quarters, 0) * score.ticks_per_quarter)


@dataclass(frozen=True, eq=False)
class Preview:
    """How the roll should look if the gesture ended now."""

    hidden: Selection = field(default_factory=Selection)
    held: Sequence[tuple[int, Notes]] = ()  # notes to draw on top, with their tracks' indexes
    selection: Selection | None = None
    box: tuple[Pointer, Pointer] | None = None


class Gesture(ABC):
    def __init__(self, workbench: Workbench, press: Pointer) -> None:
        self.workbench = workbench
        self.document = workbench.document
        self.press = press
        self.score = self.document.score  # what the preview's ticks are counted in
        self.preview = Preview()

    @abstractmethod
    def move(self, pointer: Pointer) -> None:
        """Follow the pointer. A mere click never moves."""

    @abstractmethod
    def finish(self) -> None: ...

    def snap_for(self, pointer: Pointer) -> Snap:
        return OFF if pointer.alt else self.workbench.choices.snap

    def snapped_travel(self, edge_tick: int, pointer: Pointer) -> int:
        """Return how far a dragged edge goes: to a grid line, or nowhere if that is nearer."""
        travel = round((pointer.quarters - self.press.quarters) * self.score.ticks_per_quarter)
        to_line = int(self.snap_for(pointer).grid(self.score).nearest(edge_tick + travel))
        return min(0, to_line - edge_tick, key=lambda ticks: abs(ticks - travel))
