"""Plays a score by keeping its output supplied a little ahead of the output's own clock."""

import math
from collections import deque
from dataclasses import dataclass

from bachbyte_desktop.playback.feed import Feed, Output
from bachbyte_desktop.playback.messages import Control
from bachbyte_desktop.playback.parts import VoicingOf
from bachbyte_desktop.playback.schedule import UNACCOMPANIED, Accompaniment, Schedule
from bachbyte_desktop.score.piece import Score

TickRange = tuple[int, int]

# How long the caller may stall before anything is heard of it.
_AHEAD_MS = 2500
# How much one call plans, so that none takes long even in very dense music.
_STEP_MS = 500
# Room to set instruments and lift old keys before the first note.
_START_DELAY_MS = 4
_SHORTEST_LOOP_MS = 20
_SENDER = 1


@dataclass(frozen=True)
class _Pass:
    """One unbroken run through the score: each time round a loop is another."""

    start_ms: float
    start_tick: float
    end_tick: int
    offset_ms: float  # the clock's time less the score's
    repeats: bool


class Transport:
    """Call advance() a few times a second while it plays."""

    def __init__(self, output: Output, voicing_of: VoicingOf) -> None:
        self._output = output
        self._voicing_of = voicing_of
        self._feed = Feed(output, _SENDER)
        self._schedule: Schedule
        self._loop: TickRange | None = None
        self._stop_tick: int | None = None
        self._passes: deque[_Pass] = deque()  # the one sounding, then those planned
        self._planned_tick = 0
        self._release_ticks: dict[Control, int] = {}  # of the keys held at the planned tick
        self._ends_at_ms: float | None = None

    @property
    def is_playing(self) -> bool:
        return bool(self._passes)

    @property
    def position_tick(self) -> int | None:
        return round(self.tick_at(self._output.now_ms())) if self.is_playing else None

    def play(
        self,
        score: Score,
        start_tick: int = 0,
        end_tick: int | None = None,
        loop: TickRange | None = None,
        accompaniment: Accompaniment = UNACCOMPANIED,
    ) -> None:
        """Play, or seek if playing. It stops at the end tick, or else when the score is over."""
        self._schedule = Schedule(score, self._voicing_of, accompaniment)
        self._stop_tick, self._loop = end_tick, loop
        now_ms = self._feed.take_back()
        self._feed.bring_to(now_ms, {})
        self._restart(now_ms + _START_DELAY_MS, start_tick)

    def change(
        self,
        score: Score,
        loop: TickRange | None = None,
        accompaniment: Accompaniment = UNACCOMPANIED,
    ) -> None:
        """Go on from the same place with other notes, tempos or options, restriking nothing."""
        if not self.is_playing:
            return
        schedule = Schedule(score, self._voicing_of, accompaniment)
        finer = score.ticks_per_quarter / self._schedule.score.ticks_per_quarter
        now_ms = self._feed.take_back()
        tick = self.tick_at(now_ms) * finer
        if self._stop_tick is not None:
            self._stop_tick = round(self._stop_tick * finer)
        self._schedule, self._loop = schedule, loop
        self._restart(now_ms, tick)

    def stop(self) -> None:
        self._feed.bring_to(self._feed.take_back(), {})
        self._passes.clear()

    def advance(self) -> None:
        """Plan a little further, and notice the end."""
        if not self.is_playing:
            return
        now_ms = self._output.now_ms()
        self._feed.forget_arrived()
        while len(self._passes) > 1 and self._passes[1].start_ms <= now_ms:
            self._passes.popleft()
        if self._ends_at_ms is not None:
            if now_ms > self._ends_at_ms:
                self._passes.clear()
        elif self._ms_at(self._planned_tick) < now_ms:
            # After a long stall, go on from where the music broke off and not in a burst.
            self._restart(self._feed.take_back(), self._planned_tick)
        else:
            self._plan_until(min(self._ms_at(self._planned_tick) + _STEP_MS, now_ms + _AHEAD_MS))

    def tick_at(self, ms: float) -> float:
        """Return the position at about the present time on the output's clock, while playing."""
        ms = min(ms, self._ms_at(self._planned_tick) - 1)
        begun = [each for each in self._passes if each.start_ms <= ms]
        current = begun[-1] if begun else self._passes[0]
        if ms <= current.start_ms:
            return current.start_tick
        return self._schedule.timing.tick_at(ms - current.offset_ms)

    def _restart(self, at_ms: float, tick: float) -> None:
        self._passes.clear()
        self._ends_at_ms = None
        self._begin_pass(at_ms, tick)
        self._plan_until(at_ms + _STEP_MS)

    def _begin_pass(self, at_ms: float, tick: float) -> None:
        score, timing = self._schedule.score, self._schedule.timing
        repeats = False
        if self._stop_tick is not None:
            end_tick = self._stop_tick
        elif self._loop and tick < self._loop[1]:
            end_tick = self._loop[1]
            repeats = timing.ms_at(end_tick) - timing.ms_at(self._loop[0]) >= _SHORTEST_LOOP_MS
        else:
            end_tick = score.end_tick
        self._planned_tick = math.ceil(tick)
        end_tick = max(end_tick, self._planned_tick)
        self._passes.append(_Pass(at_ms, tick, end_tick, at_ms - timing.ms_at(tick), repeats))
        wanted = self._schedule.settings_before(self._planned_tick)
        self._release_ticks = {}
        for _, release_tick, key, velocity in self._schedule.held_over(self._planned_tick):
            wanted[key] = velocity
            self._release_ticks[key] = max(release_tick, self._release_ticks.get(key, 0))
        self._feed.bring_to(round(at_ms), wanted)

    def _plan_until(self, until_ms: float) -> None:
        while True:
            current = self._passes[-1]
            until_tick = math.ceil(self._schedule.timing.tick_at(until_ms - current.offset_ms))
            self._plan_ticks(max(self._planned_tick, min(until_tick, current.end_tick)))
            if self._planned_tick < current.end_tick:
                return
            end_ms = self._ms_at(current.end_tick)
            if not (current.repeats and self._loop):
                self._feed.bring_to(end_ms, {})
                self._ends_at_ms = end_ms
                return
            self._feed.bring_to(end_ms, self._schedule.drone)
            unrounded_ms = current.offset_ms + self._schedule.timing.ms_at(current.end_tick)
            self._begin_pass(unrounded_ms, self._loop[0])

    def _plan_ticks(self, end_tick: int) -> None:
        for tick, control, value in self._schedule.changes(self._planned_tick, end_tick):
            self._feed.send(self._ms_at(tick), control, value)
        releases = self._release_ticks
        strikes = self._schedule.strikes(self._planned_tick, end_tick)
        for tick, release_tick, key, velocity in strikes:
            if releases.get(key, math.inf) <= tick:
                self._feed.send(self._ms_at(releases.pop(key)), key, 0)
            self._feed.send(self._ms_at(tick), key, velocity)
            # Notes in unison on one channel share a key, which the longest of them lifts.
            releases[key] = max(release_tick, releases.get(key, 0))
        for key in [key for key, tick in releases.items() if tick < end_tick]:
            self._feed.send(self._ms_at(releases.pop(key)), key, 0)
        self._planned_tick = end_tick

    def _ms_at(self, tick: int) -> int:
        return round(self._passes[-1].offset_ms + self._schedule.timing.ms_at(tick))
