"""Named undo and redo steps, which bring back the selection with the score."""

from dataclasses import dataclass

from bachbyte_desktop.editor.patches import ScorePatch
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.score.piece import Score


@dataclass(frozen=True)
class Place:
    """Where the user was at work in one revision of the score."""

    revision: int
    selection: Selection
    cursor_tick: int
    active_track: int


@dataclass(frozen=True)
class _Step:
    label: str
    patch: ScorePatch
    leaves: Place
    reaches: Place


class History:
    def __init__(self) -> None:
        self._undo_steps: list[_Step] = []
        self._redo_steps: list[_Step] = []

    @property
    def undo_label(self) -> str | None:
        return self._undo_steps[-1].label if self._undo_steps else None

    @property
    def redo_label(self) -> str | None:
        return self._redo_steps[-1].label if self._redo_steps else None

    def record(self, label: str, before: tuple[Score, Place], after: tuple[Score, Place]) -> None:
        self._undo_steps.append(_Step(label, ScorePatch(after[0], before[0]), after[1], before[1]))
        self._redo_steps.clear()

    def undo(self, score: Score) -> tuple[Score, Place]:
        return _take_step(score, self._undo_steps, self._redo_steps)

    def redo(self, score: Score) -> tuple[Score, Place]:
        return _take_step(score, self._redo_steps, self._undo_steps)


def _take_step(score: Score, steps: list[_Step], ways_back: list[_Step]) -> tuple[Score, Place]:
    step = steps.pop()
    reached = step.patch.applied(score)
    ways_back.append(_Step(step.label, ScorePatch(reached, score), step.reaches, step.leaves))
    return reached, step.reaches
