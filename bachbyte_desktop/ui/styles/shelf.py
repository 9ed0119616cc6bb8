"""The Styles menu: making, editing, importing, exporting and deleting styles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.generation.learnt import library, saving
from bachbyte_desktop.generation.learnt.material import Material
from bachbyte_desktop.ui.decisions import decide
from bachbyte_desktop.ui.files.choosers import choose_existing, choose_to_write, last_folder
from bachbyte_desktop.ui.generate.panel import GeneratePanel
from bachbyte_desktop.ui.styles.chosen import ChosenStyle
from bachbyte_desktop.ui.workspace import Workspace

_KIND = "BachByte style"


class StyleShelf:
    def __init__(self, workspace: Workspace, chosen: ChosenStyle) -> None:
        self._workspace = workspace
        self._chosen = chosen

    def commands(self) -> Iterator[Command]:
        command = partial(Command, menu="Generate/Styles", group=60)
        chosen, document = self._chosen, self._workspace.document

        def is_learnt() -> bool:
            return chosen.learnt is not None

        yield command(
            "styles.new",
            "New Style…",
            self._new,
            icon="mdi6.plus",
            tip="Teach it a style of your own",
        )
        yield command(
            "styles.from_selection",
            "New Style from Selection…",
            partial(self._new, from_selection=True),
            enabled=lambda: len(document.selection.ids) > 1,
        )
        yield command(
            "styles.edit", "Edit Style…", self._edit, icon="mdi6.pencil-outline", enabled=is_learnt
        )
        yield command("styles.import", "Import Style…", self._import)
        yield command("styles.export", "Export Style…", self._export, enabled=is_learnt)
        yield command("styles.delete", "Delete Style…", self._delete, enabled=lambda: chosen.is_own)

    def choose(self, name: str) -> None:
        """List the styles again, and set the Generate panel to one of them."""
        self._workspace.find(GenerateForm).choose("style", name)
        self._workspace.find(GeneratePanel).list_styles()

    def _new(self, from_selection: bool = False) -> None:
        self._open_editor(Material(library.free_name("My style"), ()), None, from_selection)

    def _edit(self) -> None:
        """A built-in style is edited as a copy."""
        style = self._chosen.learnt
        assert style
        if self._chosen.is_own:
            self._open_editor(replace(style.material, name=style.name), style.name)
        else:
            name = library.free_name(f"My {style.name.title()}")
            self._open_editor(replace(style.material, name=name), None)

    def _open_editor(
        self, material: Material, saved_name: str | None, from_selection: bool = False
    ) -> None:
        from bachbyte_desktop.ui.styles.editor import StyleEditor

        editor = StyleEditor(self._workspace, material, saved_name)
        editor.saved.connect(self.choose)
        if from_selection:
            editor.sources.add_selection()
        editor.exec()
        editor.deleteLater()

    def _import(self) -> None:
        def arrived(name: str) -> None:
            self.choose(name)
            self._workspace.say(f"Imported the style “{name}”")

        if paths := choose_existing(self._workspace, "Import Style", _KIND, [library.EXTENSION]):
            self._workspace.jobs.start(
                "Importing", lambda _: saving.import_style(paths[0]), arrived
            )

    def _export(self) -> None:
        style = self._chosen.learnt
        assert style
        material = replace(style.material, name=style.title)
        suggestion = Path(last_folder(self._workspace), library.file_name(style.title))
        extensions = [library.EXTENSION]
        if path := choose_to_write(self._workspace, "Export Style", suggestion, _KIND, extensions):
            saving.write_style(material, path)
            self._workspace.say(f"Exported {path.name}")

    def _delete(self) -> None:
        style = self._chosen.learnt
        assert style
        question = f"Delete the style “{style.title}”?"
        detail = "This cannot be undone. The files that it was learnt from are left alone."
        if decide(self._workspace.window, question, detail, ["Delete"]) is not None:
            saving.delete_style(style.name)
            self._workspace.find(GeneratePanel).list_styles()
