"""Asks for takes in the background, and offers them when they arrive."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.editor.requests import needs_room, request_for
from bachbyte_desktop.editor.takes import Offer, TakesOnOffer, same_music
from bachbyte_desktop.generation.catalogue import style_named
from bachbyte_desktop.generation.request import Task
from bachbyte_desktop.generation.revising import more_like, redo_from
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.generation.takes import Take, generate
from bachbyte_desktop.progress import Progress
from bachbyte_desktop.ui.decisions import decide
from bachbyte_desktop.ui.jobs import Job
from bachbyte_desktop.ui.workspace import Workspace

MOST_ON_OFFER = 32
_Revision = Callable[[Take, Settings, Progress, list[Take]], list[Take]]


class Generator:
    def __init__(self, workspace: Workspace, form: GenerateForm, takes: TakesOnOffer) -> None:
        self._workspace = workspace
        self._document = workspace.document
        self._form = form
        self._takes = takes
        self._job: Job | None = None
        self._asked_of = self._document.score
        self._warmed: set[object] = set()
        self._document.score_changed.connect(self._stop_if_stale)
        self._document.loaded.connect(self.stop)

    @property
    def is_busy(self) -> bool:
        return self._job in self._workspace.jobs.running

    def can_add(self) -> bool:
        return 0 < len(self._takes.offers) < MOST_ON_OFFER and not self.is_busy

    def warm(self) -> None:
        """Load the chosen model, so that the first request is as quick as the rest."""
        choices = self._form.choices
        if (model := (choices.style, choices.model, choices.step)) not in self._warmed:
            self._warmed.add(model)
            self._workspace.jobs.start(
                "",
                lambda _: style_named(choices.style).warm(choices.settings()),
                on_done=lambda _: None,
                on_failed=lambda _: None,  # the request itself will meet the failure and show it
            )

    def generate(self, task: Task | None = None) -> None:
        """Carry out a task, or the one that the panel shows."""
        self._form.choose("task", task or self._form.choices.task)
        score, selection = self._document.score, self._document.selection
        choices = self._form.choices
        offers_fills = self.can_add() and self._takes.offers[0].take.request.task is Task.FILL
        if choices.task is Task.FILL and not selection and offers_fills:
            self.more()  # after Fix, which leaves nothing selected
            return
        insert = True
        if needs_room(choices, score, selection):
            answer = decide(
                self._workspace.window,
                "There are already notes after the phrase.",
                "Insert moves them back to make room. Replace writes over them.",
                ["Insert", "Replace"],
            )
            if answer is None:
                return
            insert = answer == 0

        def work(settings: Settings, progress: Progress) -> list[Take]:
            return generate(request_for(choices, score, selection, insert), settings, progress)

        self.offer(work)

    def offer(self, work: Callable[[Settings, Progress], list[Take]]) -> None:
        """Run some work with the panel's settings, and offer its takes in place of any others."""
        settings = self._form.choices.settings()
        self._start(partial(work, settings), settings, ())

    def more(self) -> None:
        self._add(lambda take, *rest: generate(take.request, *rest))

    def more_like_this(self) -> None:
        self._add(more_like)

    def redo_from(self, tick: int) -> None:
        self._add(lambda take, *rest: redo_from(take, tick, *rest))

    def stop(self) -> None:
        if self._job:
            self._workspace.jobs.cancel(self._job)

    def _add(self, revise: _Revision) -> None:
        offers, current = self._takes.offers, self._takes.offers[self._takes.index]
        settings = replace(
            self._form.choices.settings(),
            style=current.settings.style,
            seed=current.settings.seed,
            takes=min(self._form.choices.takes, MOST_ON_OFFER - len(offers)),
        )
        earlier = [offer.take for offer in offers]
        self._start(
            lambda progress: revise(current.take, settings, progress, earlier), settings, offers
        )

    def _start(
        self, work: Callable[[Progress], list[Take]], settings: Settings, earlier: tuple[Offer, ...]
    ) -> None:
        self.stop()
        self._asked_of = made_from = earlier[0].made_from if earlier else self._document.score

        def offer(takes: list[Take]) -> None:
            new = (Offer(take, settings, made_from) for take in takes)
            self._takes.offer((*earlier, *new), len(earlier))
            self._workspace.say(
                "Press a take’s number to hear it, Enter to keep it, Esc to discard"
            )

        self._workspace.panels.centre.setFocus()  # or a number field would swallow those keys
        self._job = self._workspace.jobs.start("Writing takes", work, offer)
        self._workspace.refresh()

    def _stop_if_stale(self) -> None:
        if self.is_busy and not same_music(self._asked_of, self._document.score):
            self.stop()
            self._workspace.say(
                "The piece changed, so the takes that were being written were dropped"
            )
