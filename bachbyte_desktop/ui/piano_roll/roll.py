"""The piano roll as the rest of the window sees it, with the hooks that other features use."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.step_entry import StepEntry
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score.notes import NoteIds
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.controls import named
from bachbyte_desktop.ui.piano_roll.canvas import Canvas, Overlay
from bachbyte_desktop.ui.piano_roll.keyboard import Keyboard
from bachbyte_desktop.ui.piano_roll.lane import Lane
from bachbyte_desktop.ui.piano_roll.mark_strip import MarkStrip
from bachbyte_desktop.ui.piano_roll.navigator import Navigator
from bachbyte_desktop.ui.piano_roll.placing import Placer
from bachbyte_desktop.ui.piano_roll.ruler import Ruler
from bachbyte_desktop.ui.piano_roll.scene import PitchNames, Scene
from bachbyte_desktop.ui.piano_roll.step_keys import step_for
from bachbyte_desktop.ui.piano_roll.velocity_lane import VelocityLane

_NOTES_ROW, _VELOCITY_ROW = 2, 20  # other features' lanes go between them
_LEAST_HEIGHT_FOR_VELOCITIES = 400  # in a lower roll, the notes need the room


class PianoRoll(QWidget):
    def __init__(self, workbench: Workbench, step_entry: StepEntry) -> None:
        super().__init__()
        self.scene = scene = Scene(workbench)
        self.navigator = Navigator(scene)
        self._step_entry = step_entry
        placer = Placer(scene)
        self.canvas = Canvas(scene, placer)
        self.keyboard = named(Keyboard(scene, step_entry), "Keyboard", "Click a key to hear it")
        self.ruler = named(Ruler(scene), "Ruler", "Click to move the cursor; drag to select bars")
        self.mark_strip = named(MarkStrip(scene), "Marks", "Click to change a mark, or to add one")
        self.velocity_lane = VelocityLane(scene, placer)
        self.setAccessibleName("Piano roll")
        self.canvas.setAccessibleName("Notes")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.canvas.resized.connect(self.navigator.resize)

        self._grid = grid = QGridLayout(self)
        self._lane_count = 0
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        grid.addWidget(self.mark_strip, 0, 1)
        grid.addWidget(self.ruler, 1, 1)
        for column, part in enumerate((self.keyboard, self.canvas, self.navigator.pitch_bar)):
            grid.addWidget(part, _NOTES_ROW, column)
        self._place_lane(self.velocity_lane, _VELOCITY_ROW)
        grid.addWidget(self.navigator.time_bar, _VELOCITY_ROW + 1, 1)
        grid.setRowStretch(_NOTES_ROW, 1)
        grid.setColumnStretch(1, 1)
        workbench.chosen.connect(self._follow_choices)
        step_entry.changed.connect(self._follow_choices)
        step_entry.changed.connect(self.navigator.show_next_step)
        self._follow_choices()

    @property
    def follows_playhead(self) -> bool:
        return self.navigator.follows_playhead

    @follows_playhead.setter
    def follows_playhead(self, follows: bool) -> None:
        self.navigator.follows_playhead = follows

    def set_playhead(self, tick: int | None) -> None:
        """Place the playhead, in ticks of the score on show, or with None hide it."""
        old_tick, self.scene.playhead_tick = self.scene.playhead_tick, tick
        if tick != old_tick:
            self.scene.playhead_moved.emit(old_tick)

    def set_loop(self, ticks: tuple[int, int] | None) -> None:
        self.scene.loop_ticks = ticks
        self.refresh()

    def show_preview(self, score: Score | None, take_ids: NoteIds | None = None) -> None:
        """Show a score in place of the document's, until None is shown or the document changes."""
        take = Selection() if take_ids is None else Selection.of(take_ids)
        self.scene.show(score, take if score else None)
        self.refresh()

    def reveal(self, start_tick: int, end_tick: int) -> None:
        self.navigator.reveal(start_tick, end_tick)

    def add_overlay(self, overlay: Overlay) -> None:
        """Have something painted over the notes. Call refresh() when it changes."""
        self.canvas.overlays.append(overlay)
        self.refresh()

    def add_lane(self, lane: Lane) -> None:
        self._lane_count += 1
        self._place_lane(lane, _NOTES_ROW + self._lane_count)

    def set_pitch_names(self, names: PitchNames | None) -> None:
        """Name keys and notes in another way, or with None by their letters."""
        self.scene.pitch_names = names
        self.refresh()

    def refresh(self) -> None:
        self.scene.changed.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            cancels = self.scene.gesture and event.key() == Qt.Key.Key_Escape
            if cancels or step_for(event, self._step_entry):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.scene.gesture and event.key() == Qt.Key.Key_Escape:
            self.scene.cancel_gesture()
        elif step := step_for(event, self._step_entry):
            try:
                step()
            except BachByteError as refusal:
                self.scene.workbench.refused.emit(refusal)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_velocities_if_wanted()

    def _place_lane(self, lane: Lane, row: int) -> None:
        was_told = lane.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)
        is_hidden = was_told and lane.isHidden()  # Qt calls any new widget hidden
        self._grid.addWidget(lane.heading, row, 0)
        self._grid.addWidget(lane, row, 1)
        lane.setVisible(not is_hidden)

    def _show_velocities_if_wanted(self) -> None:
        has_room = self.height() >= _LEAST_HEIGHT_FOR_VELOCITIES
        self.velocity_lane.setVisible(self.scene.workbench.choices.shows_velocities and has_room)

    def _follow_choices(self) -> None:
        entry = self._step_entry
        self._show_velocities_if_wanted()
        self.scene.step_quarters = float(entry.quarters) if entry.active else None
        self.refresh()
