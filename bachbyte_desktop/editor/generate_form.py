"""What the user has chosen in the Generate panel, and the request that it amounts to."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from bachbyte_desktop.editor.notifier import Notifier
from bachbyte_desktop.editor.settings import Settings as StoredSettings
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.catalogue import style_named
from bachbyte_desktop.generation.request import DEFAULT_FOLLOW, Development, Form, Task, Texture
from bachbyte_desktop.generation.settings import (
    HOTTEST,
    MOST_TAKES,
    Model,
    Settings,
    Smoothing,
    Step,
)
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.meter import Meter
from bachbyte_desktop.score.piece import Score

FRESH_SEED = -1
_FRESH_SEEDS = 100_000  # few enough digits to copy by eye
# Tastes outlast a piece. The rest would be wrong for the next one, and start afresh with it.
_TASTES = ("style", "model", "step", "temperature", "smoothing", "takes", "follow", "texture")
_LIMITS = {"temperature": (0.0, HOTTEST), "takes": (1, MOST_TAKES), "follow": (0.0, 1.0)}


def fresh_seed() -> int:
    return secrets.randbelow(_FRESH_SEEDS)


@dataclass(frozen=True)
class Choices:
    task: Task = Task.CONTINUE
    style: str = Settings.style
    model: Model = Settings.model
    step: Step = Settings.step
    temperature: float = Settings.temperature
    smoothing: Smoothing = Settings.smoothing
    takes: int = Settings.takes
    seed: int = FRESH_SEED
    bars: int = 4
    piece_bars: int = 16
    voices: frozenset[int] = frozenset()  # none leaves it to the task
    follow: float = DEFAULT_FOLLOW
    development: Development = Development.FREE
    cadence: bool = False
    texture: Texture = Texture.BACH
    key: Key | None = None
    meter: Meter | None = None
    form: Form = Form.FREE
    textbook: bool = False

    def task_for(self, score: Score) -> Task:
        """An empty piece has nothing to continue, so it is composed."""
        return Task.COMPOSE if self.task is Task.CONTINUE and not score.note_count else self.task

    def settings(self) -> Settings:
        seed = fresh_seed() if self.seed == FRESH_SEED else self.seed
        return Settings(
            self.style,
            self.model,
            self.step,
            self.temperature,
            seed,
            self.smoothing,
            self.takes,
            self.textbook,
        )


class GenerateForm:
    def __init__(self, stored: StoredSettings) -> None:
        self.changed = Notifier[[]]()
        self.refusals: dict[Task, str | None] = {}  # why the style cannot do a task
        self.changed.connect(self._ask_style)
        self._stored = stored
        self.start_afresh()

    def start_afresh(self) -> None:
        self.choices = Choices(**{name: self._taste(name) for name in _TASTES})
        self.changed.emit()

    def choose(self, name: str, value: Any) -> None:
        if value == getattr(self.choices, name):
            return
        if name == "task":  # the same letters would mean something else
            self.choices = replace(self.choices, voices=frozenset())
        if name == "style":  # the textbook chain is for a lesson, and would hide the new rhythms
            self.choices = replace(self.choices, textbook=False)
        self.choices = replace(self.choices, **{name: value})
        if name in _TASTES:
            self._stored.set(f"generate.{name}", value)
        self.changed.emit()

    def can(self, task: Task | None = None) -> bool:
        """Say whether the style can do a task, or the one that is chosen."""
        return not self.refusals[task or self.choices.task]

    def _taste(self, name: str) -> Any:
        """Return what was stored, or the default if this release cannot do as that says."""
        default = getattr(Choices, name)
        if name in _LIMITS:
            least, most = _LIMITS[name]
            number = self._stored.get(f"generate.{name}", default)
            return number if least <= number <= most else default
        with suppress(ValueError):
            return type(default)(self._stored.get(f"generate.{name}", "") or default)
        return default

    def _ask_style(self) -> None:
        try:
            style = style_named(self.choices.style)
            self.refusals = {task: style.cannot(task) for task in Task}
        except BachByteError as failure:  # it has been deleted
            self.refusals = dict.fromkeys(Task, str(failure))
