"""What every part of the roll does with the mouse: scroll, zoom, and carry a gesture through."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from bachbyte_desktop.editor.gestures.gesture import Gesture, Pointer
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.ui.piano_roll.scene import Scene

Modifier = Qt.KeyboardModifier
_WHEEL_NOTCH = 120
_SCROLL_PER_NOTCH = 60
_ZOOM_PER_NOTCH = 1.2
_DRAG_DISTANCE = 4
_AUTO_SCROLL_MS = 16
_FASTEST_AUTO_SCROLL = 40


class Area(QWidget):
    has_time = True  # whether its x is the viewport's
    has_pitch = False  # and its y

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene
        self._position = self._pressed_at = QPointF()
        self._modifiers = Modifier.NoModifier
        self._button = Qt.MouseButton.NoButton
        self._has_moved = False
        self._begun: Gesture | None = None
        self._auto_scroll = QTimer(self, interval=_AUTO_SCROLL_MS)
        self._auto_scroll.timeout.connect(self._scroll_towards_pointer)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def gesture(self) -> Gesture | None:
        """The gesture that began here, unless it has ended or was cancelled."""
        return self._begun if self._begun is self.scene.gesture else None

    def repaint_when(self, looks: Callable[[], object]) -> None:
        """Repaint on those changes of the scene that alter what this part's looks depend on."""
        painted = looks()

        def check() -> None:
            nonlocal painted
            if (now := looks()) != painted:
                painted = now
                self.update()

        self.scene.changed.connect(check)
        self.scene.dragged.connect(check)

    def gesture_for(self, event: QMouseEvent, pointer: Pointer) -> Gesture | None:
        """Return the gesture that a press begins."""
        return None

    def pitch_at(self, y: float) -> int:
        return self.scene.view.pitch_at(y)

    def pointer_at(self, position: QPointF, modifiers: Modifier) -> Pointer:
        return Pointer(
            self.scene.view.quarters_at(position.x()),
            self.pitch_at(position.y()),
            shift=bool(modifiers & Modifier.ShiftModifier),
            ctrl=bool(modifiers & Modifier.ControlModifier),
            alt=bool(modifiers & Modifier.AltModifier),
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.gesture and event.buttons() & self._button and event.button() != self._button:
            return
        self._button, self._has_moved = event.button(), False
        self._position = self._pressed_at = event.position()
        if self._button != Qt.MouseButton.MiddleButton:
            pointer = self.pointer_at(event.position(), event.modifiers())
            try:
                self.scene.gesture = self._begun = self.gesture_for(event, pointer)
            except BachByteError as refusal:
                self._refuse(refusal)
            self.scene.changed.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        travel = event.position() - self._position
        self._position, self._modifiers = event.position(), event.modifiers()
        if event.buttons() == Qt.MouseButton.MiddleButton:
            self._scroll(-travel.x(), -travel.y())
        elif self.gesture and not event.buttons():  # a dialog took the release
            self.scene.cancel_gesture()
        elif self.gesture:
            distance = (self._position - self._pressed_at).manhattanLength()
            # Rows can be so low that a move to the next is shorter than the shake of a click.
            pitches = {self.pitch_at(each.y()) for each in (self._position, self._pressed_at)}
            self._has_moved |= distance >= _DRAG_DISTANCE or (distance > 2 and len(pitches) > 1)
            self._drag()
            if not (self._auto_scroll.isActive() or self._overshoot().isNull()):
                self._auto_scroll.start()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == self._button and (gesture := self.gesture):
            self.scene.gesture = self._begun = None
            gesture.finish()
            self.scene.changed.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = QPointF(event.angleDelta()) / _WHEEL_NOTCH
        modifiers = event.modifiers()
        if modifiers & Modifier.ControlModifier:
            factor = _ZOOM_PER_NOTCH ** (notches.x() + notches.y())
            in_pitch = bool(modifiers & (Modifier.ShiftModifier | Modifier.AltModifier))
            self._zoom(factor, event.position(), in_pitch=in_pitch or not self.has_time)
        else:
            exact = QPointF(event.pixelDelta())
            travel = notches * _SCROLL_PER_NOTCH if exact.isNull() else exact
            if modifiers & Modifier.ShiftModifier or not self.has_pitch:
                travel = QPointF(travel.x() + travel.y(), 0)
            self.scene.look_at(self.scene.view.scrolled_by(-travel.x(), -travel.y()))
        self._drag()

    def event(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self._zoom(1 + event.value(), event.position(), in_pitch=not self.has_time)
            return True
        return super().event(event)

    def _zoom(self, factor: float, at: QPointF, *, in_pitch: bool) -> None:
        view = self.scene.view
        y = at.y() if self.has_pitch else view.height / 2
        factors = (1.0, factor) if in_pitch else (factor, 1.0)
        self.scene.look_at(view.zoomed(*factors, at.x(), y))

    def _scroll(self, x: float, y: float) -> None:
        self.scene.look_at(self.scene.view.scrolled_by(x * self.has_time, y * self.has_pitch))

    def _drag(self) -> None:
        if self.gesture and self._has_moved:
            try:
                self.gesture.move(self.pointer_at(self._position, self._modifiers))
            except BachByteError as refusal:
                self._refuse(refusal)
            self.scene.dragged.emit()

    def _refuse(self, refusal: BachByteError) -> None:
        self.scene.cancel_gesture()
        self.scene.workbench.refused.emit(refusal)

    def _overshoot(self) -> QPointF:
        x, y = self._position.x(), self._position.y()
        return QPointF(
            (min(x, 0) + max(x - self.width(), 0)) * self.has_time,
            (min(y, 0) + max(y - self.height(), 0)) * self.has_pitch,
        )

    def _scroll_towards_pointer(self) -> None:
        overshoot = self._overshoot()
        if not self.gesture or overshoot.isNull():
            self._auto_scroll.stop()
            return
        speed = min(0.3, _FASTEST_AUTO_SCROLL / overshoot.manhattanLength())
        self._scroll(overshoot.x() * speed, overshoot.y() * speed)
        self._drag()
