"""A command, declared once. Menus, toolbar, palette and the shortcut page are built from these."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass


def always() -> bool:
    return True


@dataclass(frozen=True)
class Command:
    id: str  # such as "edit.undo"
    title: str  # plain text, ending in "…" where a dialog follows
    run: Callable[[], object]  # may raise BachByteError, which the user is shown
    _: KW_ONLY
    keys: tuple[str, ...] = ()  # as Qt spells them, such as "Ctrl+Shift+Z"; menus show the first
    icon: str = ""  # a qtawesome name
    menu: str = ""  # "Edit", or "Edit/Transform" for a submenu; with none it is in no menu
    group: int = 0  # menus are in order of group, with a line between groups
    tip: str = ""  # a sentence for the tooltip, where the title does not say it all
    enabled: Callable[[], bool] = always
    checked: Callable[[], bool] | None = None
    live_title: Callable[[], str] | None = None  # as in "Undo Move notes"
    # Arrows and bare letters mean other things in lists and sliders, so they wait for the roll.
    roll_only: bool = False
