"""The menu bar, filled from the declared commands each time that a menu opens."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QMenu, QMenuBar

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.ui.controls import without_mnemonic
from bachbyte_desktop.ui.frame.actions import Actions

MENUS = ("File", "Edit", "View", "Piece", "Generate", "Play", "Help")


def add_menus(bar: QMenuBar, actions: Actions) -> None:
    for name in MENUS:
        menu = bar.addMenu("Pl&ay" if name == "Play" else f"&{name}")
        menu.addSeparator()  # macOS leaves out a menu that is empty
        menu.aboutToShow.connect(partial(_refill, menu, name, actions))


def in_menu_order(commands: Iterable[Command]) -> list[Command]:
    def place(command: Command) -> tuple[int, int]:
        top = command.menu.partition("/")[0]
        return (MENUS.index(top) if top else len(MENUS)), command.group

    return sorted(commands, key=place)


def _refill(menu: QMenu, name: str, actions: Actions) -> None:
    actions.refresh()
    menu.clear()
    for old in menu.findChildren(QMenu):
        old.deleteLater()
    menus, last_groups = {name: menu}, dict[str, int]()

    def ready(path: str, group: int) -> QMenu:
        """Return the menu at a path, with a line at its end if a new group starts."""
        if path not in menus:
            outer, _, title = path.rpartition("/")
            menus[path] = ready(outer, group).addMenu(without_mnemonic(title))
        if last_groups.get(path, group) != group:
            menus[path].addSeparator()
        last_groups[path] = group
        return menus[path]

    for command in in_menu_order(actions.commands()):
        if command.menu.partition("/")[0] == name:
            holder = ready(command.menu, command.group)
            holder.addAction(actions.action_for(command, holder))
