"""What the arrow keys do: move and resize notes, walk among them, and move the cursor."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.score.edits import change_notes, id_table, notes_with
from bachbyte_desktop.score.notes import NoteIds, join
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.rhythm import lengthened, shifted
from bachbyte_desktop.theory.scale_steps import by_scale_steps
from bachbyte_desktop.theory.transposing import shift_pitch


def commands(workbench: Workbench) -> Iterator[Command]:
    on_notes = partial(
        Command, menu="Edit/Move", group=20, enabled=workbench.has_selected_notes, roll_only=True
    )
    for way, key in ((1, "Up"), (-1, "Down")):
        for name, keys, edit in (
            ("a Semitone", (key,), partial(shift_pitch, semitones=way)),
            ("a Scale Step", (f"Alt+{key}",), partial(by_scale_steps, steps=way)),
            (
                "an Octave",
                (f"Shift+{key}", f"Ctrl+{key}"),
                partial(shift_pitch, semitones=12 * way),
            ),
        ):
            title = f"{key} {name}"
            run = partial(workbench.repitch_selection, title, edit)
            yield on_notes(f"notes.{name.split()[-1]}_{key}".lower(), title, run, keys=keys)

    selecting = partial(Command, menu="Edit/Select", group=21, roll_only=True)
    for way, key, when, size, which in (
        (-1, "Left", "Earlier", "Shorten", "Previous"),
        (1, "Right", "Later", "Lengthen", "Next"),
    ):
        side = key.lower()
        yield on_notes(
            f"notes.nudge_{side}",
            f"Nudge {when}",
            partial(_nudge, workbench, way),
            keys=(key,),
            tip="Move the selected notes, or with none the cursor, by the snap",
            enabled=lambda: True,
        )
        run = partial(_resize, workbench, way)
        yield on_notes(f"notes.{size.lower()}", size, run, keys=(f"Shift+{key}",))
        for name, title, modifiers, act in (
            ("note", f"Select the {which} Note", "Alt", partial(_walk, extending=False)),
            ("more", f"Add the {which} Note", "Alt+Shift", partial(_walk, extending=True)),
            ("cursor", f"Go to the {which} Bar", "Ctrl", _go_by_bar),
            ("bars", f"Select Bars to the {key}", "Ctrl+Shift", _extend_bars),
        ):
            run = partial(act, workbench, way)
            yield selecting(f"select.{name}_{side}", title, run, keys=(f"{modifiers}+{key}",))
    yield selecting(
        "select.cursor_end", "Go to the End", partial(_go_to_end, workbench), keys=("End",)
    )


def _nudge(workbench: Workbench, way: int) -> None:
    document, snap = workbench.document, workbench.choices.snap
    if not workbench.has_selected_notes():
        grid, tick = snap.grid(document.score), document.cursor_tick
        on_line = grid.after(tick) if way > 0 else grid.before(tick)
        workbench.seek(
            on_line if snap.quarters else tick + way * snap.step_ticks(document.score, 0)
        )
        return

    def nudged(score: Score, ids: NoteIds) -> Score:
        fine = snap.refined(score)
        first_tick = int(join(notes_with(fine, ids))["start_tick"].min())
        ticks = max(way * snap.step_ticks(fine, first_tick - (way < 0)), -first_tick)
        return change_notes(fine, ids, lambda notes: shifted(notes, ticks)) if ticks else score

    workbench.edit_selection("Nudge", nudged, select=Selection(document.selection.ids))


def _resize(workbench: Workbench, way: int) -> None:
    def resized(score: Score, ids: NoteIds) -> Score:
        snap = workbench.choices.snap
        score = snap.refined(score)
        ticks = snap.step_ticks(score, int(join(notes_with(score, ids))["start_tick"].min()))
        return change_notes(score, ids, lambda notes: lengthened(notes, way * ticks, ticks))

    workbench.edit_selection("Lengthen" if way > 0 else "Shorten", resized)


def _walk(workbench: Workbench, way: int, *, extending: bool) -> None:
    """Select the active track's note next to the selection, or else next to the cursor."""
    document, notes = workbench.document, workbench.active_notes
    if not len(notes):
        return
    rows = np.flatnonzero(id_table(document.score, document.selection.ids).take(notes["id"]))
    if len(rows):
        row = rows[-1] + 1 if way > 0 else rows[0] - 1
    else:
        row = np.count_nonzero(notes["start_tick"] < document.cursor_tick) - (way < 0)
    note = notes.take([row], mode="clip")
    document.select(Selection.of(np.r_[document.selection.ids if extending else [], note["id"]]))
    if not extending:
        document.move_cursor(int(note["start_tick"][0]))
    workbench.worked_on.emit(note)
    workbench.touched.emit(document.active_track, note)


def _go_by_bar(workbench: Workbench, way: int) -> None:
    bars, tick = workbench.document.score.bars, workbench.document.cursor_tick
    workbench.seek(bars.at(tick).end_tick if way > 0 else bars.at(tick - 1).start_tick)


def _go_to_end(workbench: Workbench) -> None:
    workbench.seek(workbench.document.score.end_tick)


def _extend_bars(workbench: Workbench, way: int) -> None:
    """Move the end of the chosen bars that the cursor is at, as Shift does in a text."""
    document = workbench.document
    bars, tick = document.score.bars, document.cursor_tick
    if document.selection.bar_ticks:
        start, end = document.selection.bar_ticks
        anchor, edge = (end, start) if tick <= start else (start, end)
    else:
        anchor = edge = bars.at(tick).start_tick if way > 0 else bars.line_from(tick)
    edge = bars.at(edge).end_tick if way > 0 else bars.at(edge - 1).start_tick
    start, end = sorted((anchor, edge))
    document.select(Selection.of_bars(document.score, start, end) if start < end else Selection())
    workbench.seek(edge)
