"""Finding the note under the pointer."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from bachbyte_desktop.editor.document import Document
from bachbyte_desktop.editor.viewport import Viewport
from bachbyte_desktop.score.edits import id_table
from bachbyte_desktop.score.notes import Notes, end_ticks, where

Part = Literal["start", "body", "end"]
NARROWEST_NOTE = 3  # pixels, so that even a note of no length can be clicked
_EDGE_WIDTH = 6


@dataclass(frozen=True, eq=False)
class Hit:
    track_index: int
    note: Notes  # just the one
    part: Part

    @property
    def id(self) -> int:
        return int(self.note["id"][0])


def note_at(document: Document, view: Viewport, x: float, y: float) -> Hit | None:
    """Return the note that is drawn on top: a selected one, else the active track's."""
    pitch, found = view.pitch_at(y), []
    selected = id_table(document.score, document.selection.ids)
    for index, track in enumerate(document.score.tracks):
        row = where(track.notes, track.notes["pitch"] == pitch)
        lefts = view.x_of(row["start_tick"])
        rights = np.maximum(view.x_of(end_ticks(row)), lefts + NARROWEST_NOTE)
        for at in np.flatnonzero((lefts <= x) & (x < rights)):
            edge = min(_EDGE_WIDTH, (rights[at] - lefts[at]) / 4)
            part: Part = "body"
            if x >= rights[at] - edge or x < lefts[at] + edge / 2:
                part = "end" if x >= rights[at] - edge else "start"
            height = (selected[row["id"][at]], index == document.active_track, index, at)
            found.append((height, Hit(index, row[at : at + 1], part)))
    return max(found, key=lambda each: each[0])[1] if found else None
