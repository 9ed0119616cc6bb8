"""Puts the checks in the window: marks, the lane of chords, the list, and their commands."""

from functools import partial

from PySide6.QtWidgets import QWidget

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.ui.checks.chord_lane import ChordLane
from bachbyte_desktop.ui.checks.live import LiveChecks
from bachbyte_desktop.ui.checks.marks import FaultMarks
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.workspace import Workspace

_CHORD_STYLES = {"numerals": "Roman Numerals", "names": "Chord Names", "none": "No Chords"}
_CHORDS_SETTING, _MARKS_SETTING = "checks.chords", "checks.marks"


def install(workspace: Workspace) -> None:
    roll, settings = workspace.find(PianoRoll), workspace.settings
    checks = workspace.provide(LiveChecks(roll, settings))
    marks = FaultMarks(roll, checks)
    lane = workspace.provide(ChordLane(roll.scene, checks))
    roll.add_lane(lane)

    def chord_style() -> str:
        return settings.get(_CHORDS_SETTING, "numerals")

    def show_chords(style: str) -> None:
        settings.set(_CHORDS_SETTING, style)
        lane.shows_names = style == "names"
        lane.setVisible(style != "none")
        lane.update()

    def show_marks(is_shown: bool) -> None:
        settings.set(_MARKS_SETTING, is_shown)
        marks.is_shown = is_shown
        roll.refresh()

    def build() -> QWidget:
        from bachbyte_desktop.ui.checks.panel import ChecksPanel

        return workspace.provide(ChecksPanel(workspace))

    def chord_command(style: str) -> Command:
        return Command(
            f"view.chords_{style}",
            _CHORD_STYLES[style],
            partial(show_chords, style),
            menu="View/Chords",
            group=40,
            checked=lambda: chord_style() == style,
        )

    show_chords(chord_style())
    show_marks(settings.get(_MARKS_SETTING, True))
    mark_faults = Command(
        "view.faults",
        "Mark Faults",
        lambda: show_marks(not marks.is_shown),
        menu="View",
        group=40,
        tip="Outline the notes that break a rule of part writing",
        checked=lambda: marks.is_shown,
    )
    workspace.add_commands([mark_faults, *map(chord_command, _CHORD_STYLES)])
    workspace.add_bottom_tab("Checks", build, key="F9")
