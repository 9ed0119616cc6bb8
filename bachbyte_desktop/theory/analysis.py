"""The faults and chords of a changing piece, worked out a few bars at a time.

An edit spoils only the blocks of bars around it, so it costs the same in a piece of any length.
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.notes import Notes, end_ticks, in_order, join, pitched, where
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import Track
from bachbyte_desktop.theory.checker import faults_in
from bachbyte_desktop.theory.choir import Lines, Voice, choir_from
from bachbyte_desktop.theory.chords import Chord, chords_in
from bachbyte_desktop.theory.faults import Fault
from bachbyte_desktop.theory.key_finding import key_at
from bachbyte_desktop.theory.passage import Passage
from bachbyte_desktop.theory.quantising import tidy_timing

_BLOCK_BARS = 4
_BARS_BEFORE, _BARS_AFTER = 1, 1  # that a rule may look at


class Analysis:
    def __init__(self, score: Score) -> None:
        self.score = score
        self.voices: tuple[Voice, ...] = ()
        self._lines: list[Lines] = []
        self._keys: dict[int, Key] = {}  # by the tick of the signature
        self._faults: dict[int, list[Fault]] = {}  # by block, for those that have any
        self._chords: dict[int, list[Chord]] = {}
        self._named: set[int] = set()  # other blocks keep their old chords, rather than flicker
        self._unchecked: set[int] = set()
        self._start_afresh()

    @property
    def is_complete(self) -> bool:
        return not self._unchecked

    def follow(self, score: Score) -> None:
        """Take up a new state of the piece. Its faults are known once check_more has run out."""
        old, self.score = self.score, score
        if _frame_of(old) != _frame_of(score):
            self._start_afresh()
            return
        spans = []
        for index, (before, after) in enumerate(zip(old.tracks, score.tracks, strict=True)):
            if span := _changed_span(before.notes, after.notes):
                spans.append(span)
                self._lines[index] = Lines.of(after, score.ticks_per_quarter)
        if not spans:
            return
        start_tick, end_tick = min(span[0] for span in spans), max(span[1] for span in spans)
        first_key_tick = self._key_tick(start_tick)
        keys = (each for each in self._keys.items() if first_key_tick <= each[0] <= end_tick)
        if choir_from(self._lines) != self.voices or any(key_at(score, t) != k for t, k in keys):
            self._start_afresh()
        else:
            self._spoil(self._blocks(start_tick, end_tick, _BARS_AFTER, _BARS_BEFORE))

    def check_more(self) -> None:
        """Check one more block, while the analysis is not complete."""
        self._check(self._unchecked.pop())

    def check_between(self, start_tick: int, end_tick: int) -> list[Fault]:
        """Return the faults of a stretch, leaving the rest of the piece unchecked."""
        for block in self._unchecked.intersection(self._blocks(start_tick, end_tick)):
            self._unchecked.remove(block)
            self._check(block)
        return [fault for fault in self.faults() if start_tick <= fault.tick <= end_tick]

    def faults(self) -> list[Fault]:
        """Return those found so far, in order of time."""
        return [fault for block in sorted(self._faults) for fault in self._faults[block]]

    def chords(self, start_tick: int, end_tick: int) -> Iterator[Chord]:
        """Yield the chords that were last named in and around a stretch."""
        for block in self._blocks(start_tick, min(end_tick, self.score.end_tick)):
            yield from self._chords.get(block, ())

    def name_more(self, start_tick: int, end_tick: int) -> bool:
        """Name the chords of one more block in a stretch, and say if any needed it."""
        for block in self._blocks(start_tick, min(end_tick, self.score.end_tick)):
            if block not in self._named:
                self._chords[block] = self._name_chords(block)
                self._named.add(block)
                return True
        return False

    def _start_afresh(self) -> None:
        score = self.score
        self._lines = [Lines.of(track, score.ticks_per_quarter) for track in score.tracks]
        self.voices = choir_from(self._lines)
        self._keys, self._faults, self._named, self._unchecked = {}, {}, set(), set()
        if self.voices:
            self._unchecked.update(self._blocks(0, score.end_tick))

    def _spoil(self, blocks: range) -> None:
        for block in blocks:
            self._faults.pop(block, None)
            self._named.discard(block)
        if self.voices:
            self._unchecked.update(blocks)

    def _check(self, block: int) -> None:
        start_tick, end_tick = self._ticks_of(block)
        around = self._tidy_excerpt(block, {voice.track_index for voice in self.voices})
        if not pitched(around.all_notes()).size:
            return
        found = [
            fault
            for start, end, key in self._keys_between(start_tick, end_tick)
            for fault in faults_in(Passage(around, self.voices, key))
            if start <= fault.tick < end
        ]
        if found:
            self._faults[block] = found

    def _name_chords(self, block: int) -> list[Chord]:
        notes = pitched(self._tidy_excerpt(block, set(range(len(self.score.tracks)))).all_notes())
        return [
            chord
            for start, end, key in self._keys_between(*self._ticks_of(block))
            for chord in chords_in(notes, list(self.score.bars.between(start, end)), key)
            if start <= chord.tick < end
        ]

    def _blocks(self, start: int, end: int, bars_before: int = 0, bars_after: int = 0) -> range:
        first, last = self.score.bars.at(start).number, self.score.bars.at(end).number
        return range(
            max(first - bars_before, 0) // _BLOCK_BARS, (last + bars_after) // _BLOCK_BARS + 1
        )

    def _ticks_of(self, block: int, bars_before: int = 0, bars_after: int = 0) -> tuple[int, int]:
        first = self.score.bars.numbered(block * _BLOCK_BARS - bars_before)
        following = self.score.bars.numbered((block + 1) * _BLOCK_BARS + bars_after)
        return first.start_tick, following.start_tick

    def _tidy_excerpt(self, block: int, track_indexes: set[int]) -> Score:
        start_tick, end_tick = self._ticks_of(block, _BARS_BEFORE, _BARS_AFTER)
        tracks = []
        for index, track in enumerate(self.score.tracks):
            stop = bisect_left(track.notes["start_tick"], end_tick) if index in track_indexes else 0
            notes = track.notes[:stop]
            wanted = (end_ticks(notes) > start_tick) & (notes["length_ticks"] > 0)
            tracks.append(Track("", in_order(where(notes, wanted))))
        excerpt = replace(self.score, tracks=tuple(tracks))
        return tidy_timing(excerpt) if excerpt.note_count else excerpt

    def _key_tick(self, tick: int) -> int:
        change = self.score.key_change_at(tick)
        return change.tick if change else 0

    def _keys_between(self, start_tick: int, end_tick: int) -> Iterator[tuple[int, int, Key]]:
        changes = [each.tick for each in self.score.keys if start_tick < each.tick < end_tick]
        for start, end in zip([start_tick, *changes], [*changes, end_tick], strict=True):
            key_tick = self._key_tick(start)
            if key_tick not in self._keys:
                self._keys[key_tick] = key_at(self.score, key_tick)
            yield start, end, self._keys[key_tick]


def check(score: Score) -> list[Fault]:
    """Return every fault of a piece, in order of time."""
    return Analysis(score).check_between(0, score.end_tick)


def _frame_of(score: Score) -> tuple[object, ...]:
    """Return what, apart from the notes, the analysis depends on."""
    names = [(track.name, track.program) for track in score.tracks]
    return names, score.ticks_per_quarter, score.meters, score.keys, score.fermatas


def _changed_span(before: Notes, after: Notes) -> tuple[int, int] | None:
    """Return the stretch that holds every note in which two states of a track differ."""
    if before is after:
        return None
    common = min(len(before), len(after))

    def agreeing(these: Notes, those: Notes) -> NDArray[np.bool_]:
        words = before.itemsize // 8
        return np.asarray((these.view(np.int64) == those.view(np.int64)).reshape(-1, words).all(1))

    head = int(np.append(agreeing(before[:common], after[:common]), False).argmin())
    ends = agreeing(before[len(before) - common :], after[len(after) - common :])
    tail = min(int(np.append(ends[::-1], False).argmin()), common - head)
    changed = join([before[head : len(before) - tail], after[head : len(after) - tail]])
    if not len(changed):
        return None
    return int(changed["start_tick"].min()), int(end_ticks(changed).max())
