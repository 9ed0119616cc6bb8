"""Drawing a note: a click gives it the last length, and a drag sets its own."""

from fractions import Fraction

from bachbyte_desktop.editor.document import added_notes
from bachbyte_desktop.editor.gestures.gesture import Gesture, Pointer, Preview
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.score.edits import add_notes
from bachbyte_desktop.score.timeline import finer


class Draw(Gesture):
    def __init__(self, workbench: Workbench, press: Pointer) -> None:
        super().__init__(workbench, press)
        self._track_index = self.document.active_track
        workbench.require_unlocked(self._track_index)
        quarters = workbench.choices.note_quarters
        self.score = finer(workbench.choices.snap.refined(self.score), quarters.denominator)
        self._start_tick = self.snap_for(press).grid(self.score).floor(press.tick_in(self.score))
        self._show(max(1, round(quarters * self.score.ticks_per_quarter)))
        workbench.touched.emit(self._track_index, self._note)

    def move(self, pointer: Pointer) -> None:
        tick = max(pointer.tick_in(self.score), self._start_tick)
        snap = self.snap_for(pointer)
        length_ticks = snap.grid(self.score).after(tick) - self._start_tick
        self._show(
            length_ticks if snap.quarters else max(length_ticks, snap.step_ticks(self.score, 0))
        )

    def finish(self) -> None:
        score = add_notes(self.score, self._track_index, self._note)
        self.document.apply("Draw Note", lambda _: score, select=added_notes)
        length_ticks = int(self._note["length_ticks"][0])
        self.workbench.choose(note_quarters=Fraction(length_ticks, score.ticks_per_quarter))

    def _show(self, length_ticks: int) -> None:
        self._note = self.workbench.new_note(self._start_tick, length_ticks, self.press.pitch)
        self.preview = Preview(held=[(self._track_index, self._note)], selection=Selection())
