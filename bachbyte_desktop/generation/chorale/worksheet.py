"""One take on its way from a request and a plan to a sketch, and from there back to notes."""

from dataclasses import replace

import numpy as np

from bachbyte_desktop.generation.chorale.cadences import mark_phrase_ends
from bachbyte_desktop.generation.chorale.grid import Grid
from bachbyte_desktop.generation.chorale.stage import Stage
from bachbyte_desktop.generation.plan import Plan
from bachbyte_desktop.generation.request import Texture
from bachbyte_desktop.generation.settings import Smoothing
from bachbyte_desktop.generation.sketch import (
    FREE,
    HELD,
    HIGHEST_PITCH,
    LOWEST_PITCH,
    MOVING,
    NO_GOAL,
    NO_LEANING,
    OPEN,
    STEPS_PER_BEAT,
    STRUCK,
    VOICES,
    Flags,
    Ints,
    Realization,
    Sketch,
)
from bachbyte_desktop.generation.spans import (
    covers,
    notes_within,
    stretches_of,
)
from bachbyte_desktop.score.notes import (
    NO_NOTES,
    Notes,
    changed,
    end_ticks,
    join,
    where,
)


def blank_sketch(grid: Grid, keys: Ints, ends_piece: bool) -> Sketch:
    steps = len(grid)
    return Sketch(
        np.full((steps, VOICES), FREE),
        np.full((steps, VOICES), OPEN),
        grid.beats,
        keys,
        np.full(steps, MOVING),
        np.full(steps, NO_GOAL),
        np.full((steps, VOICES), NO_LEANING),
        ends_piece,
    )


