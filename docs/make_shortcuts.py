"""Rewrites the table of shortcuts in editing.md from the window's own commands.

python -m docs.make_shortcuts
"""

from itertools import groupby
from pathlib import Path

from bachbyte_desktop.ui.frame.menus import in_menu_order
from bachbyte_desktop.ui.workspace import Workspace
from benchmarks.sitting import sit_down

PAGE = Path(__file__).with_name("editing.md")
_HEADING = "| Menu | Command | Keys |\n|---|---|---|\n"


def with_shortcuts(page: str, workspace: Workspace) -> str:
    """The table is the last thing on the page."""
    commands = [each for each in in_menu_order(workspace.actions.commands()) if each.keys]
    rows = []
    for menu, listed in groupby(commands, lambda each: each.menu.partition("/")[0] or "None"):
        for rank, command in enumerate(listed):
            keys = " or ".join(f"`{key}`" for key in command.keys)
            rows.append(f"| {menu * (rank == 0)} | {command.title.rstrip('…')} | {keys} |\n")
    return page.partition(_HEADING)[0] + _HEADING + "".join(rows)


if __name__ == "__main__":
    with sit_down(1280, 720) as sitting:
        PAGE.write_text(with_shortcuts(PAGE.read_text("utf-8"), sitting.workspace), "utf-8")
