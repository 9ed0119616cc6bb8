"""Commands that rework the selected notes."""

from functools import partial

import numpy as np

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.gestures.velocity import LOUDEST
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.plurals import counted
from bachbyte_desktop.score import rhythm
from bachbyte_desktop.score.edits import change_notes, ids_added
from bachbyte_desktop.score.locks import lock_notes
from bachbyte_desktop.score.notes import NoteIds, changed, end_ticks
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.smoothing import smooth
from bachbyte_desktop.theory.scale_steps import invert_in_key
from bachbyte_desktop.theory.transposing import invert

_VELOCITY_STEP = 8


def commands(workbench: Workbench) -> list[Command]:
    edit, repitch = workbench.edit_selection, workbench.repitch_selection
    on_notes = partial(Command, menu="Edit", group=30, enabled=workbench.has_selected_notes)
    transform = partial(on_notes, menu="Edit/Transform", group=40)
    return [
        on_notes(
            "notes.smooth",
            "Smooth",
            partial(_smooth, workbench),
            keys=("Ctrl+J",),
            icon="mdi6.vector-combine",
            tip="Join repeated notes of one pitch into one long note",
        ),
        on_notes(
            "notes.quantise",
            "Quantise",
            partial(_quantise, workbench),
            keys=("Q",),
            tip="Move starts and ends to the snap's grid",
            enabled=lambda: workbench.has_selected_notes() and workbench.choices.snap.quarters > 0,
            roll_only=True,
        ),
        on_notes(
            "notes.split",
            "Split",
            partial(_split, workbench),
            keys=("Ctrl+B",),
            tip="Cut notes in two at the cursor, or in half if it is not within them",
        ),
        on_notes(
            "notes.glue",
            "Glue",
            lambda: edit("Glue", rhythm.glue),
            keys=("Ctrl+Shift+J",),
            tip="Join neighbours of one pitch, over rests too",
        ),
        on_notes(
            "notes.legato",
            "Legato",
            lambda: edit("Legato", rhythm.legato),
            tip="End each note where the next one starts",
        ),
        transform("notes.invert", "Invert", lambda: repitch("Invert", invert)),
        transform(
            "notes.invert_in_key", "Invert in the Key", lambda: repitch("Invert", invert_in_key)
        ),
        transform("notes.reverse", "Reverse", partial(_reverse, workbench)),
        transform("notes.halve", "Halve Note Values", partial(_stretch, workbench, doubled=False)),
        transform("notes.double", "Double Note Values", partial(_stretch, workbench, doubled=True)),
        transform(
            "notes.louder", "Louder", partial(_accent, workbench, 1), keys=("]",), roll_only=True
        ),
        transform(
            "notes.softer", "Softer", partial(_accent, workbench, -1), keys=("[",), roll_only=True
        ),
        on_notes(
            "notes.lock",
            "Lock Notes",
            partial(_lock, workbench, True),
            keys=("Ctrl+L",),
            icon="mdi6.lock-outline",
            group=50,
            tip="Keep these notes from being edited, smoothed or generated anew",
        ),
        on_notes(
            "notes.unlock",
            "Unlock Notes",
            partial(_lock, workbench, False),
            keys=("Ctrl+Shift+L",),
            icon="mdi6.lock-open-variant-outline",
            group=50,
        ),
    ]


def _smooth(workbench: Workbench) -> None:
    before = workbench.document.score.note_count
    workbench.edit_selection("Smooth", smooth)
    joined = before - workbench.document.score.note_count
    repeats = counted(joined, "repeated note")
    workbench.said.emit(f"Joined {repeats}." if joined else "There are no repeated notes to join.")


def _quantise(workbench: Workbench) -> None:
    def quantised(score: Score, ids: NoteIds) -> Score:
        score = workbench.choices.snap.refined(score)
        return rhythm.quantise(score, ids, workbench.choices.snap.grid(score))

    workbench.edit_selection("Quantise", quantised)


def _split(workbench: Workbench) -> None:
    document = workbench.document
    notes, tick = document.selection.notes(document.score), document.cursor_tick
    is_within = ((notes["start_tick"] < tick) & (end_ticks(notes) > tick)).any()

    def both_parts(before: Score, after: Score) -> Selection:
        return Selection.of(np.r_[document.selection.ids, ids_added(before, after)])

    split = partial(rhythm.split, at_tick=tick if is_within else None)
    workbench.edit_selection("Split", split, select=both_parts)


def _reverse(workbench: Workbench) -> None:
    span = workbench.document.selection.span(workbench.document.score) or (0, 0)
    workbench.edit_selection("Reverse", partial(rhythm.reverse, span=span))


def _stretch(workbench: Workbench, *, doubled: bool) -> None:
    selection = workbench.document.selection
    start_tick, _ = selection.span(workbench.document.score) or (0, 0)
    workbench.edit_selection(
        f"{'Double' if doubled else 'Halve'} Note Values",
        partial(rhythm.stretch, from_tick=start_tick, doubled=doubled),
        select=Selection(selection.ids),
    )


def _accent(workbench: Workbench, way: int) -> None:
    def accented(score: Score, ids: NoteIds) -> Score:
        return change_notes(
            score,
            ids,
            lambda n: changed(
                n, velocity=np.clip(n["velocity"] + way * _VELOCITY_STEP, 1, LOUDEST)
            ),
        )

    workbench.edit_selection("Louder" if way > 0 else "Softer", accented)
    workbench.sound_selection()


def _lock(workbench: Workbench, locked: bool) -> None:
    ids = workbench.document.selection.ids
    label = "Lock Notes" if locked else "Unlock Notes"
    workbench.document.apply(label, lambda score: lock_notes(score, ids, locked))
