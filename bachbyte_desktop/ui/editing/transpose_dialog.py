"""Transposing the selection or the whole piece: to a key, by an interval, or along the scale."""

from functools import partial

from PySide6.QtWidgets import QWidget

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.plurals import counted
from bachbyte_desktop.score.key import MOST_SHARPS, Key
from bachbyte_desktop.theory.key_finding import key_at
from bachbyte_desktop.theory.scale_steps import by_scale_steps
from bachbyte_desktop.theory.transposing import INTERVALS, Interval, transpose, transpose_piece
from bachbyte_desktop.ui.editing.form import ask, choice

_TO_KEY, _BY_INTERVAL, _BY_STEPS = "To a key", "By an interval", "By scale steps"
_NEAREST, _UP, _DOWN = "The nearer way", "Up", "Down"
_PIECE = "The whole piece"
_ALSO_CALLED = {"Minor second": " (a semitone)", "Major second": " (a tone)"}


def commands(workbench: Workbench, window: QWidget) -> list[Command]:
    return [
        Command(
            "notes.transpose",
            "Transpose…",
            partial(_ask_and_transpose, workbench, window),
            keys=("Ctrl+T",),
            menu="Edit",
            group=40,
            enabled=workbench.has_notes,
        )
    ]


def _ask_and_transpose(workbench: Workbench, window: QWidget) -> None:
    document = workbench.document
    score, selection = document.score, document.selection
    is_part = 0 < len(selection.ids) < score.note_count
    selected = f"Only the selection ({len(selection.ids):,} of {score.note_count:,})"
    scope = choice([selected, _PIECE] if is_part else [_PIECE])
    method, target, way = choice([_TO_KEY, _BY_INTERVAL, _BY_STEPS]), choice([]), choice([])

    def old_key() -> Key:
        span = selection.span(score) if scope.currentText() == selected else None
        return key_at(score, span[0] if span else 0)

    def list_targets() -> None:
        keys = (Key(sharps, old_key().mode) for sharps in range(-MOST_SHARPS, MOST_SHARPS + 1))
        targets = {
            _TO_KEY: [str(key) for key in sorted(keys, key=lambda key: key.tonic)],
            _BY_INTERVAL: [name + _ALSO_CALLED.get(name, "") for name in INTERVALS],
            _BY_STEPS: [counted(count, "step") for count in range(1, 8)],
        }
        target.clear()
        target.addItems(targets[method.currentText()])
        target.setCurrentText(str(old_key()))
        way.clear()
        way.addItems([_NEAREST, _UP, _DOWN] if method.currentText() == _TO_KEY else [_UP, _DOWN])

    list_targets()
    method.currentTextChanged.connect(list_targets)
    scope.currentTextChanged.connect(list_targets)
    fields = {"How": method, "Target": target, "Direction": way, "Notes": scope}
    if not ask(window, "Transpose", fields, verb="Transpose"):
        return
    sign = {_UP: 1, _DOWN: -1, _NEAREST: 0}[way.currentText()]
    is_whole = scope.currentText() == _PIECE
    if method.currentText() == _BY_STEPS:
        steps = sign * (target.currentIndex() + 1)
        ids = score.all_notes()["id"] if is_whole else workbench.editable_ids()
        document.apply("Transpose", lambda score: by_scale_steps(score, ids, steps))
        return
    if method.currentText() == _TO_KEY:
        interval = Interval.between(old_key(), Key.parse(target.currentText()), sign)
    else:
        interval = list(INTERVALS.values())[target.currentIndex()]
        interval = interval if sign > 0 else -interval
    if is_whole:
        document.apply("Transpose", lambda score: transpose_piece(score, interval))
        workbench.worked_on.emit(document.score.all_notes())
    else:
        workbench.repitch_selection("Transpose", partial(transpose, interval=interval))
