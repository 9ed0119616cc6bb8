"""A user's hands on the piano roll: real mouse and key events, aimed in beats and note names."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from tests.pieces import heard, piece, pitch_of
from tests.ui.dialogs import choose

LEFT, RIGHT, MIDDLE = Qt.LeftButton, Qt.RightButton, Qt.MiddleButton
NONE, SHIFT, CTRL, ALT = Qt.NoModifier, Qt.ShiftModifier, Qt.ControlModifier, Qt.AltModifier


@pytest.fixture
def hands(open_window, monkeypatch):
    """Hands on a window that has only the editing features, and so opens in a moment."""
    features = ("editing.feature", "piano_roll.feature")
    monkeypatch.setattr("bachbyte_desktop.ui.window.FEATURES", features)
    return Hands(open_window())


class Hands:
    def __init__(self, window):
        self.window = window
        self.workspace = window.workspace
        self.document = window.workspace.document
        self.workbench = window.workspace.find(Workbench)
        self.roll = window.workspace.find(PianoRoll)

    @property
    def view(self):
        return self.roll.scene.view

    @property
    def selected(self):
        return self.document.selection.ids.tolist()

    def open(self, score, keys=""):
        """Open a score or a line of notes, with the first bars and the middle octaves in view."""
        self.document.load(piece(score) if isinstance(score, str) else score)
        self.roll.scene.look_at(self.view.fitted(0, 12 * self.view.ticks_per_quarter, 52, 79))
        self.roll.setFocus()
        self.keys(keys)

    def holds(self, *lines):
        found = heard(self.document.score)
        assert found == heard(piece(*lines)), found

    def was_warned(self, words):
        QApplication.processEvents()
        labels = self.workspace.banners.findChildren(QLabel)
        assert any(words in label.text() for label in labels if label.isVisible())

    def keys(self, keys):
        for each in keys.split():
            QTest.keySequence(self.window.focusWidget(), each)

    def choose(self, *path):
        choose(self.window, *path)

    def at(self, quarters, pitch=None):
        """Return the point on the notes' area at a time and a pitch, or with none on a strip."""
        x = self.view.x_of(quarters * self.view.ticks_per_quarter)
        pitch = pitch_of(pitch) if isinstance(pitch, str) else pitch
        y = 12 if pitch is None else self.view.y_of(pitch) + self.view.row_height / 2
        return QPoint(round(x), round(y))

    def click(self, quarters, pitch=None, held=NONE, button=LEFT, on=None):
        QTest.mouseClick(on or self.roll.canvas, button, held, self.at(quarters, pitch))

    def drag(self, *places, held=NONE, button=LEFT, on=None, release=True):
        widget = on or self.roll.canvas
        first, *others = (each if isinstance(each, QPoint) else self.at(*each) for each in places)
        QTest.mousePress(widget, button, held, first)
        for point in others:
            QTest.mouseEvent(QTest.MouseAction.MouseMove, widget, Qt.NoButton, held, point)
        if release:
            QTest.mouseRelease(widget, button, held, others[-1])

    def wheel(self, notches, held=NONE, at=None):
        at, angle = QPointF(at or QPoint(200, 100)), QPoint(0, 120 * notches)
        event = QWheelEvent(at, at, QPoint(), angle, Qt.NoButton, held, Qt.NoScrollPhase, False)
        QApplication.sendEvent(self.roll.canvas, event)
