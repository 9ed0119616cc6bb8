"""Gives the roll its view commands and its menus."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.workspace import Workspace

_ZOOM_STEP = 1.4
_LINE = ""
_NOTE_MENU = (
    *("edit.cut", "edit.copy", "edit.paste", "edit.duplicate", "edit.delete", _LINE),
    *("notes.smooth", "notes.quantise", "notes.split", "notes.glue", "notes.legato", _LINE),
    *("notes.transpose", "notes.to_track_above", "notes.to_track_below", "piece.fermata", _LINE),
    *("notes.respell", "notes.syllable", "notes.lock", "notes.unlock"),
)
_RULER_MENU = (
    *("piece.key_change", "piece.meter_change", "piece.tempo_change", "piece.fermata", _LINE),
    *("piece.insert_bars", "piece.delete_bars", "piece.pickup"),
)


def install(workspace: Workspace) -> None:
    roll = workspace.find(PianoRoll)
    workspace.add_commands(_view_commands(roll))

    def show_menu(command_ids: tuple[str, ...], at: QPoint) -> None:
        menu = QMenu(roll)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        installed = {command.id for command in workspace.actions.commands()}
        for command_id in command_ids:
            if command_id == _LINE:
                menu.addSeparator()
            elif command_id in installed:
                menu.addAction(workspace.action(command_id))
        menu.popup(at)

    roll.canvas.menu_wanted.connect(partial(show_menu, _NOTE_MENU))
    roll.ruler.menu_wanted.connect(partial(show_menu, _RULER_MENU))
    roll.mark_strip.menu_wanted.connect(partial(show_menu, _RULER_MENU))
    roll.mark_strip.command_wanted.connect(workspace.run)
    # The keyboard's menu key reaches the roll itself, since that has the focus.
    roll.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    roll.customContextMenuRequested.connect(lambda at: show_menu(_NOTE_MENU, roll.mapToGlobal(at)))


def _view_commands(roll: PianoRoll) -> Iterator[Command]:
    for name, title, keys, factors in (
        ("zoom_in", "Zoom In", ("Ctrl+=", "Ctrl++"), (_ZOOM_STEP, 1)),
        ("zoom_out", "Zoom Out", ("Ctrl+-",), (1 / _ZOOM_STEP, 1)),
        ("taller_rows", "Taller Rows", ("Ctrl+Alt+=",), (1, _ZOOM_STEP**0.5)),
        ("shorter_rows", "Shorter Rows", ("Ctrl+Alt+-",), (1, _ZOOM_STEP**-0.5)),
    ):
        zoom = partial(roll.navigator.zoom, *factors)
        yield Command(f"view.{name}", title, zoom, keys=keys, menu="View", group=10)
    yield Command(
        "view.fit",
        "Fit the Piece",
        roll.navigator.fit_piece,
        keys=("Ctrl+0",),
        icon="mdi6.fit-to-screen-outline",
        menu="View",
        group=10,
    )
    yield Command("view.roll", "Go to the Roll", roll.setFocus, keys=("F5",), menu="View", group=80)
