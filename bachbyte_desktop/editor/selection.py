"""What the user has selected: notes, and the bars too if they were chosen on the ruler."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from bachbyte_desktop.score.edits import notes_with
from bachbyte_desktop.score.notes import NoteIds, Notes, end_ticks, join
from bachbyte_desktop.score.piece import Score


@dataclass(frozen=True, eq=False)
class Selection:
    ids: NoteIds = field(default_factory=lambda: np.zeros(0, np.int32))  # in rising order
    bar_ticks: tuple[int, int] | None = None  # where the chosen bars start and end

    @classmethod
    def of(cls, ids: ArrayLike, bar_ticks: tuple[int, int] | None = None) -> "Selection":
        return cls(
            np.flatnonzero(np.bincount(np.asarray(ids, np.int32))).astype(np.int32), bar_ticks
        )

    @classmethod
    def of_bars(cls, score: Score, start_tick: int, end_tick: int) -> "Selection":
        """Select a stretch, with every note that starts in it."""
        notes = score.all_notes()
        inside = (notes["start_tick"] >= start_tick) & (notes["start_tick"] < end_tick)
        return cls.of(notes["id"][inside], (start_tick, end_tick))

    def __bool__(self) -> bool:
        return len(self.ids) > 0 or self.bar_ticks is not None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Selection):
            return NotImplemented
        same_ids = self.ids is other.ids or np.array_equal(self.ids, other.ids)
        return same_ids and self.bar_ticks == other.bar_ticks

    def notes(self, score: Score) -> Notes:
        """Return the selected notes, track after track."""
        return join(notes_with(score, self.ids))

    def is_phrase(self, score: Score) -> bool:
        """Whether this is more than the one note or chord that writing leaves selected."""
        starts = self.notes(score)["start_tick"]
        return self.bar_ticks is not None or bool((starts != starts[:1]).any())

    def span(self, score: Score) -> tuple[int, int] | None:
        """Return the start and end tick of the chosen bars, or else of the selected notes."""
        if self.bar_ticks or not self:
            return self.bar_ticks
        notes = self.notes(score)
        return int(notes["start_tick"].min()), int(end_ticks(notes).max())

    def within(self, score: Score) -> "Selection":
        """Leave out the notes that a score no longer has."""
        if not len(self.ids):
            return self
        present = notes_with(score, self.ids)
        if sum(map(len, present)) == len(self.ids):
            return self
        return Selection.of(join(present)["id"], self.bar_ticks)
