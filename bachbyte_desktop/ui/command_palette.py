"""Two ways to find a command: a palette to search, and a sheet of every shortcut."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
)

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.ui.controls import column, holding, row
from bachbyte_desktop.ui.frame.actions import keys_text, title_of
from bachbyte_desktop.ui.frame.menus import in_menu_order
from bachbyte_desktop.ui.gesture_guide import GESTURES
from bachbyte_desktop.ui.search_field import SearchField
from bachbyte_desktop.ui.theme.colours import colours
from bachbyte_desktop.ui.workspace import Workspace


class Entry(NamedTuple):
    title: str
    place: str
    keys: str
    command: Command | None = None

    @classmethod
    def of(cls, command: Command) -> "Entry":
        place = command.menu.replace("/", " › ")
        return cls(title_of(command), place, keys_text(command.keys), command)

    @property
    def is_available(self) -> bool:
        return self.command is None or self.command.enabled()


def install(workspace: Workspace) -> None:
    def entries() -> list[Entry]:
        return [Entry.of(command) for command in in_menu_order(workspace.actions.commands())]

    def open_palette() -> None:
        palette = CommandFinder(workspace, "Command Palette", "Type a command", entries())
        palette.run_on_one_click()
        palette.open()

    def open_sheet() -> None:
        listed = [entry for entry in entries() if entry.keys]
        listed += [
            Entry(what, at, how) for at, ways in GESTURES.items() for what, how in ways.items()
        ]
        sheet = CommandFinder(workspace, "Keyboard Shortcuts", "Type a command or a key", listed)
        sheet.resize(700, min(760, workspace.window.height() - 80))
        sheet.open()

    workspace.add_commands(
        [
            Command(
                "help.palette",
                "Command Palette…",
                open_palette,
                keys=("Ctrl+K", "Ctrl+Shift+P"),
                icon="mdi6.magnify",
                menu="Help",
                tip="Find any command by its name",
            ),
            Command(
                "help.shortcuts",
                "Keyboard Shortcuts…",
                open_sheet,
                keys=("?", "Ctrl+/"),
                icon="mdi6.keyboard-outline",
                menu="Help",
            ),
        ]
    )
    buttons = map(workspace.button, ("help.palette", "help.shortcuts"))
    workspace.add_toolbar_section(holding(row(*buttons, spacing=2)), place=90)


def matching(entries: list[Entry], query: str) -> list[Entry]:
    """Return the entries that have every word of the query, the likeliest first."""
    words = query.casefold().split()

    def has_words(entry: Entry) -> bool:
        text = (
            f"{entry.title} {entry.place} {entry.keys} {entry.command.tip if entry.command else ''}"
        )
        return all(word in text.casefold() for word in words)

    def unlikeliness(entry: Entry) -> tuple[int, bool, bool, int]:
        title = entry.title.casefold()
        missing = sum(word not in title for word in words)
        return missing, not entry.is_available, not title.startswith(words[0]), len(title)

    return sorted(filter(has_words, entries), key=unlikeliness) if words else entries


class CommandFinder(QDialog):
    """Commands beside their menus and keys. Typing narrows them, and Enter runs one."""

    def __init__(self, workspace: Workspace, title: str, prompt: str, entries: list[Entry]):
        super().__init__(workspace.window)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace = workspace
        self._entries = entries
        self.shown: list[Entry] = []
        self._list = QTreeWidget(columnCount=3)
        self.search = SearchField(prompt, self._list)
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self._run_current)
        self._list.setHeaderHidden(True)
        self._list.setRootIsDecorated(False)
        self._list.setAccessibleName("Commands")
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.header().setStretchLastSection(False)
        self._list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        layout = column(self.search, self._list, spacing=8)
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)
        self.resize(640, 400)
        self._narrow("")

    def run_on_one_click(self) -> None:
        self._list.itemClicked.connect(self._run_current)

    def _narrow(self, query: str) -> None:
        self.shown = matching(self._entries, query)
        self._list.clear()
        for entry in self.shown:
            item = QTreeWidgetItem(self._list, [entry.title, entry.place, entry.keys])
            item.setForeground(0, colours().text if entry.is_available else colours().quiet_text)
            item.setForeground(1, colours().quiet_text)
            item.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        if first := self._list.topLevelItem(0):
            self._list.setCurrentItem(first)

    def _run_current(self) -> None:
        if self.shown and (command := self.shown[self._list.currentIndex().row()].command):
            self.accept()
            if not command.enabled():
                self._workspace.say(f"{title_of(command).rstrip('…')} has nothing to act on now")
            self._workspace.actions.run(command)
