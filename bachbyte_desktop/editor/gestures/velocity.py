"""In the velocity lane: sweep a line over the stems, or drag the selected ones together."""

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.editor.gestures.gesture import Gesture, Pointer, Preview
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.score.edits import change_notes, notes_with
from bachbyte_desktop.score.notes import Notes, changed, join, where

LOUDEST = 127


class SetVelocity(Gesture):
    """Works on the selection if one of its stems is pressed, and else on the active track."""

    def __init__(self, workbench: Workbench, press: Pointer, reach_quarters: float) -> None:
        super().__init__(workbench, press)
        self._reach_ticks = reach_quarters * self.score.ticks_per_quarter
        self._last = press
        selection = self.document.selection
        self._together = bool(self._passed(selection.notes(self.score), press).any())
        if not self._together:
            notes = self.score.tracks[self.document.active_track].notes
            selection = Selection.of(notes["id"])
        ids = workbench.editable_ids(selection) if selection else selection.ids
        self._notes = notes_with(self.score, ids)
        self._velocities = np.zeros(self.score.next_note_id, np.int16)  # by id; 0 is untouched
        pressed = join(where(notes, self._passed(notes, press)) for notes in self._notes)
        self._pressed_velocity = int(pressed["velocity"].max(initial=0))
        self.move(press)

    def move(self, pointer: Pointer) -> None:
        for notes in self._notes:
            if self._together:
                wanted = notes["velocity"] + pointer.pitch - self._pressed_velocity
            else:
                notes = where(notes, self._passed(notes, pointer))
                ends = sorted((end.tick_in(self.score), end.pitch) for end in (self._last, pointer))
                wanted = np.interp(notes["start_tick"], *np.transpose(ends)).round()
            self._velocities[notes["id"]] = np.clip(wanted, 1, LOUDEST)
        self._last = pointer
        ids = np.flatnonzero(self._velocities).astype(np.int32)
        held = [(index, self._set(notes)) for index, notes in enumerate(self._notes) if len(notes)]
        hidden = self.preview.hidden
        self.preview = Preview(hidden if len(ids) == len(hidden.ids) else Selection(ids), held)

    def finish(self) -> None:
        ids = self.preview.hidden.ids
        self.document.apply("Set Velocity", lambda score: change_notes(score, ids, self._set))
        self.workbench.sound(notes_with(self.document.score, ids))

    def _passed(self, notes: Notes, pointer: Pointer) -> NDArray[np.bool_]:
        first, last = sorted(end.tick_in(self.score) for end in (self._last, pointer))
        starts = notes["start_tick"]
        return (starts >= first - self._reach_ticks) & (starts <= last + self._reach_ticks)

    def _set(self, notes: Notes) -> Notes:
        velocities = self._velocities.take(notes["id"])
        return changed(where(notes, velocities > 0), velocity=velocities[velocities > 0])
