"""Plays the user's part in modal dialogs, which would otherwise block a test."""

from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QMessageBox


def click(parent, text):
    buttons = [
        each
        for each in parent.findChildren(QAbstractButton)
        if each.isVisible() and text in (each.text(), each.accessibleName())
    ]
    assert len(buttons) == 1
    QTest.mouseClick(buttons[0], Qt.MouseButton.LeftButton)


def press(window, keys):
    """Send a key sequence, such as "Ctrl+S", to wherever the focus is."""
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    QTest.keySequence(window.focusWidget() or window, keys)


def choose(window, *path):
    """Click an item of the menu bar."""
    holder = window.menuBar()
    for title in path:
        action = next(each for each in holder.actions() if each.text().replace("&", "") == title)
        assert action.isEnabled(), title
        QTest.mouseClick(holder, Qt.LeftButton, pos=holder.actionGeometry(action).center())
        if action.menu() and not action.menu().isVisible():
            QTest.keyClick(holder, Qt.Key_Right)  # sooner than waiting for it to open
        holder = action.menu()
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)


def finish_jobs(qtbot, workspace):
    qtbot.waitUntil(lambda: not workspace.jobs.running, timeout=60_000)


@contextmanager
def answering(*answers):
    """Answer each dialog in turn with a button's text, a path, or a function of the dialog.

    Yields the list of the questions that were asked. A dialog too many or too few is a failure.
    """
    waiting, questions, answered, faults = list(answers), [], [], []

    def answer():
        dialog = QApplication.activeModalWidget()
        if dialog is None or any(dialog is each for each in answered):
            return
        answered.append(dialog)
        questions.append(dialog.text() if isinstance(dialog, QMessageBox) else dialog.windowTitle())
        # From a timer of its own, so that this one can answer a dialog that the answer opens.
        QTimer.singleShot(0, lambda: respond(dialog))

    def respond(dialog):
        try:
            _answer(dialog, waiting.pop(0))
        except Exception as fault:
            faults.append((questions[-1], fault))
            dialog.reject()

    timer = QTimer(interval=5)
    timer.timeout.connect(answer)
    timer.start()
    try:
        yield questions
    finally:
        timer.stop()
    assert not faults
    assert not waiting


def _answer(dialog, answer):
    if isinstance(answer, Path):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answer))
        dialog.accept()
    elif isinstance(answer, str):
        click(dialog, answer)
    else:
        answer(dialog)
