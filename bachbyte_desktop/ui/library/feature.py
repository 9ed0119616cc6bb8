"""Open Chorale and Open Example in the File menu."""

import tomllib
from collections.abc import Iterator
from functools import partial

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.formats.files import read_file
from bachbyte_desktop.locations import RESOURCES
from bachbyte_desktop.ui.files.piece_files import PieceFiles
from bachbyte_desktop.ui.workspace import Workspace

EXAMPLES = RESOURCES / "examples"


def install(workspace: Workspace) -> None:
    files = workspace.find(PieceFiles)

    def open_chorale() -> None:
        from bachbyte_desktop.ui.library.chorale_finder import choose_chorale

        if chorale := choose_chorale(workspace.window):
            name = f"BWV {chorale.bwv}"
            files.fetch(name, chorale.read, partial(files.start_piece, name=name))

    def open_example(name: str, example: dict[str, str]) -> None:
        score = read_file(EXAMPLES / f"{name}.bachbyte").score
        if files.start_piece(score, score.title):
            workspace.panels.bottom.open(example["tab"])
            remedies = (
                {example["button"]: partial(workspace.run, example["command"])}
                if "button" in example
                else {}
            )
            workspace.tell(example["tip"], remedies)

    def examples() -> Iterator[Command]:
        listed = tomllib.loads((EXAMPLES / "examples.toml").read_text(encoding="utf-8"))
        for name, example in listed.items():
            run = partial(open_example, name, example)
            yield Command(
                f"file.example.{name}", example["title"], run, menu="File/Open Example", group=10
            )

    command = Command(
        "file.open_chorale",
        "Open Chorale…",
        open_chorale,
        keys=("Ctrl+Shift+O",),
        menu="File",
        group=10,
        tip="Find one of Bach’s chorales by title or BWV number",
    )
    workspace.add_commands([command])
    workspace.add_listing(examples)
