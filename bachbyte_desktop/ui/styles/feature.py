"""Gives styles their place in the Generate menu and panel."""

from PySide6.QtCore import QTimer

from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.ui.generate.panel import GeneratePanel
from bachbyte_desktop.ui.styles.chosen import ChosenStyle
from bachbyte_desktop.ui.styles.raga_row import RagaRow
from bachbyte_desktop.ui.styles.shelf import StyleShelf
from bachbyte_desktop.ui.workspace import Workspace

_SETTLE_MS = 150  # finding Sa again can wait until a drag pauses


def install(workspace: Workspace) -> None:
    form = workspace.find(GenerateForm)
    chosen = workspace.provide(ChosenStyle(workspace.document, form))
    shelf = workspace.provide(StyleShelf(workspace, chosen))
    workspace.add_commands(shelf.commands())
    panel = workspace.find(GeneratePanel)
    for command_id in ("styles.new", "styles.edit"):
        panel.options.beside_style.addWidget(workspace.button(command_id))
    raga = workspace.provide(RagaRow(workspace, chosen))
    panel.options.add_sa(raga.title, raga)
    chosen.changed.connect(panel.describe)

    settling = QTimer(workspace.window, singleShot=True, interval=_SETTLE_MS)
    settling.timeout.connect(chosen.look_again)
    workspace.document.score_changed.connect(settling.start)
    workspace.document.cursor_moved.connect(settling.start)
    workspace.closing.connect(settling.stop)
    form.changed.connect(chosen.look_again)
    chosen.changed.connect(workspace.refresh)
    chosen.look_again()
