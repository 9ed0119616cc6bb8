"""The toolbar's editing sections: tools and snap, and the key and metre at the cursor."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QToolButton, QWidget

from bachbyte_desktop.editor.snap import SNAPS
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.theory.key_finding import key_at
from bachbyte_desktop.ui.controls import holding, named, row, tool_button
from bachbyte_desktop.ui.editing.form import choice
from bachbyte_desktop.ui.theme.icons import icon
from bachbyte_desktop.ui.workspace import Workspace


def tools_section(workspace: Workspace, workbench: Workbench) -> QWidget:
    tools = ("tool.select", "tool.draw", "tool.erase", "tool.step_entry")
    snaps = named(choice([]), "Snap", "Snap: the grid for drawing, dragging and quantising")
    for snap in SNAPS:
        snaps.addItem(icon("mdi6.magnet", "quiet_text"), snap.name)
    snaps.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    snaps.currentIndexChanged.connect(lambda index: workbench.choose(snap=SNAPS[index]))

    def show_snap() -> None:
        with QSignalBlocker(snaps):
            snaps.setCurrentIndex(SNAPS.index(workbench.choices.snap))

    show_snap()
    workbench.chosen.connect(show_snap)
    return holding(row(row(*map(workspace.button, tools), spacing=2), snaps))


def key_and_meter_section(workspace: Workspace) -> QWidget:
    document = workspace.document

    def text_button(command_id: str, name: str, widest: str) -> QToolButton:
        button = named(tool_button(), name, f"{name} at the cursor. Click to change it.")
        button.setMinimumWidth(button.fontMetrics().horizontalAdvance(widest) + 14)
        button.clicked.connect(lambda: workspace.run(command_id))
        return button

    key = text_button("piece.key", "Key", "B♭ major")
    meter = text_button("piece.meter", "Metre", "4/4")

    def show_values() -> None:
        key.setText(str(key_at(document.score, document.cursor_tick)))
        meter.setText(str(document.score.bars.at(document.cursor_tick).meter))

    show_values()
    document.score_changed.connect(show_values)
    document.cursor_moved.connect(show_values)
    return holding(row(key, meter, spacing=2))
