"""Takes the manual's pictures, by following the tour in the real window.

python -m docs.make_screenshots
"""

from pathlib import Path

from PySide6.QtTest import QTest

from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.generation.settings import Model
from bachbyte_desktop.ui.banners import Banner
from bachbyte_desktop.ui.styles.shelf import StyleShelf
from benchmarks.sitting import Sitting, sit_down

_FOLDER = Path(__file__).with_name("images")
_SETTLE_MS = 400


class Photographer:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._workspace = sitting, sitting.workspace
        self.form = sitting.workspace.find(GenerateForm)

    def open_example(self, name: str) -> None:
        self.run("takes.discard")
        self._sitting.document.mark_saved()
        commands = self._workspace.actions.commands()
        next(each for each in commands if each.id == f"file.example.{name}").run()
        for banner in self._sitting.window.findChildren(Banner):
            banner.hide()
        self.form.choose("seed", 1)

    def run(self, *command_ids: str) -> None:
        for command_id in command_ids:
            self._workspace.run(command_id)
            self._sitting.wait(self._sitting.is_idle)

    def take(self, name: str) -> None:
        for _ in range(3):  # one panel's answer can set the next to work
            QTest.qWait(_SETTLE_MS)
            self._sitting.wait(self._sitting.is_idle)
        _FOLDER.mkdir(exist_ok=True)
        self._sitting.window.grab().save(str(_FOLDER / f"{name}.png"))


def main() -> None:
    with sit_down(1440, 860) as sitting:
        camera = Photographer(sitting)
        camera.run("view.theme.dark")
        camera.open_example("phrase")
        camera.form.choose("voices", frozenset(range(4)))
        camera.form.choose("cadence", True)
        camera.run("generate.continue", "view.fit")
        camera.take("continue")

        camera.run("view.theme.light")
        camera.open_example("hymn")
        camera.run("generate.harmonize", "takes.keep")
        camera.take("hymn")

        camera.run("view.theme.dark")
        sitting.document.mark_saved()
        camera.run("file.new")
        sitting.workspace.find(StyleShelf).choose("yaman")
        for choice, value in (("model", Model.MARKOV2), ("piece_bars", 4), ("seed", 1)):
            camera.form.choose(choice, value)
        camera.run("generate.compose", "takes.keep", "view.model", "view.fit")
        sitting.document.move_cursor(sitting.document.score.bars.numbered(3).start_tick)
        camera.take("yaman")


if __name__ == "__main__":
    main()
