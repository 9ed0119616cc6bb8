"""Dragging either end of the selected notes."""

from bachbyte_desktop.editor.gestures.gesture import Pointer
from bachbyte_desktop.editor.gestures.note_drag import NoteDrag
from bachbyte_desktop.score.notes import Notes, end_ticks
from bachbyte_desktop.score.rhythm import lengthened, started_earlier


class Resize(NoteDrag):
    _travel_ticks = 0
    _shortest_ticks = 1

    def drag(self, pointer: Pointer) -> None:
        edges = end_ticks(self.grabbed) if self.hit.part == "end" else self.grabbed["start_tick"]
        self._travel_ticks = self.snapped_travel(int(edges[0]), pointer)
        self._shortest_ticks = self.snap_for(pointer).step_ticks(self.score, int(edges[0]))
        self.show([self._resized(notes) for notes in self.held])

    def drop(self) -> None:
        if self._travel_ticks:
            self.commit("Resize Notes", self._resized)
            self.remember(self._resized(self.grabbed))

    def _resized(self, notes: Notes) -> Notes:
        if self.hit.part == "end":
            return lengthened(notes, self._travel_ticks, self._shortest_ticks)
        return started_earlier(notes, -self._travel_ticks, self._shortest_ticks)
