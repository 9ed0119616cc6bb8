"""What a feature is handed: the open piece, and the ways to take a place in the window."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QPushButton, QToolButton, QWidget

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.document import Document
from bachbyte_desktop.editor.notifier import Notifier
from bachbyte_desktop.editor.settings import Settings
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.ui.banners import Banners, Remedies
from bachbyte_desktop.ui.controls import button, tool_button
from bachbyte_desktop.ui.frame.actions import Actions, Listing
from bachbyte_desktop.ui.frame.panels import Panels
from bachbyte_desktop.ui.frame.toolbar import Toolbar
from bachbyte_desktop.ui.jobs import Jobs

_Service = TypeVar("_Service")
_STATUS_MS = 8000
_LAST_ACTION = "last action"


class Workspace:
    def __init__(self, window: QMainWindow) -> None:
        self.window = window
        self.document = Document()
        self.settings = Settings()
        self.jobs = Jobs(self.report, window)
        self.toolbar = Toolbar()
        self.banners = Banners()
        self.panels = Panels(self.banners)
        self.actions = Actions(window, self.panels.centre, self.report)
        self.started = Notifier[[]]()  # after the first paint: the time for anything slow
        self.open_wanted = Notifier[[Path]]()  # the system has handed us a file
        self.closing = Notifier[[]]()
        self.may_close: list[Callable[[], bool]] = []  # any of these can keep the window open
        self.may_leave: list[Callable[[], bool]] = []  # and any of these the piece
        # Asked before "saving", "exporting" and the like, by features that hold a preview.
        self.may_go_on: list[Callable[[str], bool]] = []
        self._services: dict[type, Any] = {}
        self.document.changed.connect(self.refresh)
        self.document.score_changed.connect(lambda: self.banners.dismiss(_LAST_ACTION))
        self.jobs.changed.connect(self.refresh)

    def provide(self, service: _Service) -> _Service:
        """Offer an object, such as the roll, to the features that are installed later."""
        self._services[type(service)] = service
        return service

    def find(self, kind: type[_Service]) -> _Service:
        service: _Service = self._services[kind]
        return service

    def add_commands(self, commands: Iterable[Command]) -> None:
        """Give commands their keys, and their places in the menus, palette and shortcut sheet."""
        self.actions.add(commands)

    def add_listing(self, listing: Listing) -> None:
        """Add commands that come and go, such as recent files. They have no keys."""
        self.actions.add_listing(listing)

    def run(self, command_id: str) -> None:
        self.actions.run(self.actions.command(command_id))

    def action(self, command_id: str) -> QAction:
        return self.actions.action(command_id)

    def button(self, command_id: str) -> QToolButton:
        """Return a button that runs a command and shows its state."""
        made = tool_button()
        made.setDefaultAction(self.action(command_id))
        made.setAccessibleName(self.actions.command(command_id).title)
        return made

    def text_button(self, command_id: str, text: str, look: str = "") -> QPushButton:
        action = self.action(command_id)
        made = button(text, text, action.trigger, look)
        made.setToolTip(action.toolTip())
        made.setEnabled(action.isEnabled())
        action.enabledChanged.connect(made.setEnabled)
        return made

    def refresh(self) -> None:
        """Ask each command again if it is enabled or checked. Edits and commands do this anyway."""
        self.actions.refresh()

    def add_toolbar_section(self, section: QWidget, place: int) -> None:
        self.toolbar.add_section(section, place)

    def set_centre(self, roll: QWidget) -> None:
        self.panels.centre.fill(roll)

    def set_left_panel(self, title: str, panel: QWidget) -> None:
        self.panels.left.fill(panel)
        self._add_panel_switch(title, self.panels.left, "F6")

    def set_right_panel(self, title: str, panel: QWidget) -> None:
        self.panels.right.fill(panel)
        self._add_panel_switch(title, self.panels.right, "F7")

    def add_bottom_tab(self, title: str, build: Callable[[], QWidget], key: str = "") -> None:
        """Add a page under the roll, and the command "view.<title>" that opens and shuts it."""
        drawer = self.panels.bottom
        command = Command(
            f"view.{title.lower()}",
            title,
            lambda: drawer.open("" if drawer.open_title == title else title),
            keys=(key,) if key else (),
            menu="View",
            group=80,
            tip=f"Show or hide {title}",
            checked=lambda: drawer.open_title == title,
        )
        self.add_commands([command])
        drawer.add(title, self.button(command.id), build)

    def settle_previews(self, doing: str) -> bool:
        """Let the user keep or drop what is only previewed. Return False if they cancel."""
        return all(agrees(doing) for agrees in self.may_go_on)

    def say(self, news: str) -> None:
        """Put good news in the status bar."""
        self.window.statusBar().showMessage(news, _STATUS_MS)

    def warn(self, problem: str, remedies: Remedies | None = None, topic: str = "") -> None:
        """Show a problem in a banner. One without a topic goes at the next edit."""
        self.banners.post(topic or _LAST_ACTION, problem, remedies or {}, calm=False)

    def tell(self, notice: str, remedies: Remedies | None = None, topic: str = "") -> None:
        """Show a banner for something that is worth knowing but is no fault."""
        self.banners.post(topic or _LAST_ACTION, notice, remedies or {}, calm=True)

    def report(self, failure: Exception) -> None:
        """Show a failure that is worded for the user. Any other goes on to the log."""
        if not isinstance(failure, BachByteError):
            raise failure
        self.warn(str(failure))

    def _add_panel_switch(self, title: str, panel: QWidget, key: str) -> None:
        command = Command(
            f"view.{title.lower()}",
            f"{title} Panel",
            lambda: panel.setVisible(panel.isHidden()),
            keys=(key,),
            menu="View",
            group=80,
            checked=lambda: not panel.isHidden(),
        )
        self.add_commands([command])
