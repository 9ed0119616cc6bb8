"""What the parts of the roll share: the score on show, the viewport, and the gesture under way."""

from collections.abc import Callable
from dataclasses import replace

from bachbyte_desktop.editor.gestures.gesture import Gesture, Preview
from bachbyte_desktop.editor.notifier import Notifier
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.viewport import Viewport
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.notes import UNSPELLED
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.key_finding import key_at
from bachbyte_desktop.theory.spelling import note_name

PitchNames = Callable[[int, Key], str]
_NO_PREVIEW = Preview()
_MOST_KEYS_WEIGHED = 16  # in view at once; more than that are taken at their word


class Scene:
    def __init__(self, workbench: Workbench) -> None:
        self.workbench = workbench
        self.document = workbench.document
        self.changed = Notifier[[]]()
        self.dragged = Notifier[[]]()  # only the gesture's preview changed
        self.playhead_moved = Notifier[[int | None]]()  # from this tick
        self.pointed_pitch_changed = Notifier[[]]()
        self.view = Viewport()
        self.score = self.document.score  # or a take's, while one is on show
        self.showing = 0  # counts the scores shown, which is quicker than comparing them
        self.take: Selection | None = None
        self.gesture: Gesture | None = None
        self.playhead_tick: int | None = None
        self.loop_ticks: tuple[int, int] | None = None
        self.pitch_names: PitchNames | None = None
        self.pointed_pitch: int | None = None
        self.step_quarters: float | None = None  # the length that step entry will write next
        self._keys: dict[int, Key] = {}
        self.show(None)
        self.document.score_changed.connect(lambda: self.show(None))
        self.document.changed.connect(self.changed.emit)
        workbench.chosen.connect(self.changed.emit)

    @property
    def preview(self) -> Preview:
        return self.gesture.preview if self.gesture else _NO_PREVIEW

    @property
    def selection(self) -> Selection:
        previewed = self.preview.selection
        return self.document.selection if previewed is None else previewed

    @property
    def document_view(self) -> Viewport:
        """The viewport for the document's ticks, such as the cursor's. A take's may be finer."""
        return self.view_of(self.document.score)

    def view_of(self, score: Score) -> Viewport:
        if score.ticks_per_quarter == self.view.ticks_per_quarter:
            return self.view
        return replace(self.view, ticks_per_quarter=score.ticks_per_quarter)

    def show(self, score: Score | None, take: Selection | None = None) -> None:
        """Show a take, or with none the document. A gesture on the old score is cancelled."""
        self.score, self.take = score or self.document.score, take
        self.showing += 1
        self.view = self.view_of(self.score)
        self.gesture = None
        self._keys.clear()

    def cancel_gesture(self) -> None:
        self.gesture = None
        self.changed.emit()

    def look_at(self, view: Viewport) -> None:
        if view != self.view:
            self.view = view
            self.changed.emit()

    def point_at(self, pitch: int | None) -> None:
        if pitch != self.pointed_pitch:
            self.pointed_pitch = pitch
            self.pointed_pitch_changed.emit()

    def keys_in_view(self) -> list[tuple[int, Key]]:
        """Return the key of each stretch in view, with the tick at which it starts."""
        start_tick, end_tick = self.view.start_tick, self.view.end_tick
        first = self.score.key_change_at(start_tick)
        later = [change for change in self.score.keys if start_tick < change.tick < end_tick]
        keys = [(first.tick, self._key_from(first.tick)) if first else (0, self._key_from(0))]
        is_few = len(later) <= _MOST_KEYS_WEIGHED
        return keys + [(c.tick, self._key_from(c.tick) if is_few else c.key) for c in later]

    def name_of(self, pitch: int, key: Key, alter: int = UNSPELLED) -> str:
        return self.pitch_names(pitch, key) if self.pitch_names else note_name(pitch, key, alter)

    def _key_from(self, tick: int) -> Key:
        if tick not in self._keys:
            self._keys[tick] = key_at(self.score, tick)
        return self._keys[tick]
