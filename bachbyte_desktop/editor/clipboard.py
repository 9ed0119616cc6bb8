"""Copied notes. They are pasted exactly as they were copied, whatever the snap."""

from dataclasses import dataclass, replace
from math import gcd

import numpy as np

from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.score.edits import add_notes, id_table, notes_with
from bachbyte_desktop.score.lyrics import Lyrics
from bachbyte_desktop.score.notes import Notes, changed, end_ticks, join
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.rhythm import shifted
from bachbyte_desktop.score.timeline import finer
from bachbyte_desktop.score.track_edits import add_track, at_home_in


@dataclass(frozen=True, eq=False)
class Clip:
    notes: dict[int, Notes]  # by the index of their track, counted from the clip's own start
    length_ticks: int
    ticks_per_quarter: int
    lyrics: Lyrics
    fermatas: tuple[int, ...]

    @classmethod
    def of(cls, score: Score, selection: Selection) -> "Clip":
        """Copy the selected notes with their syllables, and the fermatas of chosen bars."""
        start_tick, end_tick = selection.span(score) or (0, 0)
        by_track = enumerate(notes_with(score, selection.ids))
        chosen = id_table(score, selection.ids)
        held = (tick for tick in score.fermatas if start_tick <= tick < end_tick)
        return cls(
            {index: shifted(notes, -start_tick) for index, notes in by_track if len(notes)},
            end_tick - start_tick,
            score.ticks_per_quarter,
            {note_id: sung for note_id, sung in score.lyrics.items() if chosen[note_id]},
            tuple(tick - start_tick for tick in held) if selection.bar_ticks else (),
        )

    def refined(self, score: Score) -> Score:
        """Return the score at a resolution that holds these notes."""
        notes = join(self.notes.values())
        ticks = np.r_[notes["start_tick"], notes["length_ticks"], self.length_ticks]
        unit_ticks = gcd(int(np.gcd.reduce(ticks)), self.ticks_per_quarter)
        return finer(score, self.ticks_per_quarter // unit_ticks)

    def destinations(self, active_track: int | None) -> list[int]:
        """One track's notes go to the active track, and several tracks' to their own."""
        return list(self.notes) if active_track is None or len(self.notes) > 1 else [active_track]

    def length_in(self, score: Score) -> int:
        return self.length_ticks * score.ticks_per_quarter // self.ticks_per_quarter

    def pasted(self, score: Score, at_tick: int, destinations: list[int]) -> Score:
        """Add the notes to a score that has been refined for them."""
        unit, own_unit = score.ticks_per_quarter, self.ticks_per_quarter
        lyrics = dict(score.lyrics) if self.lyrics else None
        for own_index, index in zip(self.notes, destinations, strict=True):
            while index >= len(score.tracks):
                score = add_track(score)
            notes = self.notes[own_index]
            if index != own_index:
                notes = at_home_in(score.tracks[index], notes)
            if lyrics is not None:
                new_ids = enumerate(notes["id"].tolist(), score.next_note_id)
                lyrics |= {new: self.lyrics[old] for new, old in new_ids if old in self.lyrics}
            starts = notes["start_tick"] * unit // own_unit
            lengths = end_ticks(notes) * unit // own_unit - starts
            placed = changed(notes, start_tick=at_tick + starts, length_ticks=lengths, locked=False)
            score = add_notes(score, index, placed)
        fermatas = {*score.fermatas, *(at_tick + tick * unit // own_unit for tick in self.fermatas)}
        return replace(score, lyrics=lyrics or score.lyrics, fermatas=tuple(sorted(fermatas)))
