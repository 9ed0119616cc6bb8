"""The built-in lesson, and the button that sets the window up to try it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QSlider, QTextBrowser, QWidget

from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.generation.insight.lesson import LessonChain, PlainCell, lesson_material
from bachbyte_desktop.generation.insight.tables import Table, counts_table
from bachbyte_desktop.generation.learnt.learning import learnt
from bachbyte_desktop.generation.learnt.library import saved_as
from bachbyte_desktop.generation.learnt.saving import save_style
from bachbyte_desktop.generation.settings import Model
from bachbyte_desktop.theory.sargam import swara_name
from bachbyte_desktop.ui.controls import STRETCH, button, column, label, named, row
from bachbyte_desktop.ui.model_panel.lesson_text import chain_lesson, network_lesson
from bachbyte_desktop.ui.styles.shelf import StyleShelf
from bachbyte_desktop.ui.workspace import Workspace

_SLIDER_STEPS = 10


class LessonPage(QWidget):
    began = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.chain_text, self.network_text = _page("Chains"), _page("Networks")
        self.chain_text.setHtml(chain_lesson())
        tip = "How much of the old memory goes into the new"
        self.memory = named(QSlider(Qt.Orientation.Horizontal), "Memory weight Wh", tip)
        self.memory.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.memory.setRange(-_SLIDER_STEPS, _SLIDER_STEPS)
        self.memory.setValue(round(PlainCell.memory_weight * _SLIDER_STEPS))
        self.memory.valueChanged.connect(self.refresh)
        tip = "Choose the eight phrases as the style, with the textbook chain of order 1"
        start = button("Try These Phrases in the Roll", tip, self._try)
        layout = row(
            column(self.chain_text, row(start, STRETCH), spacing=4),
            column(self.network_text, row(label("Wh", "quiet"), self.memory), spacing=4),
            spacing=16,
        )
        layout.setStretch(0, 4)
        layout.setStretch(1, 3)
        self.setLayout(layout)

    def table(self) -> Table | None:
        return counts_table(LessonChain().at_order(1), swara_name)

    def refresh(self) -> None:
        self.network_text.setHtml(network_lesson(self.memory.value() / _SLIDER_STEPS))

    def _try(self) -> None:
        material = lesson_material()
        if saved_as(material.name):
            self._begin(material.name)
        else:
            self._workspace.jobs.start(
                "Learning", lambda progress: save_style(learnt(material, progress)), self._begin
            )

    def _begin(self, name: str) -> None:
        form = self._workspace.find(GenerateForm)
        self._workspace.find(StyleShelf).choose(name)
        for choice, value in (("model", Model.MARKOV1), ("textbook", True), ("temperature", 1.0)):
            form.choose(choice, value)
        self._workspace.say("Click G to write it, then type a draw and press Enter for each step")
        self.began.emit()


def _page(name: str) -> QTextBrowser:
    page = QTextBrowser()
    page.setAccessibleName(f"Lesson: {name}")
    page.setFrameShape(QFrame.Shape.NoFrame)
    page.setStyleSheet("QTextBrowser { background: transparent; }")
    page.document().setDocumentMargin(0)
    page.document().setDefaultStyleSheet("p { margin: 0 0 6px 0; }")
    return page
