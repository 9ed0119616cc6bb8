"""The dialog in which a style is put together, learnt and saved."""

from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QTextCursor, QTextFormat
from PySide6.QtWidgets import QDialog, QLineEdit, QPlainTextEdit, QProgressBar, QTextEdit

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.learnt.learning import LossPoint, learnt
from bachbyte_desktop.generation.learnt.library import LONGEST_NAME
from bachbyte_desktop.generation.learnt.material import Material, typed_source
from bachbyte_desktop.generation.learnt.saving import available_name, save_style
from bachbyte_desktop.generation.learnt.writing import size_notices
from bachbyte_desktop.progress import Progress
from bachbyte_desktop.theory.typed.symbols import TypingError
from bachbyte_desktop.ui.controls import button, column, dialog_buttons, holding, label, named, row
from bachbyte_desktop.ui.decisions import decide
from bachbyte_desktop.ui.jobs import Job
from bachbyte_desktop.ui.styles.loss_curve import LossCurve
from bachbyte_desktop.ui.styles.source_list import SourceList
from bachbyte_desktop.ui.theme.colours import colours
from bachbyte_desktop.ui.workspace import Workspace

_TYPED_TITLE = "Typed phrases"
_EXAMPLE = """One phrase a line, as note names:
    C4 E G:2 F:1/2 E:1/2 D C:2
or as sargam:
    .N R G - [M# G] R S
A dash holds a note, and brackets share a beat."""
_TYPING_PAUSE_MS, _FRAME_MS = 350, 50


