"""Rubbing out the note under the pointer, and every note that it is dragged across."""

import numpy as np

from bachbyte_desktop.editor.gestures.gesture import Gesture, Pointer, Preview
from bachbyte_desktop.editor.gestures.hit import Hit
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.score.edits import remove_notes
from bachbyte_desktop.score.notes import NoteIds, end_ticks, sounding, where


class Erase(Gesture):
    def __init__(self, workbench: Workbench, press: Pointer, hit: Hit | None) -> None:
        super().__init__(workbench, press)
        self._last = press
        # A note in unison with the one that was aimed at is spared, until the pointer leaves it.
        self._spared = np.zeros(0, np.int32)
        if hit:
            self.preview = Preview(Selection(workbench.editable_ids(Selection.of([hit.id]))))
            self._spared = self._crossed(press, press)

    def move(self, pointer: Pointer) -> None:
        crossed = np.setdiff1d(self._crossed(self._last, pointer), self._spared)
        self._spared = np.intersect1d(self._spared, self._crossed(pointer, pointer))
        self._last = pointer
        if len(crossed := np.setdiff1d(crossed, self.preview.hidden.ids)):
            self.preview = Preview(Selection.of(np.r_[self.preview.hidden.ids, crossed]))

    def finish(self) -> None:
        self.document.apply("Erase", lambda score: remove_notes(score, self.preview.hidden.ids))

    def _crossed(self, start: Pointer, end: Pointer) -> NoteIds:
        """Follow the whole line between two points, since a quick hand jumps over notes."""
        ticks = np.array([start.tick_in(self.score), end.tick_in(self.score)])
        rise, found = end.pitch - start.pitch, []
        for track in self.score.tracks:
            near = sounding(track.notes, ticks.min(), ticks.max() + 1) & ~track.notes["locked"]
            notes = where(track.notes, near & (not track.locked))
            rows = notes["pitch"] - start.pitch
            # The shares of the way at which the line enters and leaves each note's row.
            edges = np.stack([rows - 0.5, rows + 0.5]) / (rise or 1e-9)
            first, last = np.sort(ticks[0] + np.clip(edges, 0, 1) * np.diff(ticks), axis=0)
            on_the_way = (rows >= min(rise, 0)) & (rows <= max(rise, 0))
            crossed = on_the_way & (notes["start_tick"] <= last) & (end_ticks(notes) > first)
            found.append(notes["id"][crossed])
        return np.concatenate(found)
