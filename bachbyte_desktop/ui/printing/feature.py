"""Print, Print Preview and Export PDF in the File menu. What they need loads when they are used."""

from functools import partial

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.ui.printing.choices import PrintChoices
from bachbyte_desktop.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    choices = workspace.provide(PrintChoices(workspace.settings))
    workspace.document.loaded.connect(lambda: choices.choose(layout="auto"))

    def begin(action: str) -> None:
        from bachbyte_desktop.ui.printing import output, preview

        if not workspace.settle_previews("printing"):
            return
        if not workspace.document.score.note_count:
            raise BachByteError("There are no notes to print.")
        action = preview.ask(workspace) if action == "preview" else action
        if action:
            (output.print_piece if action == "print" else output.export_pdf)(workspace)

    in_menu = partial(Command, menu="File", group=50)
    workspace.add_commands(
        [
            in_menu(
                "file.export_pdf",
                "Export PDF…",
                partial(begin, "pdf"),
                tip="Write the engraved score as a PDF",
                group=30,
            ),
            in_menu(
                "file.print_preview",
                "Print Preview…",
                partial(begin, "preview"),
                keys=("Ctrl+Alt+P",),
                icon="mdi6.printer-eye",
                tip="See the pages, choose paper and size, then print or write a PDF",
            ),
            in_menu(
                "file.print",
                "Print…",
                partial(begin, "print"),
                keys=("Ctrl+P",),
                icon="mdi6.printer-outline",
            ),
        ]
    )
