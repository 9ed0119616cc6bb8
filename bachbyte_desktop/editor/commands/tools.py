"""Choosing the tool, the snap and what the roll shows."""

from collections.abc import Iterator
from functools import partial

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.snap import SNAPS
from bachbyte_desktop.editor.workbench import Workbench

_TOOLS = (
    ("select", "S", "cursor-default-outline", "Select, move and resize notes"),
    ("draw", "D", "pencil-outline", "Draw notes. The right button erases, and Shift+drag selects"),
    ("erase", "E", "eraser", "Erase notes"),
)
VIEW_CHOICES = {
    "shows_note_names": "Note Names",
    "shades_scale": "Scale Shading",
    "dims_other_voices": "Dim Other Voices",
    "shows_velocities": "Velocity Lane",
}


def commands(workbench: Workbench) -> Iterator[Command]:
    def is_chosen(name: str, value: object) -> bool:
        return bool(getattr(workbench.choices, name) == value)

    def toggle(name: str) -> None:
        workbench.choose(**{name: is_chosen(name, False)})

    for tool, key, icon, tip in _TOOLS:
        yield Command(
            f"tool.{tool}",
            f"{tool.title()} Tool",
            partial(workbench.choose, tool=tool),
            keys=(key,),
            icon=f"mdi6.{icon}",
            menu="Edit/Tool",
            group=60,
            tip=tip,
            checked=partial(is_chosen, "tool", tool),
            roll_only=True,
        )
    for snap in SNAPS:
        yield Command(
            f"snap.{snap.name.lower().replace(' ', '_')}",
            f"Snap: {snap.name}",
            partial(workbench.choose, snap=snap),
            menu="Edit/Snap",
            group=60,
            checked=partial(is_chosen, "snap", snap),
        )
    for name, title in VIEW_CHOICES.items():
        yield Command(
            f"view.{name}",
            title,
            partial(toggle, name),
            menu="View",
            group=20,
            checked=partial(is_chosen, name, True),
        )
