"""The Model panel's frame: its pages, what they are about, the textbook switch and the export."""

from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QStackedWidget, QWidget

from bachbyte_desktop.atomic_file import write_atomically
from bachbyte_desktop.editor.wording import bars_text, track_names
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.insight.asking import surprise_stretch
from bachbyte_desktop.generation.insight.tables import csv_bytes
from bachbyte_desktop.ui.controls import column, icon_button, label, row, segment
from bachbyte_desktop.ui.files.choosers import choose_to_write, last_folder
from bachbyte_desktop.ui.generate.fields import Fields
from bachbyte_desktop.ui.model_panel.chain_page import ChainPage
from bachbyte_desktop.ui.model_panel.inquiry import Inquiry
from bachbyte_desktop.ui.model_panel.lesson_page import LessonPage
from bachbyte_desktop.ui.model_panel.next_note import NextNotePage
from bachbyte_desktop.ui.model_panel.shading import Shading
from bachbyte_desktop.ui.model_panel.surprise_page import SurprisePage
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.workspace import Workspace

_PAGES = {
    "Next note": "What may come next in the active track",
    "Counts": "A chain's table and state graph",
    "Surprise": "How surprising each of your notes is to the model",
    "Lesson": "How a chain and a network choose, in numbers",
}
_TAB_WIDTH = 76


class ModelPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.inquiry = inquiry = Inquiry(workspace)
        self.next_note = NextNotePage(workspace, inquiry)
        self.counts = ChainPage(inquiry)
        self.surprise = SurprisePage(workspace, inquiry)
        self.lesson = LessonPage(workspace)
        workspace.find(PianoRoll).add_overlay(Shading(workspace, inquiry).paint)
        self._pages = (self.next_note, self.counts, self.surprise, self.lesson)
        self._stack, self._tabs = QStackedWidget(), QButtonGroup(self)
        for index, (title, tip) in enumerate(_PAGES.items()):
            tab = segment(title, title, tip, partial(self._turn_to, index))
            tab.setFixedWidth(_TAB_WIDTH)
            self._tabs.addButton(tab, index)
            self._stack.addWidget(self._pages[index])
        self.caption = label("", "quiet")
        self.caption.setMinimumWidth(1)
        tip = "Use only exact counts: no back-off, rhythm or rules. Generate then does so too"
        fields = Fields(inquiry.form, workspace.panels.centre.setFocus)
        self._textbook = fields.tick("textbook", "Textbook chain", tip)
        export = icon_button("mdi6.table-arrow-right", "Export Table as CSV", self._export)
        head = row(row(*self._tabs.buttons(), spacing=2), self.caption, self._textbook, export)
        head.setSpacing(12)
        head.setStretch(1, 1)
        layout = column(head, self._stack, spacing=8)
        layout.setContentsMargins(12, 8, 12, 8)
        self.setLayout(layout)
        self.lesson.began.connect(partial(self._turn_to, 0))
        inquiry.forecast.answered.connect(self._describe)
        self._turn_to(0)

    def showEvent(self, event: QShowEvent) -> None:
        self.inquiry.is_open = True
        self._turn_to(self._stack.currentIndex())

    def hideEvent(self, event: QHideEvent) -> None:
        self.inquiry.is_open = False
        self._workspace.find(PianoRoll).canvas.update()

    def _turn_to(self, index: int) -> None:
        self._tabs.button(index).setChecked(True)
        self._stack.setCurrentIndex(index)
        self.inquiry.wants_surprises = self._pages[index] is self.surprise
        self.inquiry.ask()
        self._pages[index].refresh()
        self._describe()
        self._workspace.find(PianoRoll).canvas.update()

    def _describe(self) -> None:
        """Say which place the answer is about, and which order a chain could use there."""
        forecast, spot = self.inquiry.forecast.answer, self.inquiry.forecast.spot
        order = self.inquiry.form.choices.model.order
        self._textbook.setEnabled(order > 0)
        page = self._stack.currentWidget()
        if not (forecast and spot) or page is self.lesson:
            self.caption.clear()
            return
        words = [track_names(spot.score)[spot.track_index]]
        if page is self.surprise:
            start_tick, end_tick = surprise_stretch(spot)
            if start_tick or end_tick < spot.score.end_tick:
                words.append(bars_text(spot.score, start_tick, end_tick))
        else:
            bar = spot.score.bars.at(spot.tick)
            beat = 1 + (spot.tick - bar.downbeat_tick) / bar.beat_ticks
            words.append(f"bar {bar.number}, beat {beat:.3g}")
            if forecast.chain and len(forecast.pitches):
                words.append(_order_words(forecast.order_used or 0, forecast.chain.order))
        self.caption.setText("  ·  ".join(words))

    def _export(self) -> None:
        workspace, index = self._workspace, self._stack.currentIndex()
        try:
            table = self._pages[index].table()
            if table is None:
                raise BachByteError("This page has no table to export just now.")
            suggestion = last_folder(workspace) / f"{list(_PAGES)[index]}.csv"
            if path := choose_to_write(workspace, "Export Table", suggestion, "CSV", [".csv"]):
                write_atomically(path, csv_bytes(table))
                workspace.say(f"Exported {path.name}")
        except BachByteError as failure:
            workspace.report(failure)


def _order_words(used: int, order: int) -> str:
    if used == order:
        return f"order {order}"
    return f"backed off to order {used}" if used else "no context known: going by usual moves"
