"""Dragging notes to another time and pitch, or with Ctrl dragging out a copy."""

from bachbyte_desktop.editor.document import added_notes
from bachbyte_desktop.editor.gestures.gesture import Pointer
from bachbyte_desktop.editor.gestures.note_drag import NoteDrag
from bachbyte_desktop.score.edits import add_notes
from bachbyte_desktop.score.notes import Notes, join
from bachbyte_desktop.score.rhythm import shifted
from bachbyte_desktop.theory.transposing import Reach, by_semitones


class Move(NoteDrag):
    _ticks = _semitones = 0
    _copying = False
    _reach: Reach | None = None

    def drag(self, pointer: Pointer) -> None:
        # The notes stop together at an edge, or a chord would lose its intervals there.
        self._reach = self._reach or Reach.of(join(self.held))
        first_tick = min(int(notes["start_tick"][0]) for notes in self.held if len(notes))
        travel = self.snapped_travel(int(self.grabbed["start_tick"][0]), pointer)
        semitones = self._reach.limited(pointer.pitch - self.press.pitch)
        has_new_pitch = semitones != self._semitones
        self._ticks, self._semitones = max(travel, -first_tick), semitones
        self._copying = pointer.ctrl
        self.show([self._moved(notes) for notes in self.held], copying=self._copying)
        if has_new_pitch:
            self.workbench.touched.emit(self.hit.track_index, self._moved(self.grabbed))

    def drop(self) -> None:
        if not (self._ticks or self._semitones):
            return
        if self._copying:
            score = self.score
            for index, notes in self.preview.held:
                score = add_notes(score, index, notes)
            self.document.apply("Copy Notes", lambda _: score, select=added_notes)
        else:
            self.commit("Move Notes", self._moved)

    def _moved(self, notes: Notes) -> Notes:
        assert self._reach
        notes = shifted(notes, self._ticks)
        if not self._semitones:
            return notes
        return by_semitones(notes, self._semitones, drums_too=self._reach.only_drums)
