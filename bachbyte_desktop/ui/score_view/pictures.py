"""Keeps pictures of the sections in view up to date, one at a time and never waiting for one."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bachbyte_desktop.editor.notifier import Notifier
from bachbyte_desktop.editor.warm_process import WarmProcess
from bachbyte_desktop.engraving.sections import Sections
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.progress import Progress
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.jobs import Jobs
from bachbyte_desktop.ui.score_view.picture import Order, Picture, Subject, redraw

_MOST_KEPT = 8


class Pictures:
    def __init__(self, jobs: Jobs, engraver: WarmProcess) -> None:
        self.arrived = Notifier[[]]()
        self.subject = Subject(Sections(Score()))
        self.problem = ""
        self._jobs = jobs
        self._engraver = engraver
        self._drawn: dict[int, tuple[Order, Picture]] = {}  # stale ones show until new ones come
        self._current: set[int] = set()
        self._wanted: list[int] = []
        self._is_busy = False
        self._piece_number = 0

    def get(self, index: int) -> Picture | None:
        return self._drawn[index][1] if index in self._drawn else None

    def is_current(self, index: int) -> bool:
        return index in self._current

    def change(self, **changes: Any) -> None:
        self.subject = replace(self.subject, **changes)
        self._current.clear()

    def forget(self) -> None:
        """Drop the pictures of a piece that has been closed."""
        self._drawn.clear()
        self._current.clear()
        self._piece_number += 1

    def want(self, indexes: Iterable[int]) -> None:
        """Have these sections drawn, in this order, and no others."""
        self._wanted = list(indexes)
        subject, piece_number = self.subject, self._piece_number
        stale = (i for i in self._wanted if i < len(subject.sections) and i not in self._current)
        if self._is_busy or (index := next(stale, None)) is None:
            return
        old = self._drawn.get(index)

        def work(progress: Progress) -> tuple[Order, Picture]:
            arguments = subject, index, old and old[0]
            outcome = self._engraver.call(redraw, *arguments, progress=progress) or old
            assert outcome
            return outcome

        def arrive(outcome: tuple[Order, Picture] | Exception) -> None:
            self._is_busy, self.problem = False, ""
            if piece_number == self._piece_number:
                self._keep(index, outcome)
                self._current.update([index] if subject is self.subject else [])
            self.arrived.emit()
            self.want(self._wanted)
            if isinstance(outcome, Exception) and not isinstance(outcome, BachByteError):
                raise outcome

        self._is_busy = True
        self._jobs.start("", work, arrive, arrive)

    def _keep(self, index: int, outcome: tuple[Order, Picture] | Exception) -> None:
        self._drawn.pop(index, None)
        if isinstance(outcome, Exception):
            is_worded = isinstance(outcome, BachByteError)
            self.problem = str(outcome) if is_worded else "These bars could not be engraved."
            return
        self._drawn[index] = outcome
        for spare in [each for each in self._drawn if each not in self._wanted][:-_MOST_KEPT]:
            del self._drawn[spare]
            self._current.discard(spare)
