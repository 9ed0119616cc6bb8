"""Gives the window its editing commands and their part of the toolbar."""

from bachbyte_desktop.editor.commands import arrows, bars, basic_edits, tools, tracks, transforms
from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.step_entry import StepEntry
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.ui.controls import label
from bachbyte_desktop.ui.editing import mark_dialogs, piece_dialogs, transpose_dialog
from bachbyte_desktop.ui.editing.toolbar import key_and_meter_section, tools_section
from bachbyte_desktop.ui.workspace import Workspace

_TOOLS_PLACE, _KEY_PLACE = 20, 50
_STEP_KEYS = "A–G: note   Shift: chord   1–7: length   Full stop: dot   0: rest   T: tie   Esc: end"


def install(workspace: Workspace) -> None:
    document, window = workspace.document, workspace.window
    workbench = workspace.find(Workbench)
    for declared in (basic_edits, arrows, transforms, tracks, tools):
        workspace.add_commands(declared.commands(workbench))
    workspace.add_commands(transpose_dialog.commands(workbench, window))
    workspace.add_commands(mark_dialogs.commands(document, window))
    workspace.add_commands(piece_dialogs.commands(document, window))
    workspace.add_commands(bars.commands(document))
    workspace.add_listing(lambda: tracks.voice_commands(workbench))
    _install_step_entry(workspace, workbench)
    workspace.add_toolbar_section(tools_section(workspace, workbench), _TOOLS_PLACE)
    workspace.add_toolbar_section(key_and_meter_section(workspace), _KEY_PLACE)


def _install_step_entry(workspace: Workspace, workbench: Workbench) -> None:
    entry = workspace.find(StepEntry)
    reminder = label("", "quiet")
    reminder.setMinimumWidth(1)  # or it would hold the window open
    workspace.window.statusBar().addPermanentWidget(reminder)

    def toggle() -> None:
        entry.toggle()
        workspace.panels.centre.setFocus()

    def show_state() -> None:
        reminder.setText(f"Step entry: {entry.length_name}  |  {_STEP_KEYS}  " * entry.active)

    entry.changed.connect(show_state)
    entry.changed.connect(workspace.refresh)
    workbench.chosen.connect(show_state)
    command = Command(
        "tool.step_entry",
        "Step Entry",
        toggle,
        keys=("N",),
        icon="mdi6.piano",
        menu="Edit/Tool",
        group=61,
        tip="Step entry: type notes, or play them on a MIDI keyboard",
        checked=lambda: entry.active,
    )
    workspace.add_commands([command])
