"""Puts the roll in the window as the user left it. Its commands follow after the first paint."""

from bachbyte_desktop.editor.commands import tools
from bachbyte_desktop.editor.settings import Settings
from bachbyte_desktop.editor.snap import SNAPS
from bachbyte_desktop.editor.step_entry import StepEntry
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    workbench = workspace.provide(Workbench(workspace.document))
    _remember_choices(workbench, workspace.settings)
    workbench.said.connect(workspace.say)
    workbench.refused.connect(workspace.report)
    workbench.chosen.connect(workspace.refresh)
    step_entry = workspace.provide(StepEntry(workbench))
    workspace.set_centre(workspace.provide(PianoRoll(workbench, step_entry)))


def _remember_choices(workbench: Workbench, settings: Settings) -> None:
    choices = workbench.choices
    snap_name = settings.get("roll.snap", choices.snap.name)
    workbench.choose(
        snap=next((snap for snap in SNAPS if snap.name == snap_name), choices.snap),
        **{
            name: settings.get(f"roll.{name}", getattr(choices, name))
            for name in tools.VIEW_CHOICES
        },
    )

    def store() -> None:
        settings.set("roll.snap", workbench.choices.snap.name)
        for name in tools.VIEW_CHOICES:
            settings.set(f"roll.{name}", getattr(workbench.choices, name))

    workbench.chosen.connect(store)
