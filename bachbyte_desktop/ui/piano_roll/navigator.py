"""Moves the roll's view: scroll bars, zooming, fitting, and keeping the work in sight."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollBar

from bachbyte_desktop.editor.viewport import ROWS, Viewport
from bachbyte_desktop.score.notes import Notes, end_ticks, sounding
from bachbyte_desktop.ui.controls import named
from bachbyte_desktop.ui.piano_roll.scene import Scene

_CHOIR_RANGE = (43, 81)
_FEWEST_FITTED_BARS = 4
_LINE_STEP = 30
# Any smaller, and notes lose their names and the chords their room.
_LEGIBLE_QUARTER_WIDTH, _LEGIBLE_ROW_HEIGHT = 18.0, 12.0


class Navigator:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._opening_view: Viewport | None = None
        self._squeezed_rows = 0.0, 0.0  # their height since the last resize, and before any
        self.time_bar = named(QScrollBar(Qt.Orientation.Horizontal), "Scroll in time")
        self.pitch_bar = named(QScrollBar(Qt.Orientation.Vertical), "Scroll in pitch")
        self.time_bar.valueChanged.connect(lambda x: self._scroll_to(x, scene.view.scroll_y))
        self.pitch_bar.valueChanged.connect(lambda y: self._scroll_to(scene.view.scroll_x, y))
        scene.changed.connect(self._update_bars)
        scene.document.loaded.connect(self._show_opening)
        scene.document.cursor_moved.connect(self.show_next_step)
        scene.workbench.sought.connect(lambda _: self._show_cursor())
        scene.workbench.worked_on.connect(self._show_notes)
        scene.playhead_moved.connect(self._follow)
        self.follows_playhead = True

    def fit_piece(self) -> None:
        score = self._scene.score
        pitches = score.all_notes()["pitch"]
        lowest, highest = (int(pitches.min()), int(pitches.max())) if len(pitches) else _CHOIR_RANGE
        end_tick = max(score.end_tick, score.bars.numbered(_FEWEST_FITTED_BARS).end_tick)
        self._scene.look_at(self._scene.view.fitted(0, end_tick, lowest, highest))

    def resize(self, width: int, height: int) -> None:
        """Keep the notes that were in sight there, as when a panel opens under the roll."""
        scene, old = self._scene, self._scene.view
        view = old.resized(width, height)
        if self._opening_view in (None, old) and not scene.document.undo_label:
            scene.look_at(view)
            self._show_opening()
            return
        if height != old.height and len(pitches := self._pitches_in_sight()):
            squeezed, wanted = self._squeezed_rows
            wanted = wanted if old.row_height == squeezed else old.row_height
            view = view.framing_pitches(int(pitches.min()), int(pitches.max()), wanted)
            self._squeezed_rows = view.row_height, wanted
        scene.look_at(view)

    def zoom(self, time_factor: float, pitch_factor: float) -> None:
        """Zoom around the cursor if it is in view, and else around the middle."""
        scene, view = self._scene, self._scene.view
        x = scene.document_view.x_of(scene.document.cursor_tick)
        x = x if 0 <= x <= view.width else view.width / 2
        scene.look_at(view.zoomed(time_factor, pitch_factor, x, view.height / 2))

    def reveal(self, start_tick: int, end_tick: int) -> None:
        """Bring a stretch and its notes into view, zooming only to fit them or to be legible."""
        view = self._scene.view
        width = max(view.x_of(end_tick) - view.x_of(start_tick), 1)
        to_be_legible = max(1, _LEGIBLE_QUARTER_WIDTH / view.quarter_width)
        view = view.zoomed(min(to_be_legible, 0.9 * view.width / width), 1, 0, 0)
        if len(pitches := self._pitches_between(start_tick, end_tick)):
            row_height = max(view.row_height, _LEGIBLE_ROW_HEIGHT)
            view = view.framing_pitches(int(pitches.min()), int(pitches.max()), row_height)
            self._squeezed_rows = view.row_height, row_height
        self._scene.look_at(view.showing_ticks(start_tick, end_tick))

    def show_next_step(self) -> None:
        if self._scene.step_quarters:
            self._show_cursor()

    def _show_opening(self) -> None:
        """Show as much of the start as is legible, afresh while the window finds its size."""
        self.fit_piece()
        scene, starts = self._scene, self._scene.score.all_notes()["start_tick"]
        if (factor := _LEGIBLE_QUARTER_WIDTH / scene.view.quarter_width) > 1:
            first_tick = int(starts.min()) if len(starts) else 0
            view = scene.view.zoomed(factor, 1, 0, 0)
            if first_tick > view.end_tick / 2:
                view = view.scrolled_by(view.x_of(scene.score.bars.at(first_tick).start_tick), 0)
            scene.look_at(view)
        self._opening_view = scene.view

    def _pitches_between(self, start_tick: int, end_tick: int) -> NDArray[np.int16]:
        notes = self._scene.score.all_notes()
        pitches: NDArray[np.int16] = notes["pitch"][sounding(notes, start_tick, end_tick)]
        return pitches

    def _pitches_in_sight(self) -> NDArray[np.int16]:
        view = self._scene.view
        pitches = self._pitches_between(view.start_tick, view.end_tick)
        return pitches[(pitches >= view.pitches.start) & (pitches < view.pitches.stop)]

    def _show_notes(self, notes: Notes) -> None:
        """Scroll to notes that were worked on, unless some of them are in sight."""
        view = self._scene.view
        if not len(notes):
            return
        first, last = int(notes["start_tick"].min()), int(end_ticks(notes).max())
        lowest, highest = int(notes["pitch"].min()), int(notes["pitch"].max())
        if last <= view.start_tick or first >= view.end_tick:
            view = view.showing_ticks(first, last)
        if highest - lowest < len(view.pitches) - 3:
            view = view.showing_pitches(lowest, highest)
        self._scene.look_at(view)

    def _show_cursor(self) -> None:
        scene = self._scene
        tick = scene.document.cursor_tick * scene.view.ticks_per_quarter
        tick //= scene.document.score.ticks_per_quarter
        ahead_ticks = round((scene.step_quarters or 0) * scene.view.ticks_per_quarter)
        scene.look_at(scene.view.showing_ticks(tick, tick + ahead_ticks))

    def _follow(self, old_tick: int | None) -> None:
        """Turn the page as the playhead leaves it, but leave alone a user who has scrolled away."""
        scene, view, tick = self._scene, self._scene.view, self._scene.playhead_tick
        if not self.follows_playhead or tick is None or scene.gesture:
            return
        was_in_view = old_tick is None or view.start_tick <= old_tick <= view.end_tick
        if was_in_view and not 0 <= view.x_of(tick) <= 0.97 * view.width:
            scene.look_at(view.scrolled_by(view.x_of(tick) - 0.03 * view.width, 0))

    def _scroll_to(self, x: float, y: float) -> None:
        self._scene.look_at(self._scene.view.scrolled_to(x, y))

    def _update_bars(self) -> None:
        view = self._scene.view
        # There is always room to write on after the last note.
        last_x = max(view.x_of(self._scene.score.end_tick) - view.width / 4, 0) + view.scroll_x
        for bar, value, last, page in (
            (self.time_bar, view.scroll_x, max(last_x, view.width / 2), view.width),
            (self.pitch_bar, view.scroll_y, ROWS * view.row_height - view.height, view.height),
        ):
            bar.blockSignals(True)
            if not bar.isSliderDown():
                bar.setMaximum(min(round(last), 2**31 - 1))
            bar.setPageStep(page)
            bar.setSingleStep(_LINE_STEP)
            bar.setValue(min(round(value), bar.maximum()))
            bar.blockSignals(False)
