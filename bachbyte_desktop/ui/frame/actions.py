"""Turns each declared command into the one QAction that its keys, menus and buttons share."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.ui.controls import plain_tooltip, without_mnemonic
from bachbyte_desktop.ui.theme.icons import icon

Listing = Callable[[], Iterable[Command]]


def title_of(command: Command) -> str:
    return command.live_title() if command.live_title else command.title


def keys_text(keys: Iterable[str]) -> str:
    """Spell keys as this platform does."""
    native = QKeySequence.SequenceFormat.NativeText
    return ", ".join(QKeySequence(key).toString(native) for key in keys)


class Actions:
    """Of enabled commands that share a key, the one added last has it."""

    def __init__(self, window: QWidget, roll: QWidget, on_refused: Callable[[Exception], None]):
        self._window = window
        self._roll = roll
        self._on_refused = on_refused
        self._by_id: dict[str, tuple[Command, QAction]] = {}
        self._live_keys: dict[str, tuple[str, ...]] = {}
        self._listings: list[Listing] = []

    def add(self, commands: Iterable[Command]) -> None:
        for command in commands:
            if command.id in self._by_id:
                raise ValueError(f"two commands are called {command.id}")
            action = self._made(command, self._window)
            if command.roll_only:
                action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            if command.keys:
                (self._roll if command.roll_only else self._window).addAction(action)
            self._by_id[command.id] = command, action

    def add_listing(self, listing: Listing) -> None:
        self._listings.append(listing)

    def commands(self) -> list[Command]:
        declared = [command for command, _ in self._by_id.values()]
        return declared + [command for listing in self._listings for command in listing()]

    def command(self, command_id: str) -> Command:
        return self._by_id[command_id][0]

    def action(self, command_id: str) -> QAction:
        return self._by_id[command_id][1]

    def action_for(self, command: Command, menu: QObject) -> QAction:
        """Return a command's action. That of a listed command lasts as long as the menu."""
        if command.id in self._by_id:
            return self.action(command.id)
        action = self._made(command, menu)
        _update(action, command)
        return action

    def run(self, command: Command) -> None:
        try:
            if command.enabled():
                command.run()
        except BachByteError as refusal:
            self._on_refused(refusal)
        finally:
            self.refresh()

    def refresh(self) -> None:
        taken: set[str] = set()
        for command, action in reversed(self._by_id.values()):
            keys = command.keys
            if _update(action, command):
                keys = tuple(key for key in keys if key not in taken)
                taken.update(keys)
            if keys != self._live_keys.get(command.id, ()):
                self._live_keys[command.id] = keys
                action.setShortcuts([QKeySequence(key) for key in keys])

    def _made(self, command: Command, parent: QObject) -> QAction:
        action = QAction(without_mnemonic(command.title), parent)
        tip = command.tip or command.title.rstrip("…")
        keys = keys_text(command.keys[:1])
        action.setToolTip(plain_tooltip(f"{tip.rstrip('.')} ({keys})" if keys else tip))
        action.setCheckable(command.checked is not None)
        if command.icon:
            action.setIcon(icon(command.icon))
            action.setIconVisibleInMenu(command.checked is None)  # or it would hide the tick
        action.triggered.connect(lambda: self.run(command))
        return action


def _update(action: QAction, command: Command) -> bool:
    """Bring an action up to date, and say whether it is enabled."""
    if command.checked:
        action.setChecked(bool(command.checked()))
    if command.live_title:
        action.setText(without_mnemonic(command.live_title()))
    enabled = bool(command.enabled())
    action.setEnabled(enabled)
    return enabled
