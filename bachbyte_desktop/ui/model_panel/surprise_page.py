"""The page that shows how surprising each of the user's notes is to the model."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.generation.insight.asking import Surprise
from bachbyte_desktop.generation.insight.tables import Table, surprise_table
from bachbyte_desktop.ui.controls import column, label, named
from bachbyte_desktop.ui.model_panel.bar_chart import Bar, BarChart
from bachbyte_desktop.ui.model_panel.inquiry import Inquiry
from bachbyte_desktop.ui.workspace import Workspace

SURPRISING_BITS = 6.0  # one chance in 64
TALLEST_BITS = 10.0
_BAR_WIDTH = 32


class SurprisePage(QWidget):
    def __init__(self, workspace: Workspace, inquiry: Inquiry) -> None:
        super().__init__()
        self._workbench, self._inquiry = workspace.find(Workbench), inquiry
        self.chart = named(BarChart(_BAR_WIDTH), "Surprise", "Click a bar to select its note")
        self.chart.clicked.connect(self._select)
        self.chart.setObjectName("contents")
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(self.chart)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.summary = label("", "quiet")
        self.summary.setMinimumWidth(1)
        self.setLayout(column(scroller, self.summary, spacing=4))
        inquiry.surprises.answered.connect(self.refresh)

    def table(self) -> Table | None:
        question = self._inquiry.surprises
        if not (question.spot and question.answer):
            return None
        return surprise_table(question.spot.score, question.answer, self._inquiry.pitch_namer())

    def refresh(self) -> None:
        question, name = self._inquiry.surprises, self._inquiry.pitch_namer()
        surprises = question.answer or []
        bars = [
            Bar(
                name(each.pitch),
                min(each.bits / TALLEST_BITS, 1),
                f"{each.bits:.1f}" if each.chance else "∞",
                "" if each.order_used is None else str(each.order_used),
                each.bits >= SURPRISING_BITS,
            )
            for each in surprises
        ]
        self.chart.setMinimumWidth(_BAR_WIDTH * len(bars))
        self.chart.show_bars(bars, question.problem or "Write some notes in the active track.")
        self.summary.setText(_summary(surprises))

    def _select(self, index: int) -> None:
        surprises = self._inquiry.surprises.answer or []
        self._workbench.select(Selection.of([surprises[index].note_id]))
        self._workbench.show_selection()
        self._workbench.sound_selection()


def _summary(surprises: list[Surprise]) -> str:
    if not surprises:
        return ""
    bits = [each.bits for each in surprises if each.chance]
    text = "Surprise in bits: 1 is an even chance, and each further bit halves it."
    if len(bits) == len(surprises):
        text += f" The mean is {sum(bits) / len(bits):.1f}."
    if surprises[0].order_used is not None:
        text += " Under each note is the order that the chain could use."
    return text
