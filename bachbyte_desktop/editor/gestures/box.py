"""Selecting with a box: Shift adds and Ctrl toggles. A mere click puts the cursor there."""

import numpy as np

from bachbyte_desktop.editor.gestures.gesture import Gesture, Pointer, Preview
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.score.edits import id_table
from bachbyte_desktop.score.notes import sounding


class Box(Gesture):
    def move(self, pointer: Pointer) -> None:
        first, last = sorted(each.tick_in(self.score) for each in (self.press, pointer))
        lowest, highest = sorted((self.press.pitch, pointer.pitch))
        earlier = self.document.selection if self.press.shift or self.press.ctrl else Selection()
        chosen = id_table(self.score, earlier.ids)
        for track in self.score.tracks:
            pitches = track.notes["pitch"]
            inside = sounding(track.notes, first, last + 1) & (pitches >= lowest)
            ids = track.notes["id"][inside & (pitches <= highest)]
            chosen[ids] = ~chosen[ids] if self.press.ctrl else True
        selection = Selection(np.flatnonzero(chosen).astype(np.int32))
        self.preview = Preview(selection=selection, box=(self.press, pointer))

    def finish(self) -> None:
        if self.preview.selection is not None:
            self.workbench.select(self.preview.selection)
        elif not (self.press.shift or self.press.ctrl):
            self.document.select(Selection())
            grid = self.snap_for(self.press).grid(self.score)
            self.document.move_cursor(int(grid.nearest(self.press.tick_in(self.score))))
