"""The Score tab, the choice of its layout, and respelling."""

from functools import partial

from PySide6.QtWidgets import QWidget

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.warm_process import WarmProcess
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.theory.respelling import respell
from bachbyte_desktop.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    engraver = workspace.provide(WarmProcess())
    workspace.closing.connect(engraver.close)
    workbench = workspace.find(Workbench)

    def build() -> QWidget:
        from bachbyte_desktop.ui.score_view.panel import ScorePanel

        return workspace.provide(ScorePanel(workspace))

    workspace.add_bottom_tab("Score", build, key="F8")
    command = Command(
        "notes.respell",
        "Respell",
        partial(workbench.edit_selection, "Respell", respell),
        keys=("J",),
        menu="Edit/Transform",
        group=90,
        tip="Write the selected notes with another letter, as F♯ for G♭",
        enabled=workbench.has_selected_notes,
        roll_only=True,
    )
    workspace.add_commands([command])
