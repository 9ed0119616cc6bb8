"""What moving and resizing share: taking hold of notes, and what a mere click on one does."""

from abc import abstractmethod
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from bachbyte_desktop.editor.gestures.gesture import Gesture, Pointer, Preview
from bachbyte_desktop.editor.gestures.hit import Hit
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.score.edits import change_notes, notes_with
from bachbyte_desktop.score.fermatas import carry_fermatas
from bachbyte_desktop.score.notes import Notes, join


class NoteDrag(Gesture):
    def __init__(self, workbench: Workbench, press: Pointer, hit: Hit) -> None:
        super().__init__(workbench, press)
        self.hit = hit
        self.held: list[Notes] = []  # by track, once the drag has begun
        selection = self.document.selection
        self._was_selected = hit.id in selection.ids
        self.document.activate_track(hit.track_index)
        if not self._was_selected:
            others = selection.ids if press.shift or press.ctrl else selection.ids[:0]
            self.document.select(Selection.of(np.r_[others, hit.id]))
        workbench.touched.emit(hit.track_index, hit.note)

    def move(self, pointer: Pointer) -> None:
        if not self.held:
            self.ids = self.workbench.editable_ids()
            self.score = self.workbench.choices.snap.refined(self.score)
            self.held = notes_with(self.score, self.ids)
            self.grabbed = join(notes_with(self.score, self.hit.note["id"]))
            self.in_place = Selection(self.ids)
        self.drag(pointer)

    def finish(self) -> None:
        if self.held:
            self.drop()
            return
        ids = self.document.selection.ids
        if self.press.ctrl and self._was_selected:
            self.document.select(Selection(ids[ids != self.hit.id]))
        elif not (self.press.ctrl or self.press.shift):
            self.document.select(Selection.of([self.hit.id]))
            self.remember(self.hit.note)

    def commit(self, label: str, change: Callable[[Notes], Notes]) -> None:
        score = change_notes(self.score, self.ids, change)
        if score != self.score:
            notes_only = Selection(self.document.selection.ids)
            self.document.apply(
                label, lambda _: carry_fermatas(self.score, score), select=notes_only
            )

    def show(self, notes_by_track: list[Notes], *, copying: bool = False) -> None:
        held = [(index, notes) for index, notes in enumerate(notes_by_track) if len(notes)]
        self.preview = Preview(Selection() if copying else self.in_place, held)

    def remember(self, note: Notes) -> None:
        """Make the next note that is drawn like this one."""
        if length_ticks := int(note["length_ticks"][0]):
            quarters = Fraction(length_ticks, self.score.ticks_per_quarter)
            self.workbench.choose(note_quarters=quarters, velocity=int(note["velocity"][0]))

    @abstractmethod
    def drag(self, pointer: Pointer) -> None: ...

    @abstractmethod
    def drop(self) -> None: ...
