"""The document with the tools that work on it: what commands and gestures are handed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from bachbyte_desktop.editor.clipboard import Clip
from bachbyte_desktop.editor.document import Document, Selector
from bachbyte_desktop.editor.notifier import Notifier
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.snap import EIGHTH, Snap, beat_start
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score.edits import notes_with
from bachbyte_desktop.score.fermatas import carry_fermatas
from bachbyte_desktop.score.locks import unlocked
from bachbyte_desktop.score.notes import DEFAULT_VELOCITY, NoteIds, Notes, make_notes, where
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track_edits import at_home_in

Tool = Literal["select", "draw", "erase"]
NotesEdit = Callable[[Score, NoteIds], Score]
_MOST_NOTES_SOUNDED = 8


@dataclass(frozen=True)
class Choices:
    tool: Tool = "draw"
    snap: Snap = EIGHTH
    note_quarters: Fraction = Fraction(1)  # the length of the next note drawn
    velocity: int = DEFAULT_VELOCITY
    shows_note_names: bool = True
    shades_scale: bool = True
    dims_other_voices: bool = False
    shows_velocities: bool = True


class Workbench:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.choices = Choices()
        self.clip: Clip | None = None
        self.chosen = Notifier[[]]()  # the choices changed
        self.touched = Notifier[[int, Notes]]()  # notes of a track that should be heard
        self.sought = Notifier[[int]]()  # the user put the cursor here, and playback may follow
        self.worked_on = Notifier[[Notes]]()  # notes that should be in sight
        self.said = Notifier[[str]]()
        self.refused = Notifier[[BachByteError]]()  # outside a command, which would just raise it

    @property
    def active_notes(self) -> Notes:
        return self.document.score.tracks[self.document.active_track].notes

    def has_notes(self) -> bool:
        return self.document.score.note_count > 0

    def has_selected_notes(self) -> bool:
        return len(self.document.selection.ids) > 0

    def choose(self, **choices: Any) -> None:
        self.choices = replace(self.choices, **choices)
        self.chosen.emit()

    def seek(self, tick: int) -> None:
        self.document.move_cursor(tick)
        self.sought.emit(self.document.cursor_tick)

    def aim_at(self, tick: int, *, exactly: bool = False) -> None:
        """Make the beat at a tick the place that marks and bars go to, unless its bar is chosen."""
        document = self.document
        start_tick, end_tick = document.selection.bar_ticks or (0, 0)
        if exactly or not start_tick <= tick < end_tick:
            document.select(Selection())
            document.move_cursor(tick if exactly else beat_start(document.score, tick))

    def select(self, selection: Selection) -> None:
        """Select notes, and make a track that holds some of them the active one."""
        counts = [len(notes) for notes in notes_with(self.document.score, selection.ids)]
        if any(counts) and not counts[self.document.active_track]:
            self.document.activate_track(int(np.flatnonzero(counts)[0]))
        self.document.select(selection)

    def editable_ids(self, selection: Selection | None = None) -> NoteIds:
        """Return the selected notes that are not locked, and refuse if all of them are."""
        ids = (selection or self.document.selection).ids
        free = unlocked(self.document.score, ids)
        if len(ids) and not len(free):
            raise BachByteError("These notes are locked. Unlock them, or their track, to edit.")
        return free

    def require_unlocked(self, track_index: int) -> None:
        track = self.document.score.tracks[track_index]
        if track.locked:
            raise BachByteError(f"{track.name} is locked. Unlock the track to change it.")

    def edit_selection(
        self, label: str, edit: NotesEdit, select: Selection | Selector | None = None
    ) -> None:
        """Apply an edit to the selected notes that are not locked."""
        ids = self.editable_ids()
        self.document.apply(
            label, lambda score: carry_fermatas(score, edit(score, ids)), select=select
        )
        self.show_selection()

    def repitch_selection(self, label: str, edit: NotesEdit) -> None:
        self.edit_selection(label, edit)
        self.sound_selection()

    def show_selection(self) -> None:
        self.worked_on.emit(self.document.selection.notes(self.document.score))

    def new_note(self, start_tick: int, length_ticks: int, pitch: int) -> Notes:
        """Make a note for the active track."""
        note = make_notes(start_tick, length_ticks, pitch, velocity=self.choices.velocity)
        return at_home_in(self.document.score.tracks[self.document.active_track], note)

    def sound(self, notes_by_track: list[Notes]) -> None:
        """Let the first chord of some notes be heard."""
        starts = [notes["start_tick"][0] for notes in notes_by_track if len(notes)]
        for index, notes in enumerate(notes_by_track):
            notes = notes[:_MOST_NOTES_SOUNDED]
            if len(notes) and notes["start_tick"][0] == min(starts):
                self.touched.emit(index, where(notes, notes["start_tick"] == min(starts)))

    def sound_selection(self) -> None:
        self.sound(notes_with(self.document.score, self.document.selection.ids))
