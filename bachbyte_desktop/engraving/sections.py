"""A long piece in sections that are engraved apart, so that an edit redraws only one."""

from dataclasses import replace

import numpy as np

from bachbyte_desktop.score.key import KeyChange
from bachbyte_desktop.score.marks import marked_until
from bachbyte_desktop.score.notes import Notes, changed, end_ticks, where
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.timeline import delete_time
from bachbyte_desktop.score.track import Track
from bachbyte_desktop.theory.key_finding import key_at

_MOST_NOTES = 700  # on average, in a section
_BAR_COUNTS = (32, 16, 8, 4, 2)


class Sections:
    def __init__(self, score: Score) -> None:
        self.score = score
        self._last_bar = max(score.bars.at(score.end_tick - 1).number, 1)
        notes_in_bar = score.note_count / self._last_bar
        self._bars = next((bars for bars in _BAR_COUNTS if bars * notes_in_bar <= _MOST_NOTES), 1)

    def __len__(self) -> int:
        return -(-self._last_bar // self._bars)

    def index_at(self, tick: int) -> int:
        return min(max(self.score.bars.at(tick).number - 1, 0) // self._bars, len(self) - 1)

    def ticks_of(self, index: int) -> tuple[int, int]:
        numbered = self.score.bars.numbered
        start_tick = numbered(index * self._bars + 1).start_tick if index else 0
        return start_tick, numbered(min((index + 1) * self._bars, self._last_bar)).end_tick

    def cut(self, index: int) -> Score:
        """Return a section as a piece of its own, with only what shows on paper."""
        score = self.score
        start_tick, end_tick = self.ticks_of(index)
        # A note that was played a moment early or held a moment late stays with its own bar.
        slack = score.ticks_per_quarter // 16
        last_start_tick = end_tick - slack * (index + 1 < len(self))
        tracks = []
        for track in score.tracks:
            starts, ends = track.notes["start_tick"], end_ticks(track.notes)
            is_inside = (starts >= start_tick - slack) | (ends > start_tick + slack)
            notes = where(track.notes, is_inside & (starts < last_start_tick))
            tracks.append(Track(track.name, _clipped(notes, start_tick, end_tick)))
        ids = np.concatenate([track.notes["id"] for track in tracks]).tolist()
        # A section alone might seem to be in another key than the piece.
        keys = score.keys if score.keys or len(self) == 1 else (KeyChange(0, key_at(score, 0)),)
        section = replace(
            score,
            tracks=tuple(tracks),
            keys=keys,
            lyrics={note_id: score.lyrics[note_id] for note_id in ids if note_id in score.lyrics},
            events=(),
            title="",
            composer="",
        )
        section = marked_until(section, end_tick)
        return delete_time(section, 0, start_tick) if start_tick else section


def _clipped(notes: Notes, start_tick: int, end_tick: int) -> Notes:
    starts, ends = np.clip([notes["start_tick"], end_ticks(notes)], start_tick, end_tick)
    return changed(notes, start_tick=starts, length_ticks=ends - starts)
