"""Print Preview: the pages as they will be, beside the few choices that change them."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QComboBox, QDialog, QWidget

from bachbyte_desktop.editor.warm_process import WarmProcess
from bachbyte_desktop.engraving.page_setup import LAYOUTS, PAPERS, SIZES
from bachbyte_desktop.engraving.pages import Page, pages_of
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.plurals import counted
from bachbyte_desktop.ui.controls import STRETCH, button, column, label, named, row
from bachbyte_desktop.ui.jobs import Job
from bachbyte_desktop.ui.printing.choices import PrintChoices
from bachbyte_desktop.ui.printing.ink import make_ready
from bachbyte_desktop.ui.printing.paper import paint_page
from bachbyte_desktop.ui.theme.colours import colours
from bachbyte_desktop.ui.workspace import Workspace

_ANSWERS = ("", "print", "pdf")
_GAP = 16
_WIDEST_PAGE = 1000


def ask(workspace: Workspace) -> str:
    """Show the preview, and return "print", "pdf" or nothing."""
    dialog = Preview(workspace)
    answer = dialog.exec()
    dialog.stop()
    dialog.deleteLater()
    return _ANSWERS[answer]


class Preview(QDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window)
        make_ready()
        self.setWindowTitle("Print Preview")
        self._workspace = workspace
        self._choices = workspace.find(PrintChoices)
        self._job: Job | None = None
        self.sheets = Sheets()
        self.status = label("", "quiet", wrap=True)
        go_on = button(
            "Print…", "Choose a printer", partial(self.done, _ANSWERS.index("print")), "primary"
        )
        go_on.setDefault(True)
        side = column(
            *self._chooser("Layout", LAYOUTS),
            *self._chooser("Paper", {name: name for name in PAPERS}),
            *self._chooser("Size", {name: name for name in SIZES}),
            button("Title and Composer…", "Set what heads the first page", self._retitle),
            self.status,
            STRETCH,
            go_on,
            button("Export PDF…", "Write a PDF file", partial(self.done, _ANSWERS.index("pdf"))),
            button("Close", "Print nothing", self.reject),
            spacing=8,
        )
        side.setContentsMargins(16, 14, 16, 14)
        layout = row(self.sheets, side, spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.resize(QSize(920, 900).boundedTo(workspace.window.size() * 0.9))
        self._engrave()

    def stop(self) -> None:
        if self._job:
            self._workspace.jobs.cancel(self._job)

    def _chooser(self, title: str, titles: Mapping[Any, str]) -> tuple[QWidget, QWidget]:
        box, name, values = named(QComboBox(), title), title.lower(), list(titles)
        box.addItems(list(titles.values()))
        box.setCurrentIndex(values.index(getattr(self._choices.setup, name)))

        def choose(index: int) -> None:
            self._choices.choose(**{name: values[index]})
            self._engrave()

        box.currentIndexChanged.connect(choose)
        return label(title, "heading"), box

    def _retitle(self) -> None:
        self._workspace.run("piece.title")
        self._engrave()

    def _engrave(self) -> None:
        self.stop()
        self.status.setText("Engraving…")
        engraver, score = self._workspace.find(WarmProcess), self._workspace.document.score
        setup = self._choices.setup
        self._job = self._workspace.jobs.start(
            "",
            lambda progress: engraver.call(pages_of, score, setup, progress=progress),
            self._show,
            self._show_failure,
        )

    def _show(self, pages: list[Page]) -> None:
        self.status.setText(counted(len(pages), "page"))
        self.sheets.show_pages(pages)

    def _show_failure(self, failure: Exception) -> None:
        self.sheets.show_pages([])
        self.status.setText(str(failure) if isinstance(failure, BachByteError) else "")
        self._workspace.report(failure)


class Sheets(QAbstractScrollArea):
    """The pages one below another. Only those in view are painted."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: list[Page] = []
        self._painted: dict[int, QPixmap] = {}
        self._size = QSize(1, 1)
        self.setAccessibleName("Pages")
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(30)

    def show_pages(self, pages: list[Page]) -> None:
        self.pages, self._painted = pages, {}
        paper_width, paper_height = PAPERS[pages[0].paper] if pages else (1, 1)
        width = min(max(self.viewport().width() - 2 * _GAP, 100), _WIDEST_PAGE)
        self._size = QSize(width, width * paper_height // paper_width)
        length, room = len(pages) * (self._size.height() + _GAP) + _GAP, self.viewport().height()
        self.verticalScrollBar().setRange(0, max(length - room, 0))
        self.verticalScrollBar().setPageStep(room)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_pages(self.pages)

    def paintEvent(self, event: QPaintEvent) -> None:
        area, top = self.viewport().rect(), self.verticalScrollBar().value()
        step = self._size.height() + _GAP
        in_view = range(len(self.pages))[top // step : (top + area.height()) // step + 1]
        self._painted = {index: self._painted.get(index) or self._sheet(index) for index in in_view}
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, colours().border)
            for index, sheet in self._painted.items():
                left = (area.width() - self._size.width()) // 2
                painter.drawPixmap(left, _GAP + index * step - top, sheet)

    def _sheet(self, index: int) -> QPixmap:
        sheet = QPixmap(self._size * self.devicePixelRatioF())
        sheet.setDevicePixelRatio(self.devicePixelRatioF())
        sheet.fill(Qt.GlobalColor.white)
        with QPainter(sheet) as painter:
            paint_page(
                painter, self.pages[index], QRectF(0, 0, self._size.width(), self._size.height())
            )
        return sheet