class StyleEditor(QDialog):
    saved = Signal(str)

    def __init__(self, workspace: Workspace, material: Material, saved_name: str | None) -> None:
        super().__init__(workspace.window)
        self.setWindowTitle("Edit Style" if saved_name else "New Style")
        self._workspace = workspace
        self._program, self._saved_name = material.program, saved_name
        self._learning: Job | None = None
        self._summarising: Job | None = None
        typed = next((source for source in material.sources if source.text), None)
        self._typed_title = typed.title if typed else _TYPED_TITLE
        self.name = named(QLineEdit(material.name), "Name", "What the Style list will call it")
        self.name.setMaxLength(LONGEST_NAME)
        self.name.selectAll()
        others = [source for source in material.sources if source is not typed]
        self.sources = SourceList(workspace, others, material.is_sargam)
        self.text = named(QPlainTextEdit(typed.text if typed else ""), "Typed phrases")
        self.text.setPlaceholderText(_EXAMPLE)
        self.text.setTabChangesFocus(True)
        self.curve = LossCurve()
        self.message = label("", wrap=True)
        self._bar = named(QProgressBar(textVisible=False), "Progress")
        self._learn = button("Learn and Save", "Count, train and save", self._start)
        self._close = button("Close", "Stop what is running, or else close", self.reject)
        self._lay_out()

        self._kept = self._contents()
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._summarise)
        self._frames = QTimer(self, interval=_FRAME_MS)
        self._frames.timeout.connect(self._show_work)
        self.text.textChanged.connect(self._pause.start)
        self.sources.changed.connect(self._summarise)
        self.finished.connect(self._stop_summarising)
        self.sources.began_reading.connect(self._show_work)
        self.sources.failed.connect(self._show_failure)
        self._summarise()

    def reject(self) -> None:
        """Cancel what is running. If nothing is, close, but never drop changes unawares."""
        if job := self._running():
            self._workspace.jobs.cancel(job)
            self._say("Cancelled. Nothing was saved.")
            self._show_work()
            return
        if self._contents() != self._kept:
            question, detail = "Save this style?", "Its changes are lost otherwise."
            answer = decide(self, question, detail, ["Learn and Save", "Discard"])
            if answer == 0:
                self._start()
            if answer != 1:
                return
        super().reject()

    def _lay_out(self) -> None:
        typing = holding(column(label("Typed phrases", "heading"), self.text))
        middle = row(self.sources, typing, spacing=14)
        middle.setStretch(0, 2)
        middle.setStretch(1, 3)
        self._inputs = holding(column(row(label("Name", "heading"), self.name), middle, spacing=12))
        self._bar.setFixedWidth(120)
        self.message.setMinimumHeight(3 * self.message.fontMetrics().lineSpacing())
        foot = row(self.message, self._bar, dialog_buttons(self._learn, self._close), spacing=8)
        foot.setStretch(0, 1)
        layout = column(self._inputs, self.curve, foot, spacing=12)
        layout.setStretch(0, 1)
        layout.setContentsMargins(16, 16, 16, 10)
        self.setLayout(layout)
        self.resize(820, 560)

    def _contents(self) -> tuple[object, ...]:
        return self.name.text(), self.text.toPlainText(), tuple(self.sources.sources)

    def _assembly(self) -> Callable[[], tuple[Material, tuple[str, ...]]]:
        """Return work that reads what the dialog holds now. A long text takes a while."""
        name, text, others = self.name.text(), self.text.toPlainText(), tuple(self.sources.sources)

        def assemble() -> tuple[Material, tuple[str, ...]]:
            typed, notices = typed_source(self._typed_title, text)
            sources = (typed, *others) if text.strip() else others
            return Material(name, sources, self._program), notices

        return assemble

    def _running(self) -> Job | None:
        jobs = (self._learning, self.sources.reading)
        return next((job for job in self._workspace.jobs.running if job in jobs), None)

    def _summarise(self, news: str = "") -> None:
        assemble = self._assembly()

        def summary(_: Progress) -> str:
            material, notices = assemble()
            if not material.phrases:
                return "Add pieces, or type some phrases."
            return " ".join([f"{material.summary()}.", *notices, news]).strip()

        self._stop_summarising()
        self._summarising = self._workspace.jobs.start("", summary, self._say, self._show_failure)
        self._show_work()

    def _stop_summarising(self) -> None:
        self._pause.stop()
        if self._summarising:
            self._workspace.jobs.cancel(self._summarising)

    def _start(self) -> None:
        assemble = self._assembly()
        points: list[LossPoint] = []

        def learn(progress: Progress) -> Material:
            material, _ = assemble()
            available_name(material.name, self._saved_name)
            return learnt(material, progress, points.append)

        self._stop_summarising()
        self.curve.points = points
        self._learning = self._workspace.jobs.start("", learn, self._save, self._show_failure)
        self._say("Learning…")
        self._show_work()

    def _save(self, material: Material) -> None:
        try:
            self._saved_name = save_style(material, self._saved_name)
        except BachByteError as failure:
            self._show_failure(failure)
            return
        self._kept = self._contents()
        news = f"“{self._saved_name}” is saved, and chosen in the Generate panel."
        self._say(" ".join([news, *size_notices(material)[:1]]))
        self._show_work()
        self._close.setFocus()
        self.saved.emit(self._saved_name)

    def _show_work(self) -> None:
        job = self._running()
        self._inputs.setEnabled(not job)
        self._learn.setEnabled(not job)
        self._close.setText("Cancel" if job else "Close")
        self._bar.setVisible(bool(job))
        self.curve.update()
        if job:
            self._bar.setValue(round(100 * job.share_done))
            self._frames.start()
        else:
            self._frames.stop()

    def _say(self, text: str, is_problem: bool = False) -> None:
        self.message.setText(text)
        self.message.setStyleSheet(f"color: {colours().problem.name()}" if is_problem else "")
        self.text.setExtraSelections([])

    def _show_failure(self, failure: Exception) -> None:
        self._show_work()
        if not isinstance(failure, BachByteError):
            raise failure
        self._say(str(failure), is_problem=True)
        if isinstance(failure, TypingError):
            line = QTextEdit.ExtraSelection()
            line.cursor = QTextCursor(self.text.document().findBlockByNumber(failure.line - 1))
            line.format.setBackground(colours().problem_wash)
            line.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            self.text.setExtraSelections([line])
