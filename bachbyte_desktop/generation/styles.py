"""A style is what a model learnt from. It answers a request with drafts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from numpy.random import Generator

from bachbyte_desktop.generation.request import Part, Request, Task
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.progress import Progress
from bachbyte_desktop.score.notes import Notes

if TYPE_CHECKING:
    from bachbyte_desktop.generation.insight.forecast import Forecast


@dataclass(frozen=True, eq=False)
class Draft:
    """New notes that are not in a score yet."""

    lines: Mapping[int, Notes]  # by voice, for the request's free parts
    phrase_ends: tuple[tuple[int, int], ...] = ()  # the start and end of their last chords
    fermatas: tuple[int, ...] = ()  # those of them to mark in the score
    orders: Mapping[int, int] = field(default_factory=dict)  # by tick: the order a chain used
    notices: tuple[str, ...] = ()
    is_recited: bool = False  # much of it is copied from what the style learnt


class Style(Protocol):
    @property
    def name(self) -> str:
        """What the command line and the settings call it."""

    @property
    def title(self) -> str: ...

    @property
    def voices(self) -> frozenset[int]:
        """The voices that a piece composed in it has."""

    def cannot(self, task: Task) -> str | None:
        """Return the reason why it cannot do a task, if there is one."""

    def warm(self, settings: Settings) -> None:
        """Load what these settings need, so that the first request is as quick as the rest."""

    def adapted(self, request: Request) -> Request:
        """Return the request with the style's own key or instrument, where it has one."""

    def answer(
        self, request: Request, settings: Settings, chances: Sequence[Generator], progress: Progress
    ) -> list[Draft]:
        """Write one draft with each source of chance."""

    def forecasts(
        self, request: Request, part: Part, settings: Settings, progress: Progress
    ) -> list["Forecast"]:
        """Say what the model expects at each of a part's notes in the stretch, and where the part
        is first free. It is told the other parts, but nothing of this one's pitches ahead.
        """
