"""The Generate menu, and the wiring of its panel."""

from collections.abc import Callable, Iterator
from functools import partial

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.editor.step_entry import StepEntry
from bachbyte_desktop.editor.takes import TakesOnOffer
from bachbyte_desktop.generation.request import Task
from bachbyte_desktop.generation.settings import MOST_TAKES
from bachbyte_desktop.ui.generate.audition import Audition
from bachbyte_desktop.ui.generate.generator import Generator
from bachbyte_desktop.ui.generate.panel import TASK_TIPS, GeneratePanel
from bachbyte_desktop.ui.generate.takes_strip import TakesStrip
from bachbyte_desktop.ui.workspace import Workspace

_TASK_KEYS = {
    Task.CONTINUE: "Ctrl+1",
    Task.HARMONIZE: "Ctrl+2",
    Task.FILL: "Ctrl+3",
    Task.COMPOSE: "Ctrl+4",
}
_in_menu = partial(Command, menu="Generate")


def install(workspace: Workspace) -> None:
    form = workspace.provide(GenerateForm(workspace.settings))
    takes = workspace.provide(TakesOnOffer(workspace.document))
    step_entry = workspace.find(StepEntry)
    generator = workspace.provide(Generator(workspace, form, takes))
    audition = Audition(workspace, takes)
    workspace.add_commands(_asking(generator, form))
    workspace.add_commands(_deciding(generator, takes, audition))
    workspace.add_commands(_revising(generator, lambda: strip))
    workspace.add_commands(_hearing(takes, audition))
    strip = TakesStrip(workspace, takes, audition.hear)
    panel = workspace.provide(GeneratePanel(workspace, form, strip))
    workspace.set_right_panel("Generate", panel)

    def go_to_panel() -> None:
        workspace.panels.right.show()
        panel.options.styles.setFocus()

    title = "Go to the Generate Panel"
    workspace.add_commands(
        [
            Command(
                "view.go_to_generate", title, go_to_panel, keys=("Shift+F7",), menu="View", group=80
            )
        ]
    )

    def offer_changed() -> None:
        if takes.offers:
            workspace.panels.right.show()
            if step_entry.active:  # or the digits would choose lengths and not takes
                step_entry.toggle()
        panel.describe()
        workspace.refresh()

    takes.changed.connect(offer_changed)
    workspace.document.loaded.connect(form.start_afresh)
    workspace.started.connect(generator.warm)
    form.changed.connect(generator.warm)


def _asking(generator: Generator, form: GenerateForm) -> Iterator[Command]:
    yield _in_menu(
        "generate.start",
        "Generate",
        generator.generate,
        keys=("Ctrl+G",),
        icon="mdi6.auto-fix",
        tip="Write takes as the Generate panel is set",
        enabled=form.can,
    )
    for task, tip in TASK_TIPS.items():
        run = partial(generator.generate, task)
        yield _in_menu(
            f"generate.{task}",
            task.title(),
            run,
            keys=(_TASK_KEYS[task],),
            tip=tip,
            group=10,
            enabled=partial(form.can, task),
        )


def _deciding(generator: Generator, takes: TakesOnOffer, audition: Audition) -> Iterator[Command]:
    def keep() -> None:
        generator.stop()
        audition.keep()

    yield _in_menu(
        "takes.keep",
        "Keep Take",
        keep,
        keys=("Return", "Enter"),
        tip="Put this take into the piece",
        group=30,
        enabled=lambda: bool(takes.offers),
    )
    yield _in_menu(
        "takes.discard",
        "Discard Takes",
        lambda: generator.stop() if generator.is_busy else takes.discard(),
        keys=("Esc",),
        tip="Leave the piece as it was",
        group=30,
        enabled=lambda: bool(takes.offers) or generator.is_busy,
        live_title=lambda: "Stop Writing Takes" if generator.is_busy else "Discard Takes",
    )


def _revising(generator: Generator, strip: Callable[[], TakesStrip]) -> Iterator[Command]:
    revision = partial(_in_menu, group=40, enabled=generator.can_add)
    yield revision(
        "takes.more",
        "More Takes",
        generator.more,
        keys=("Ctrl+Shift+G",),
        tip="Add takes from the model that is chosen now, and keep these",
    )
    yield revision(
        "takes.more_like",
        "More Like This",
        generator.more_like_this,
        keys=("Ctrl+Alt+G",),
        tip="Add takes that vary this one",
    )
    yield revision(
        "takes.redo",
        "Keep First Bars and Redo the Rest",
        lambda: generator.redo_from(strip().redo_tick),
        tip="Add takes that start as this one does",
        enabled=lambda: generator.can_add() and len(strip().bars) > 1,
    )


def _hearing(takes: TakesOnOffer, audition: Audition) -> Iterator[Command]:
    def exists(index: int) -> bool:
        return index < len(takes.offers)

    def step(by: int) -> None:
        audition.hear(takes.index + by)

    hearing = partial(Command, menu="Generate/Hear", group=20)
    for index in range(MOST_TAKES):
        number = str(index + 1)
        yield hearing(
            f"takes.hear_{number}",
            f"Hear Take {number}",
            partial(audition.hear, index),
            keys=(number,),
            enabled=partial(exists, index),
        )
    for name, key, by in (("next", ".", 1), ("previous", ",", -1)):
        yield hearing(
            f"takes.hear_{name}",
            f"Hear {name.title()} Take",
            partial(step, by),
            keys=(key,),
            enabled=partial(exists, 1),
        )
