"""Plays the open piece, or a take of it, and keeps up with edits and the loop."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer

from bachbyte_desktop.editor.notifier import Notifier
from bachbyte_desktop.editor.snap import beat_start
from bachbyte_desktop.playback.schedule import UNACCOMPANIED
from bachbyte_desktop.playback.steady_clock import SteadyClock
from bachbyte_desktop.playback.transport import TickRange, Transport
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.sound.engine import Engine
from bachbyte_desktop.ui.workspace import Workspace

_FRAME_MS = 16
_MOST_STALLED_FRAMES = 200


class _Start(NamedTuple):
    start_tick: int
    end_tick: int | None


class Player:
    def __init__(self, workspace: Workspace, engine: Engine) -> None:
        self.changed = Notifier[[]]()  # it has started or stopped, or an option has changed
        self.moved = Notifier[[]]()
        self.position_tick: int | None = None
        self.accompaniment = UNACCOMPANIED
        self.is_looping = False
        # While this gives a score with a start and an end tick, Play plays that.
        self.stand_in: Callable[[], tuple[Score, int, int | None] | None] = lambda: None
        self._document = document = workspace.document
        self._engine = engine
        self._transport = Transport(engine.output, engine.voicing_of)
        self._clock = SteadyClock(engine.output)
        self._other: Score | None = None
        self._waiting: _Start | None = None  # for its instruments to load
        self._is_stale = False
        self._loop_quarters: tuple[Fraction, Fraction] | None = None  # None is the whole piece
        self._timer = QTimer(workspace.window, interval=_FRAME_MS)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        engine.changed.connect(self._take_new_output)
        document.loaded.connect(self._forget_piece)
        document.score_changed.connect(self._mark_stale)
        document.selection_changed.connect(self._follow_chosen_bars)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    @property
    def is_playing_other(self) -> bool:
        return self._other is not None

    @property
    def score(self) -> Score:
        """The score that the position is in."""
        return self._other or self._document.score

    @property
    def loop(self) -> TickRange | None:
        score = self._document.score
        if not self.is_looping:
            return None
        if self._loop_quarters is None:
            return 0, score.bars.line_from(max(score.end_tick, 1))
        start, end = (round(each * score.ticks_per_quarter) for each in self._loop_quarters)
        return start, end

    def play(self) -> None:
        """Play from the cursor, or from the start of the piece or loop if it lies outside."""
        if take := self.stand_in():
            self.play_other(*take)
            return
        first, last = self.loop or (0, self._document.score.end_tick)
        cursor = self._document.cursor_tick
        self.play_range(cursor if first <= cursor < last else first)

    def play_range(self, start_tick: int, end_tick: int | None = None) -> None:
        self._begin(None, _Start(start_tick, end_tick))

    def play_other(self, score: Score, start_tick: int, end_tick: int | None = None) -> None:
        """Play a score that is not the open piece, such as a take, once."""
        self._begin(score, _Start(start_tick, end_tick))

    def pause(self) -> None:
        """Stop, and leave the cursor on the beat that was sounding."""
        tick = None if self._other else self.position_tick
        self.stop()
        if tick is not None:
            self._document.move_cursor(beat_start(self._document.score, tick))

    def stop(self) -> None:
        if self.is_playing:
            self._transport.stop()
            self._timer.stop()
            self._other = self._waiting = self.position_tick = None
            self.moved.emit()
            self.changed.emit()

    def seek(self, tick: int) -> None:
        if self.is_playing:
            self._begin(self._other, _Start(tick, None))

    def toggle_loop(self) -> None:
        """Loop the bars of the selection, or the whole piece if no phrase is selected."""
        self.is_looping = not self.is_looping
        selection, score = self._document.selection, self._document.score
        self._loop_over(selection.span(score) if selection.is_phrase(score) else None)

    def toggle_metronome(self) -> None:
        metronome = not self.accompaniment.metronome
        self.accompaniment = replace(self.accompaniment, metronome=metronome)
        self._mark_stale()

    def set_drone(self, pitches: Iterable[int]) -> None:
        """Hold these pitches under whatever plays."""
        self.accompaniment = replace(self.accompaniment, drone_pitches=tuple(pitches))
        self._mark_stale()

    def _begin(self, other: Score | None, start: _Start) -> None:
        self._transport.stop()
        self._other, self._waiting = other, start
        self._timer.start()
        self._advance()
        self.changed.emit()

    def _advance(self) -> None:
        if (self._waiting or self._is_stale) and self._engine.prepare(self.score):
            loop = None if self._other else self.loop
            if self._waiting:
                self._transport.play(self.score, *self._waiting, loop, self.accompaniment)
                self._engine.explain(self.score)
            else:
                self._transport.change(self.score, loop, self.accompaniment)
            self._waiting, self._is_stale = None, False
        self._transport.advance()
        if self._transport.is_playing:
            self.position_tick = round(self._transport.tick_at(self._clock.read_ms()))
            self.moved.emit()
            if self._clock.stalled_readings > _MOST_STALLED_FRAMES:
                self._engine.open()  # the device has gone, and another may have taken its place
        elif not self._waiting:
            self.stop()

    def _mark_stale(self) -> None:
        # The next frame takes it up, so that a burst of edits is planned for only once.
        self._is_stale = True

    def _follow_chosen_bars(self) -> None:
        if self.is_looping and self._document.selection.bar_ticks:
            self._loop_over(self._document.selection.bar_ticks)

    def _loop_over(self, span: TickRange | None) -> None:
        score = self._document.score
        self._loop_quarters = span and (
            Fraction(score.bars.at(span[0]).start_tick, score.ticks_per_quarter),
            Fraction(score.bars.line_from(max(span[1], span[0] + 1)), score.ticks_per_quarter),
        )
        self._mark_stale()
        loop, tick = self.loop, None if self._other else self.position_tick
        if loop and tick is not None and not loop[0] <= tick < loop[1]:
            self.play_range(loop[0])
        self.changed.emit()

    def _forget_piece(self) -> None:
        self.stop()
        self.is_looping = False
        self._engine.prepare(self._document.score)
        self.changed.emit()

    def _take_new_output(self) -> None:
        if not self._waiting:
            self.stop()
        self._transport = Transport(self._engine.output, self._engine.voicing_of)
        self._clock = SteadyClock(self._engine.output)
