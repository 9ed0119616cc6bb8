"""The choice of theme, which follows the system unless the user picks one."""

from functools import partial

from PySide6.QtGui import QGuiApplication

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.ui.theme.styling import THEMES, apply_theme
from bachbyte_desktop.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    def chosen() -> str:
        theme = workspace.settings.get("theme", "")
        return theme if theme in THEMES else THEMES[0]

    def is_chosen(theme: str) -> bool:
        return chosen() == theme

    def choose(theme: str) -> None:
        workspace.settings.set("theme", theme)
        apply_theme(theme)

    def follow_system() -> None:
        apply_theme(chosen())

    follow_system()
    system_changed = QGuiApplication.styleHints().colorSchemeChanged
    system_changed.connect(follow_system)
    workspace.closing.connect(lambda: system_changed.disconnect(follow_system))
    workspace.add_commands(
        Command(
            f"view.theme.{theme}",
            f"{theme.title()} Theme",
            partial(choose, theme),
            menu="View/Theme",
            group=90,
            checked=partial(is_chosen, theme),
        )
        for theme in THEMES
    )
