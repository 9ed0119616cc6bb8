"""The keys of step entry, which while it is on come before any shortcut."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from bachbyte_desktop.editor.step_entry import StepEntry

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier


def step_for(event: QKeyEvent, entry: StepEntry) -> Callable[[], None] | None:
    """Return what a key does in step entry, if anything."""
    if not entry.active or event.modifiers() & ~(
        _Modifier.ShiftModifier | _Modifier.KeypadModifier
    ):
        return None
    key = event.key()
    if _Key.Key_A <= key <= _Key.Key_G:
        on_chord = bool(event.modifiers() & _Modifier.ShiftModifier)
        return partial(entry.enter_letter, chr(key), on_chord=on_chord)
    if _Key.Key_1 <= key <= _Key.Key_7:
        return partial(entry.choose_value, key - _Key.Key_0)
    steps: dict[int, Callable[[], None]] = {
        _Key.Key_0: entry.enter_rest,
        _Key.Key_Period: entry.toggle_dot,
        _Key.Key_Comma: entry.toggle_dot,  # the keypad's point in much of the world
        _Key.Key_T: entry.tie,
        _Key.Key_Backspace: entry.step_back,
        _Key.Key_Escape: entry.toggle,
    }
    return steps.get(key)
