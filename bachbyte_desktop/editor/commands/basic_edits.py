"""Undo and redo, the clipboard, and selecting."""

from collections.abc import Callable
from functools import partial

from bachbyte_desktop.editor.clipboard import Clip
from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.document import added_notes
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.score.edits import ids_added, remove_notes
from bachbyte_desktop.score.piece import Score

_WRITTEN_LENGTHS_PER_QUARTER = 24  # every common note value is a whole number of these


def commands(workbench: Workbench) -> list[Command]:
    document = workbench.document
    on_notes = partial(Command, menu="Edit", group=10, enabled=workbench.has_selected_notes)
    selecting = partial(Command, menu="Edit/Select", group=20, enabled=workbench.has_notes)
    return [
        Command(
            "edit.undo",
            "Undo",
            partial(_step, workbench, document.undo),
            keys=("Ctrl+Z",),
            icon="mdi6.undo",
            menu="Edit",
            enabled=lambda: document.undo_label is not None,
            live_title=lambda: f"Undo {document.undo_label or ''}".strip(),
        ),
        Command(
            "edit.redo",
            "Redo",
            partial(_step, workbench, document.redo),
            keys=("Ctrl+Y", "Ctrl+Shift+Z"),
            icon="mdi6.redo",
            menu="Edit",
            enabled=lambda: document.redo_label is not None,
            live_title=lambda: f"Redo {document.redo_label or ''}".strip(),
        ),
        on_notes("edit.cut", "Cut", partial(_cut, workbench), keys=("Ctrl+X",)),
        on_notes("edit.copy", "Copy", partial(_copy, workbench), keys=("Ctrl+C",)),
        on_notes(
            "edit.paste",
            "Paste",
            partial(_paste, workbench),
            keys=("Ctrl+V",),
            tip="Paste at the cursor",
            enabled=lambda: workbench.clip is not None,
        ),
        on_notes("edit.duplicate", "Duplicate", partial(_duplicate, workbench), keys=("Ctrl+D",)),
        on_notes(
            "edit.delete",
            "Delete",
            lambda: workbench.edit_selection("Delete", remove_notes),
            keys=("Delete", "Backspace"),
            roll_only=True,
        ),
        selecting(
            "select.all",
            "Select All",
            lambda: workbench.select(Selection.of(document.score.all_notes()["id"])),
            keys=("Ctrl+A",),
        ),
        selecting(
            "select.track",
            "Select the Track’s Notes",
            lambda: workbench.select(Selection.of(workbench.active_notes["id"])),
            keys=("Ctrl+Shift+A",),
        ),
        selecting(
            "select.none",
            "Select Nothing",
            lambda: document.select(Selection()),
            keys=("Esc",),
            enabled=lambda: bool(document.selection),
            roll_only=True,
        ),
    ]


def _step(workbench: Workbench, through_history: Callable[[], None]) -> None:
    through_history()
    workbench.show_selection()


def _copy(workbench: Workbench) -> None:
    workbench.clip = Clip.of(workbench.document.score, workbench.document.selection)


def _cut(workbench: Workbench) -> None:
    document = workbench.document
    leaving = Selection(workbench.editable_ids(), document.selection.bar_ticks)
    workbench.clip = Clip.of(document.score, leaving)
    workbench.edit_selection("Cut", remove_notes)


def _paste(workbench: Workbench) -> None:
    document, clip = workbench.document, workbench.clip
    assert clip
    _add(workbench, "Paste", clip, document.cursor_tick, clip.destinations(document.active_track))


def _duplicate(workbench: Workbench) -> None:
    score, selection = workbench.document.score, workbench.document.selection
    start_tick, end_tick = selection.span(score) or (0, 0)
    length_ticks, snap = max(end_tick - start_tick, 1), workbench.choices.snap
    # Played notes stop a little early, and the copy should not come in early for that.
    is_played = length_ticks * _WRITTEN_LENGTHS_PER_QUARTER % score.ticks_per_quarter
    if snap.quarters and is_played:
        length_ticks += -length_ticks % snap.step_ticks(score, start_tick)
    clip = Clip.of(score, selection)
    in_bars = selection.bar_ticks is not None
    _add(workbench, "Duplicate", clip, start_tick + length_ticks, clip.destinations(None), in_bars)


def _add(
    workbench: Workbench,
    label: str,
    clip: Clip,
    tick: int,
    tracks: list[int],
    in_bars: bool = False,
) -> None:
    document = workbench.document
    for index in tracks:
        if index < len(document.score.tracks):
            workbench.require_unlocked(index)
    fine = clip.refined(document.score)
    tick = tick * fine.ticks_per_quarter // document.score.ticks_per_quarter
    end_tick = tick + clip.length_in(fine)

    def new_bars(before: Score, after: Score) -> Selection:
        return Selection.of(ids_added(before, after), (tick, end_tick))

    document.apply(
        label,
        lambda _: clip.pasted(fine, tick, tracks),
        select=new_bars if in_bars else added_notes,
        cursor_tick=end_tick,
    )
    workbench.show_selection()