def fix_line(sketch: Sketch, grid: Grid, voice: int, line: Notes, shift: int = 0) -> Flags:
    """Write a line's notes into a sketch, and return the steps that they cover."""
    line = where(line, (line["start_tick"] < grid.ticks[-1]) & (end_ticks(line) > grid.ticks[0]))
    if not len(line):
        return np.zeros(len(grid), np.bool_)
    steps, starts = np.arange(len(grid)), grid.steps_at(line["start_tick"])
    note = starts.searchsorted(steps, "right") - 1
    is_start = starts[note] == steps
    covered: Flags = (note >= 0) & (is_start | (grid.middles < end_ticks(line)[note]))
    pitches = line["pitch"].astype(np.int64)
    moved = pitches + shift
    # What lies outside the models' compass is folded into it by octaves.
    moved += 12 * (-((moved - LOWEST_PITCH) // 12)).clip(0)
    moved -= 12 * (-((HIGHEST_PITCH - moved) // 12)).clip(0)
    # Only a plan's notes have no id; a user's note at pitch 0 is a real one.
    is_rhythm = (pitches == FREE) & (line["id"] < 0)
    sketch.pitches[covered, voice] = np.where(is_rhythm, FREE, moved)[note[covered]]
    sketch.rhythm[covered, voice] = np.where(is_start, STRUCK, HELD)[covered]
    return covered


class Worksheet:
    def __init__(self, stage: Stage, plan: Plan, chance: np.random.Generator) -> None:
        self._stage, self.plan = stage, plan
        request = stage.request
        # These two are by model voice, as the stage's parts are.
        self._free = {voice: plan.room_for(part) for voice, part in stage.parts.items()}
        planned = {voice: self._planned_notes(voice) for voice in stage.parts}
        self._syllables = stage.syllable_ticks()
        lines = join([*(part.line for part in stage.parts.values()), *planned.values()])
        entries = np.append(self._syllables, request.start_tick)
        self.grid = grid = stage.grid.bent_to(np.append(lines["start_tick"], entries))
        self.sketch = sketch = self._staged_sketch()

        # (step, voice): where new notes go, and where the user or the plan has set the rhythm.
        self.writes = np.zeros((len(grid), VOICES), np.bool_)
        given = np.zeros_like(self.writes)
        for voice, part in stage.parts.items():
            given[:, voice] = fix_line(sketch, grid, voice, part.line, stage.shifts[voice])
            self.writes[:, voice] = covers(self._free[voice], grid.middles) & ~given[:, voice]
        self._tune_strikes = (sketch.rhythm == STRUCK).any(1)
        for voice, notes in planned.items():
            given[:, voice] |= fix_line(sketch, grid, voice, notes, stage.shifts[voice])
            self._lean(voice)
        self.sounds = given | self.writes

        self._pace(given)
        self.phrase_ends = plan.all_phrase_ends(request)
        mark_phrase_ends(sketch, grid, request, self.phrase_ends, plan.closes, given, chance)
        self._bring_in(given)

    def lines(self, realization: Realization, smoothing: Smoothing) -> dict[int, Notes]:
        """Return the new notes of each of the request's free voices, at their real pitch."""
        ticks, struck = self.grid.ticks, self._strikes(realization, smoothing)
        lines = {}
        for voice, part in self._stage.parts.items():
            if not len(part.free):
                continue
            writes = self.writes[:, voice]
            starts = np.flatnonzero(struck[:, voice] | np.diff(writes, prepend=False))
            stretches = np.stack([ticks[starts], ticks[np.append(starts[1:], -1)]], 1)
            kept = writes[starts] & (stretches[:, 0] < stretches[:, 1])
            pitches = realization.pitches[starts[kept], voice] - self._stage.shifts[voice]
            pitches += 12 * (pitches < 0) - 12 * (pitches > 127)
            lines[part.voice] = notes_within(stretches[kept], pitches, self._free[voice])
        return lines

    def _strikes(self, realization: Realization, smoothing: Smoothing) -> Flags:
        """Mark, as (step, voice), where a note starts."""
        grid, struck = self.grid, realization.struck.copy()
        if smoothing is Smoothing.OFF:
            struck |= ((np.arange(len(grid)) % self._stage.stride == 0) & grid.open)[:, None]
        if self.sketch.plain:
            struck |= self.sketch.choices & self._tune_strikes[:, None]
        struck[grid.steps_at(self._syllables)] = True
        if smoothing is Smoothing.ALL:
            struck[:] = False
        struck[1:] |= realization.pitches[1:] != realization.pitches[:-1]
        struck[0] = True
        return struck

    def _planned_notes(self, voice: int) -> Notes:
        notes = self.plan.lines.get(self._stage.parts[voice].voice, NO_NOTES)
        return changed(notes_within(stretches_of(notes), notes["pitch"], self._free[voice]), id=-1)

    def _staged_sketch(self) -> Sketch:
        stage = self._stage
        return replace(
            blank_sketch(self.grid, stage.keys, stage.request.cadence),
            ranges=stage.ranges,
            starts_piece=stage.starts_piece,
            note_costs=stage.note_costs,
            heard=tuple(stage.parts),
            plain=stage.request.texture is Texture.PLAIN,
        )

    def _lean(self, voice: int) -> None:
        if leanings := self.plan.leanings.get(self._stage.parts[voice].voice):
            steps = self.grid.steps_at(np.array(list(leanings)))
            self.sketch.leanings[steps, voice] = list(leanings.values())

    def _pace(self, given: Flags) -> None:
        """Say where the voices without a rhythm of their own may move."""
        steps = np.arange(len(self.grid))
        may_move = self.grid.open & (steps % self._stage.stride == 0)
        if self.sketch.plain:
            may_move = steps % STEPS_PER_BEAT == 0
            if self._tune_strikes.any():
                # A chord to each beat on which the tune moves, or else to its first note in it.
                strikes = self._tune_strikes.reshape(-1, STEPS_PER_BEAT)[:, ::2]  # (beat, eighth)
                firsts = strikes & (strikes.cumsum(1) == 1)
                with_tune = firsts.repeat(2, 1).ravel() & (steps % 2 == 0)
                may_move = np.where(given.any(1), with_tune, may_move)
        is_silent = ~self.sounds.any(1)
        self.sketch.rhythm[~given & (~may_move | is_silent)[:, None]] = HELD

    def _bring_in(self, given: Flags) -> None:
        """Let each voice choose a note wherever it enters, on whatever step that is."""
        sketch = self.sketch
        writes = self.writes & ~given
        enters = np.diff(writes, axis=0, prepend=False) & writes
        sketch.rhythm[enters] = STRUCK
        for voice, part in self._stage.parts.items():
            steps = self.grid.steps_at(np.array(list(part.syllables), np.int64))
            steps = steps[steps < len(sketch)]  # a forecast hears only the start of its stretch
            sketch.rhythm[steps[writes[steps, voice]], voice] = STRUCK
        # Every model starts with a chord, so the first notes reach back to the first step.
        first = int(self.sounds.any(1).argmax())
        sketch.pitches[:first], sketch.rhythm[:first] = sketch.pitches[first], HELD
        sketch.rhythm[0] = STRUCK
