"""Someone who uses the whole window at random, with real mouse and key events."""

import random
import time

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QWidget,
)

from bachbyte_desktop.playback.synth import FRAMES_PER_SECOND
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.sound.engine import Engine
from bachbyte_desktop.ui.sound.player import Player
from tests.ui.hands import ALT, CTRL, LEFT, MIDDLE, NONE, RIGHT, SHIFT

SILENT = 1e-4
# These put another piece, or none, in place of the one whose edits are to be undone. Help's
# palette could run any of them, and its manual has links to the web.
_LEAVING = ("file.new", "file.open", "file.quit", "file.example", "help.")
_WORDS = ("Glo-ri-a in ex_ cel-sis", "<b>&", "3", "0", "-1", "S R G, N D P", " ")
_FIELD_KEYS = ("Up", "Down", "PgUp", "Home", "End", "Tab", "Backspace", "Return", "Esc")
_MOST_DIALOG_ACTIONS = 5
_MOST_NOTES, _MOST_BARS = 3000, 300  # repeated doubling would otherwise test only patience
_RELEASE_SECONDS = 6
_PATIENCE_SECONDS = 1


class RandomUser:
    """The window's synthesizer must have no device: its time passes as this user listens."""

    def __init__(self, window, seed):
        self.window, self.workspace = window, window.workspace
        self.document = window.workspace.document
        self.dialogs_answered = 0
        self.loudest = 0.0
        self._chance = random.Random(seed)
        self._roll = self.workspace.find(PianoRoll)
        self._dialog_timer = QTimer(window, interval=1)
        self._dialog_timer.timeout.connect(self._attend_to_dialog)
        self._attended = []

    def act(self, times):
        weights = {
            self._run_command: 6,
            self._press_shortcut: 4,
            self._type_step: 2,
            self._work_on_a_note: 3,
            self._work_in_the_roll: 3,
            self._use_any_control: 5,
        }
        self._dialog_timer.start()
        for action in self._chance.choices(list(weights), list(weights.values()), k=times):
            self.window.activateWindow()
            action()
            self._settle(waits=self._chance.random() < 0.5)
            self.loudest = max(self.loudest, self._listen(0.03))
            while self._is_too_large():
                self.document.undo()
        self._settle(waits=True)
        self._dialog_timer.stop()

    def stop_and_listen(self):
        """Return the loudest sample once playing has stopped and the last notes have died away."""
        self.workspace.find(Player).stop()
        self._listen(_RELEASE_SECONDS)
        return self._listen(0.1)

    def undo_everything(self):
        """Return the number of steps."""
        steps = 0
        while self.document.undo_label:
            self.workspace.run("edit.undo")
            steps += 1
        return steps

    def _is_too_large(self):
        score = self.document.score
        return score.note_count > _MOST_NOTES or score.bars.at(score.end_tick).number > _MOST_BARS

    def _listen(self, seconds):
        rack = self.workspace.find(Engine).rack
        frames = round(seconds * FRAMES_PER_SECOND)
        return float(abs(rack.synth.render(frames)).max()) if rack else 0.0

    def _settle(self, waits):
        jobs = self.workspace.jobs
        QApplication.processEvents()
        while _dialog() or (waits and jobs.running):
            time.sleep(0.001)
            QApplication.processEvents()
            for job in jobs.running:
                if job.title and time.monotonic() - job.started_at > _PATIENCE_SECONDS:
                    jobs.cancel(job)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _commands(self):
        commands = self.workspace.actions.commands()
        return [each for each in commands if not each.id.startswith(_LEAVING) and each.enabled()]

    def _run_command(self):
        command = self._chance.choice(self._commands())
        self.workspace.actions.action_for(command, self.window).trigger()

    def _press_shortcut(self):
        keys = self._chance.choice([key for each in self._commands() for key in each.keys])
        QTest.keySequence(self.window.focusWidget() or self.window, keys)

    def _type_step(self):
        self._roll.setFocus()
        key = self._chance.choice([*"NNABCDEFG34567.0T", "Shift+E", "Backspace", "Return"])
        QTest.keySequence(self._roll, key)

    def _work_on_a_note(self):
        notes = self.document.score.all_notes()
        if len(notes):
            note = self._chance.choice(notes)
            self._roll.reveal(int(note["start_tick"]), int(note["start_tick"]) + 1)
            view = self._roll.scene.document_view
            tick = note["start_tick"] + self._chance.random() * note["length_ticks"]
            y = view.y_of(int(note["pitch"])) + view.row_height / 2
            self._use_mouse(self._roll.canvas, QPoint(round(view.x_of(tick)), round(y)))

    def _work_in_the_roll(self):
        roll = self._roll
        self._use(self._chance.choice([roll.canvas] * 3 + [roll.ruler, roll.keyboard]))

    def _use_any_control(self):
        self._use(self._chance.choice(self._controls(self.window)))

    def _controls(self, parent):
        leaving = [
            each for each in self.workspace.actions.commands() if each.id.startswith(_LEAVING)
        ]
        shunned = {each.title for each in leaving}
        return [
            each
            for each in parent.findChildren(QWidget)
            if each.isVisible()
            and each.isEnabled()
            and each.window() is parent
            and not each.layout()
            and not isinstance(each, QMenuBar)
            and each.accessibleName() not in shunned
        ]

    def _use(self, widget):
        chance = self._chance
        at = QPoint(chance.randint(0, widget.width()), chance.randint(0, widget.height()))
        if isinstance(widget, QAbstractButton):
            QTest.mouseClick(widget, LEFT)
        elif isinstance(widget.parent(), QPlainTextEdit):
            QTest.keyClicks(widget.parent(), chance.choice(_WORDS))
        elif isinstance(widget, QLineEdit):
            field = widget.parent() if isinstance(widget.parent(), QAbstractSpinBox) else widget
            field.setFocus()
            field.selectAll()
            QTest.keyClicks(field, chance.choice(_WORDS))
            QTest.keySequence(field, chance.choice(_FIELD_KEYS))
        else:
            self._use_mouse(widget, at)

    def _use_mouse(self, widget, at):
        chance = self._chance
        held = chance.choice([NONE] * 5 + [SHIFT, CTRL, ALT, CTRL | SHIFT])
        button = chance.choice([LEFT] * 8 + [RIGHT, MIDDLE])
        how = chance.choice(["click", "click", "drag", "drag", "double-click", "wheel"])
        if how == "wheel":
            at, angle = QPointF(at), QPoint(0, 120 * chance.randint(-3, 3))
            event = QWheelEvent(at, at, QPoint(), angle, Qt.NoButton, held, Qt.NoScrollPhase, False)
            QApplication.sendEvent(widget, event)
        elif how == "drag":
            self._drag(widget, at, button, held)
        else:
            (QTest.mouseClick if how == "click" else QTest.mouseDClick)(widget, button, held, at)

    def _drag(self, widget, at, button, held):
        QTest.mousePress(widget, button, held, at)
        for _ in range(3):
            at = at + QPoint(self._chance.randint(-60, 60), self._chance.randint(-30, 30))
            QTest.mouseEvent(QTest.MouseAction.MouseMove, widget, Qt.NoButton, held, at)
            if widget is self._roll.canvas and self._chance.random() < 0.05:
                self._press_shortcut()  # with the button still down
        QTest.mouseRelease(widget, button, held, at)

    def _attend_to_dialog(self):
        dialog = _dialog()
        if dialog and not any(dialog is each for each in self._attended):
            self._attended.append(dialog)
            # From a timer of its own, so that this one can attend to a dialog that this one opens.
            QTimer.singleShot(0, lambda: self._answer(dialog))

    def _answer(self, dialog):
        self.dialogs_answered += 1
        try:
            if isinstance(dialog, QMenu):
                dialog.setActiveAction(self._chance.choice(dialog.actions()))
                QTest.keyClick(dialog, Qt.Key_Return)
            elif not isinstance(dialog, QFileDialog | QPrintDialog):  # these reach outside
                for _ in range(self._chance.randint(1, _MOST_DIALOG_ACTIONS)):
                    if _dialog() is dialog:
                        self._use(self._chance.choice(self._controls(dialog)))
                if _dialog() is dialog:
                    QTest.keyClick(dialog, Qt.Key_Return)
        finally:
            if _dialog() is dialog:
                dialog.close()
            self._attended = [each for each in self._attended if each is not dialog]


def _dialog():
    return QApplication.activePopupWidget() or QApplication.activeModalWidget()
