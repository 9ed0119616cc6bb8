"""The Lyrics tab, the lane of words, and the command that edits one syllable."""

from PySide6.QtWidgets import QWidget

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.score.edits import notes_with
from bachbyte_desktop.ui.lyrics.lane import LyricsLane
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    roll, document = workspace.find(PianoRoll), workspace.document
    lane = workspace.provide(LyricsLane(roll))
    roll.add_lane(lane)

    def edit_syllable() -> None:
        selected = notes_with(document.score, document.selection.ids)
        index, notes = next(each for each in enumerate(selected) if len(each[1]))
        lane.edit(index, int(notes["start_tick"][0]))

    def build() -> QWidget:
        from bachbyte_desktop.ui.lyrics.panel import LyricsPanel

        return workspace.provide(LyricsPanel(workspace))

    command = Command(
        "notes.syllable",
        "Edit Syllable",
        edit_syllable,
        keys=("W",),
        menu="Edit",
        group=70,
        tip="Type words note by note, from the selected one",
        enabled=lambda: len(document.selection.ids) > 0 and roll.scene.take is None,
        roll_only=True,
    )
    workspace.add_commands([command])
    workspace.add_bottom_tab("Lyrics", build, key="F4")
