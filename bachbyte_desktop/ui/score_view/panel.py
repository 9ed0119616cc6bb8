"""The score with its few controls down one side, since height is what the drawer lacks."""

from PySide6.QtWidgets import QWidget

from bachbyte_desktop.editor.warm_process import WarmProcess
from bachbyte_desktop.engraving.layouts import layout_for
from bachbyte_desktop.ui.controls import STRETCH, column, icon_button, named, row
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.printing.choices import PrintChoices
from bachbyte_desktop.ui.score_view.pictures import Pictures
from bachbyte_desktop.ui.score_view.view import ScoreView
from bachbyte_desktop.ui.workspace import Workspace

_ZOOM_STEP, _ZOOMS = 1.25, range(-2, 5)


class ScorePanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        pictures = Pictures(workspace.jobs, workspace.find(WarmProcess))
        self.view = view = ScoreView(workspace.find(PianoRoll), pictures)
        self._zoom_steps = 0
        self._say = workspace.say
        self._choices = choices = workspace.find(PrintChoices)
        self._layout_switch = icon_button("mdi6.view-agenda-outline", "Two Staves", self._switch)
        named(
            self._layout_switch, "Two Staves", "Switch between a hymn’s two staves and open score"
        )
        pictures.change(layout=choices.setup.layout)
        choices.changed.connect(lambda: view.restyle(layout=choices.setup.layout))
        controls = column(
            self._layout_switch,
            icon_button("mdi6.magnify-plus-outline", "Larger Score", lambda: self._zoom(1)),
            icon_button("mdi6.magnify-minus-outline", "Smaller Score", lambda: self._zoom(-1)),
            STRETCH,
            workspace.button("file.print_preview"),
            spacing=2,
        )
        controls.setContentsMargins(6, 6, 6, 6)
        self.setLayout(row(controls, view, spacing=0))

    def _switch(self) -> None:
        score = self.view.pictures.subject.sections.score
        if layout_for(score, "hymn") != "hymn":
            self._say("Two staves need three or four tracks with notes")
            return
        is_hymn = layout_for(score, self._choices.setup.layout) == "hymn"
        self._choices.choose(layout="open" if is_hymn else "hymn")

    def _zoom(self, steps: int) -> None:
        if self._zoom_steps + steps in _ZOOMS:
            self._zoom_steps += steps
            self.view.restyle(zoom=_ZOOM_STEP**self._zoom_steps)
