"""The open piece: its score and history, and where the user is at work in it."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

from bachbyte_desktop.editor.history import History, Place
from bachbyte_desktop.editor.notifier import Notifier
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.score.edits import ids_added
from bachbyte_desktop.score.piece import Score

Edit = Callable[[Score], Score]
Selector = Callable[[Score, Score], Selection]  # of the scores before and after an edit


def added_notes(before: Score, after: Score) -> Selection:
    """Select what an edit added."""
    return Selection.of(ids_added(before, after))


class Document:
    def __init__(self, score: Score | None = None) -> None:
        self.loaded = Notifier[[]]()  # another piece took this one's place
        self.score_changed = Notifier[[]]()
        self.selection_changed = Notifier[[]]()
        self.cursor_moved = Notifier[[]]()
        self.active_track_changed = Notifier[[]]()
        self.changed = Notifier[[]]()  # after any of those, and after saving
        self._revisions = count(1)
        self._score = score or Score()
        self._place = Place(0, Selection(), 0, 0)
        self._history = History()
        self._saved_revision: int | None = 0
        self._open_gesture: object = None

    @property
    def score(self) -> Score:
        return self._score

    @property
    def selection(self) -> Selection:
        return self._place.selection

    @property
    def cursor_tick(self) -> int:
        return self._place.cursor_tick

    @property
    def active_track(self) -> int:
        """The index of the track that new notes go to."""
        return self._place.active_track

    @property
    def revision(self) -> int:
        """Names this state of the score. Undo brings back an earlier number; none is reused."""
        return self._place.revision

    @property
    def is_modified(self) -> bool:
        return self.revision != self._saved_revision

    @property
    def undo_label(self) -> str | None:
        return self._history.undo_label

    @property
    def redo_label(self) -> str | None:
        return self._history.redo_label

    def load(self, score: Score, *, modified: bool = False) -> None:
        """Start afresh on another piece. A recovered one counts as modified."""
        place = Place(next(self._revisions), Selection(), 0, 0)
        self._history = History()
        self._saved_revision = None if modified else place.revision
        self._open_gesture = None
        self._go_to(score if score.tracks else replace(score, tracks=Score().tracks), place)
        self.loaded.emit()

    def mark_saved(self) -> None:
        self._saved_revision = self.revision
        self.changed.emit()

    def apply(
        self,
        label: str,
        edit: Edit,
        *,
        select: Selection | Selector | None = None,
        cursor_tick: int | None = None,
        active_track: int | None = None,
        gesture: object = None,
    ) -> None:
        """Change the score, as one undo step. An edit that changes nothing leaves no step.

        Edits in a row that name the same gesture, such as one drag of a slider, share a step.
        """
        before, after = self._score, edit(self._score)
        place = _rescaled(self._place, before, after)
        selection = select(before, after) if callable(select) else select
        place = Place(
            place.revision,
            (place.selection if selection is None else selection).within(after),
            place.cursor_tick if cursor_tick is None else cursor_tick,
            min(
                place.active_track if active_track is None else active_track, len(after.tracks) - 1
            ),
        )
        if after == before:
            self._go_to(before, place)
            return
        place = replace(place, revision=next(self._revisions))
        goes_on = gesture is not None and gesture is self._open_gesture
        start = self._history.undo(before) if goes_on else (before, self._place)
        self._history.record(label, start, (after, place))
        self._open_gesture = gesture
        self._go_to(after, place)

    def undo(self) -> None:
        if self.undo_label is not None:
            self._open_gesture = None
            self._go_to(*self._history.undo(self._score))

    def redo(self) -> None:
        if self.redo_label is not None:
            self._go_to(*self._history.redo(self._score))

    def select(self, selection: Selection) -> None:
        self._go_to(self._score, replace(self._place, selection=selection.within(self._score)))

    def move_cursor(self, tick: int) -> None:
        self._go_to(self._score, replace(self._place, cursor_tick=max(tick, 0)))

    def activate_track(self, index: int) -> None:
        index = min(max(index, 0), len(self._score.tracks) - 1)
        self._go_to(self._score, replace(self._place, active_track=index))

    def _go_to(self, score: Score, place: Place) -> None:
        old = self._place
        news = [
            notifier
            for notifier, happened in (
                (self.score_changed, place.revision != old.revision),
                (self.selection_changed, place.selection != old.selection),
                (self.cursor_moved, place.cursor_tick != old.cursor_tick),
                (self.active_track_changed, place.active_track != old.active_track),
            )
            if happened
        ]
        if self.selection_changed not in news:
            place = replace(place, selection=old.selection)  # so that undo steps share one array
        self._score, self._place = score, place
        for notifier in [*news, self.changed] if news else []:
            notifier.emit()


def _rescaled(place: Place, before: Score, after: Score) -> Place:
    """Keep the cursor and the chosen bars where they are when an edit raises the resolution."""
    if after.ticks_per_quarter == before.ticks_per_quarter:
        return place

    def scaled(tick: int) -> int:
        return tick * after.ticks_per_quarter // before.ticks_per_quarter

    bars = place.selection.bar_ticks
    selection = replace(place.selection, bar_ticks=bars and (scaled(bars[0]), scaled(bars[1])))
    return replace(place, selection=selection, cursor_tick=scaled(place.cursor_tick))
