"""The keys beside the rows. Pressing one sounds it, and in step entry writes it."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from bachbyte_desktop.editor.step_entry import StepEntry
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.ui.piano_roll.area import Area
from bachbyte_desktop.ui.piano_roll.scene import Scene
from bachbyte_desktop.ui.theme.colours import colours, mixed
from bachbyte_desktop.ui.theme.styling import small_font

WIDTH = 60
_BLACK_WIDTH = 32
_WHITE = Key().scale
_LOWEST_NAMED_ROW = 11


class Keyboard(Area):
    has_time = False
    has_pitch = True

    def __init__(self, scene: Scene, step_entry: StepEntry) -> None:
        super().__init__(scene)
        self._step_entry = step_entry
        self._pressed_pitch: int | None = None
        self.setFixedWidth(WIDTH)
        self.repaint_when(self._looks)
        scene.pointed_pitch_changed.connect(self.update)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            pitch = self.pitch_at(event.position().y())
            self._step_entry.midi_note_on(pitch, self.scene.workbench.choices.velocity)
            self._step_entry.midi_note_off(pitch)
            self._press(pitch)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self._pressed_pitch not in (None, pitch := self.pitch_at(event.position().y())):
            self._press(pitch)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed_pitch = None
        self.scene.point_at(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, view, theme = self.scene, self.scene.view, colours()
        key, seam = scene.keys_in_view()[0][1], mixed(theme.white_key, theme.black_key, 0.25)
        lit = theme.voice(scene.document.active_track)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.white_key)
            for pitch in view.pitches:
                row = QRectF(0, view.y_of(pitch), WIDTH, view.row_height)
                if pitch == scene.pointed_pitch:
                    painter.fillRect(row, mixed(theme.white_key, lit, 0.6))
                if pitch % 12 not in _WHITE:
                    painter.fillRect(0, round(row.center().y() - 0.5), WIDTH, 1, seam)
                    row.setWidth(_BLACK_WIDTH)
                    painter.fillRect(row, lit if pitch == scene.pointed_pitch else theme.black_key)
                elif (pitch - 1) % 12 in _WHITE:
                    painter.fillRect(0, round(row.bottom()) - 1, WIDTH, 1, seam)
            painter.fillRect(WIDTH - 1, 0, 1, self.height(), theme.border)
            self._paint_names(painter, key)

    def _paint_names(self, painter: QPainter, key: Key) -> None:
        scene, view, theme = self.scene, self.scene.view, colours()
        # Everyone knows the white keys, but names of another tradition are all shown.
        names_all = scene.pitch_names is not None and view.row_height >= _LOWEST_NAMED_ROW
        landmark = key.tonic if scene.pitch_names else 0
        painter.setFont(small_font(10))
        metrics = painter.fontMetrics()
        for pitch in view.pitches:
            if names_all or pitch % 12 == landmark or pitch == scene.pointed_pitch:
                is_plain = pitch % 12 in _WHITE and not scene.pitch_names  # C, and never B sharp
                name = scene.name_of(pitch, Key() if is_plain else key)
                is_on_black = names_all and pitch % 12 not in _WHITE
                right = _BLACK_WIDTH - 3 if is_on_black else WIDTH - 5
                baseline = view.y_of(pitch) + (view.row_height + metrics.capHeight()) / 2
                painter.setPen(theme.white_key if is_on_black else theme.key_text)
                painter.drawText(QPointF(right - metrics.horizontalAdvance(name), baseline), name)

    def _press(self, pitch: int) -> None:
        workbench = self.scene.workbench
        self._pressed_pitch = pitch
        self.scene.point_at(pitch)
        note = workbench.new_note(0, workbench.document.score.ticks_per_quarter, pitch)
        workbench.touched.emit(workbench.document.active_track, note)

    def _looks(self) -> object:
        scene, view = self.scene, self.scene.view
        names = scene.pitch_names and (scene.pitch_names, scene.keys_in_view()[0])
        return view.scroll_y, view.row_height, names, scene.document.active_track
