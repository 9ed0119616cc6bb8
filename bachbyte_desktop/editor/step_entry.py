"""Writing notes one after another at the cursor, from letter keys or a MIDI keyboard."""

from fractions import Fraction

import numpy as np

from bachbyte_desktop.editor.document import added_notes
from bachbyte_desktop.editor.notifier import Notifier
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score.edits import add_notes, change_notes, remove_notes
from bachbyte_desktop.score.notes import (
    HIGHEST_PITCH,
    UNSPELLED,
    Notes,
    changed,
    end_ticks,
    sounding,
    where,
)
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.timeline import finer
from bachbyte_desktop.theory.spelling import LETTER_FIFTHS

NOTE_VALUES = ("64th", "32nd", "sixteenth", "eighth", "quarter", "half", "whole")  # keys 1 to 7
_FIRST_NOTE_NEAR = (69, 64, 57, 50)  # for soprano, alto, tenor and bass


class StepEntry:
    def __init__(self, workbench: Workbench) -> None:
        self.changed = Notifier[[]]()
        self.active = False
        self._workbench = workbench
        self._document = workbench.document
        self._value = NOTE_VALUES.index("quarter")
        self._dotted = False
        self._held_keys: set[int] = set()

    @property
    def quarters(self) -> Fraction:
        quarters = Fraction(2**self._value, 16) * (Fraction(3, 2) if self._dotted else 1)
        return quarters * Fraction(2, 3) if self._workbench.choices.snap.is_triplet else quarters

    @property
    def length_name(self) -> str:
        triplet = " triplet" if self._workbench.choices.snap.is_triplet else ""
        return f"{'dotted ' if self._dotted else ''}{NOTE_VALUES[self._value]}{triplet}"

    def toggle(self) -> None:
        self.active = not self.active
        self._held_keys.clear()
        self.changed.emit()

    def choose_value(self, digit: int) -> None:
        self._value, self._dotted = digit - 1, False
        self.changed.emit()

    def toggle_dot(self) -> None:
        self._dotted = not self._dotted
        self.changed.emit()

    def enter_letter(self, letter: str, *, on_chord: bool = False) -> None:
        """Write the nearest note of that name in the key, or add the next one up to the chord."""
        document = self._document
        sharps = document.score.signature_at(document.cursor_tick).sharps
        natural_fifths = LETTER_FIFTHS[letter]
        alter = (sharps + 5 - natural_fifths) // 7
        pitch_class = (natural_fifths * 7 + alter) % 12
        last = self._last_chord()
        on_chord = on_chord and len(last) > 0
        default = _FIRST_NOTE_NEAR[document.active_track % len(_FIRST_NOTE_NEAR)]
        near = int(last["pitch"].max()) if len(last) else default
        above = near + (pitch_class - near - 1) % 12 + 1
        # As on the staff, a fourth is nearer than a fifth: B lies above F, and F below B.
        is_fourth_up = above - near == 6 and natural_fifths + 7 * alter > sharps + 2
        pitch = above if on_chord or above - near < 6 or is_fourth_up else above - 12
        pitch += 12 * (pitch < 0) - 12 * (pitch > HIGHEST_PITCH)
        self._enter(pitch, self._workbench.choices.velocity, alter, on_chord)

    def enter_pitch(self, pitch: int) -> None:
        """Write a pitch at the cursor, whether step entry is on or not."""
        self._enter(pitch, self._workbench.choices.velocity, UNSPELLED, on_chord=False)

    def enter_rest(self) -> None:
        score, _, end_tick = self._cleared()
        # A rest over silence changes no note, but its end may need the finer ticks.
        self._write("Enter Rest", score, end_tick)

    def tie(self) -> None:
        """Hold the chord that ends at the cursor for one more length."""
        last = self._last_chord()
        ids = last["id"][(end_ticks(last) == self._document.cursor_tick) & ~last["locked"]]
        score, start_tick, end_tick = self._cleared()

        def held(notes: Notes) -> Notes:
            return changed(notes, length_ticks=notes["length_ticks"] + end_tick - start_tick)

        if len(ids):
            self._write("Tie", change_notes(score, ids, held), end_tick)

    def step_back(self) -> None:
        """Take away the chord that ends at the cursor, or go back over a rest."""
        document = self._document
        self._workbench.require_unlocked(document.active_track)
        last = self._last_chord()
        last_end = int(end_ticks(last).max(initial=0))
        if len(last) and last_end >= document.cursor_tick:
            ids = self._workbench.editable_ids(Selection.of(last["id"]))
            start_tick = int(last["start_tick"][0])
            self._write("Delete", remove_notes(document.score, ids), start_tick)
        else:
            ticks = round(self.quarters * document.score.ticks_per_quarter)
            document.move_cursor(max(document.cursor_tick - ticks, last_end))

    def midi_note_on(self, pitch: int, velocity: int) -> None:
        """Write a key's note, if step entry is on. Keys that are down together make a chord."""
        if not self.active:
            return
        on_chord = bool(self._held_keys - {pitch}) and len(self._last_chord()) > 0
        self._held_keys.add(pitch)
        try:
            self._enter(pitch, velocity, UNSPELLED, on_chord, heard=True)
        except BachByteError as refusal:
            self._workbench.refused.emit(refusal)

    def midi_note_off(self, pitch: int) -> None:
        self._held_keys.discard(pitch)

    def _enter(
        self, pitch: int, velocity: int, alter: int, on_chord: bool, heard: bool = False
    ) -> None:
        document, index = self._document, self._document.active_track
        if on_chord:
            self._workbench.require_unlocked(index)
            last = self._last_chord()
            if pitch in last["pitch"]:
                return
            score, cursor_tick = document.score, document.cursor_tick
            start_tick, end_tick = int(last["start_tick"][-1]), int(end_ticks(last)[-1])
        else:
            score, start_tick, end_tick = self._cleared()
            cursor_tick = end_tick
        note = self._workbench.new_note(start_tick, end_tick - start_tick, pitch)
        note = changed(note, velocity=velocity, alter=alter)
        written = add_notes(score, index, note)
        document.apply("Enter Note", lambda _: written, select=added_notes, cursor_tick=cursor_tick)
        self._workbench.worked_on.emit(note)
        if not heard:
            self._workbench.touched.emit(index, note)

    def _write(self, label: str, score: Score, cursor_tick: int) -> None:
        self._document.apply(label, lambda _: score, cursor_tick=cursor_tick)

    def _last_chord(self) -> Notes:
        """Return the active track's last notes to start before the cursor."""
        notes = self._workbench.active_notes
        notes = notes[: np.count_nonzero(notes["start_tick"] < self._document.cursor_tick)]
        return where(notes, notes["start_tick"] == notes["start_tick"].max(initial=0))

    def _cleared(self) -> tuple[Score, int, int]:
        """Make room for one length at the cursor. Return the score, and the room's ticks."""
        document, quarters = self._document, self.quarters
        self._workbench.require_unlocked(document.active_track)
        score = finer(document.score, quarters.denominator)
        start = document.cursor_tick * score.ticks_per_quarter // document.score.ticks_per_quarter
        end = start + max(1, round(quarters * score.ticks_per_quarter))

        def cut_short(notes: Notes) -> Notes:
            earlier = where(notes, notes["start_tick"] < start)
            return changed(earlier, length_ticks=start - earlier["start_tick"])

        notes = score.tracks[document.active_track].notes
        in_the_way = notes["id"][sounding(notes, start, end) & ~notes["locked"]]
        return change_notes(score, in_the_way, cut_short), start, end
