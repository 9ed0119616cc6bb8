"""Keeps a model's answers up to date with the cursor, asking off the window's thread."""

from collections.abc import Callable
from dataclasses import replace
from typing import Generic, TypeVar

from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.editor.notifier import Notifier
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.catalogue import style_named
from bachbyte_desktop.generation.insight.asking import (
    Spot,
    Surprise,
    forecast_at,
    surprise_stretch,
    surprises_near,
)
from bachbyte_desktop.generation.insight.forecast import Forecast, PitchNamer
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.generation.styles import Style
from bachbyte_desktop.progress import Progress
from bachbyte_desktop.ui.jobs import Job
from bachbyte_desktop.ui.styles.chosen import ChosenStyle
from bachbyte_desktop.ui.workspace import Workspace

_Answer = TypeVar("_Answer")


class Question(Generic[_Answer]):
    """One job at a time. Whatever was asked meanwhile, only the newest is asked next."""

    def __init__(
        self, workspace: Workspace, ask: Callable[[Style, Spot, Settings, Progress], _Answer]
    ) -> None:
        self.answered = Notifier[[]]()
        self.answer: _Answer | None = None
        self.problem = ""
        self.spot: Spot | None = None  # that the answer is about
        self._jobs, self._ask = workspace.jobs, ask
        self._job: Job | None = None
        self._waiting: tuple[Spot, Settings] | None = None
        self._topic: object = None

    @property
    def is_settled(self) -> bool:
        return self._job is None

    def put(self, spot: Spot, settings: Settings, topic: object) -> None:
        """Ask, unless the topic, which names all that the answer depends on, is the same."""
        if topic != self._topic:
            self._topic, self._waiting = topic, (spot, settings)
            if self.is_settled:
                self._start()

    def forget(self) -> None:
        self._topic = None

    def _start(self) -> None:
        assert self._waiting
        (spot, settings), self._waiting = self._waiting, None

        def done(answer: _Answer | None, problem: str = "") -> None:
            self.answer, self.problem, self.spot, self._job = answer, problem, spot, None
            if self._waiting:
                self._start()
            self.answered.emit()

        def failed(failure: Exception) -> None:
            done(None, str(failure) if isinstance(failure, BachByteError) else "")
            if not isinstance(failure, BachByteError):
                raise failure

        def work(progress: Progress) -> _Answer:
            return self._ask(style_named(settings.style), spot, settings, progress)

        self._job = self._jobs.start("", work, done, failed)


class Inquiry:
    def __init__(self, workspace: Workspace) -> None:
        self.forecast = Question[Forecast](
            workspace, lambda style, spot, settings, _: forecast_at(style, spot, settings)
        )
        self.surprises = Question[list[Surprise]](workspace, surprises_near)
        self.form = workspace.find(GenerateForm)
        self.is_open = False
        self.wants_surprises = False
        self._document = document = workspace.document
        self._chosen = workspace.find(ChosenStyle)
        self._follows_selection = True
        self._cursor_tick = document.cursor_tick
        self._selection = document.selection
        self._choices = self.form.choices
        document.changed.connect(self._follow_document)
        self.form.changed.connect(self._follow_form)

    @property
    def tick(self) -> int:
        """The cursor; or the end of the selected notes, if they were touched more recently."""
        document = self._document
        span = document.selection.span(document.score) if self._follows_selection else None
        return span[1] if span else document.cursor_tick

    def pitch_namer(self) -> PitchNamer:
        return self._chosen.pitch_namer(self._document.score, self.tick)

    def ask(self) -> None:
        if not self.is_open:
            return
        document, choices = self._document, self.form.choices
        spot = Spot(document.score, document.active_track, self.tick, choices.key)
        settings = replace(choices.settings(), seed=0, temperature=1)
        topic = (document.revision, spot.track_index, spot.key, settings)
        self.forecast.put(spot, settings, (topic, spot.tick))
        if self.wants_surprises:
            self.surprises.put(spot, settings, (topic, surprise_stretch(spot)))

    def _follow_document(self) -> None:
        document = self._document
        if document.cursor_tick != self._cursor_tick:
            self._follows_selection = False
        elif document.selection is not self._selection:
            self._follows_selection = True
        self._cursor_tick, self._selection = document.cursor_tick, document.selection
        self.ask()

    def _follow_form(self) -> None:
        if self.form.choices is self._choices:  # so it is the styles that have changed
            self.forecast.forget()
            self.surprises.forget()
        self._choices = self.form.choices
        self.ask()
