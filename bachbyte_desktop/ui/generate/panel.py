"""The Generate panel: the task, its options, the button that starts it, and the takes."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QScrollArea, QToolButton, QWidget

from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.wording import bars_text
from bachbyte_desktop.generation.catalogue import all_styles
from bachbyte_desktop.generation.request import Task
from bachbyte_desktop.score.piece import VOICE_NAMES, Score
from bachbyte_desktop.theory.key_finding import key_at
from bachbyte_desktop.ui.controls import column, holding, label, plain_tooltip, restyle
from bachbyte_desktop.ui.generate.fields import Fields
from bachbyte_desktop.ui.generate.options import Options
from bachbyte_desktop.ui.generate.takes_strip import TakesStrip
from bachbyte_desktop.ui.workspace import Workspace

TASK_TIPS = {
    Task.CONTINUE: "Go on from the selected phrase",
    Task.HARMONIZE: "Write the other voices around a melody",
    Task.FILL: "Rewrite the selected bars or notes",
    Task.COMPOSE: "Write a whole piece",
}
_SETTLE_MS = 120  # finding the key can wait until a drag pauses


class GeneratePanel(QWidget):
    def __init__(self, workspace: Workspace, form: GenerateForm, strip: TakesStrip) -> None:
        super().__init__()
        self._document = workspace.document
        self._form = form
        self._strip = strip
        leave_field: Callable[[], None] = workspace.panels.centre.setFocus
        tasks = {task: (task.title(), f"{task.title()}: {TASK_TIPS[task]}") for task in TASK_TIPS}
        self.hint = label("", "quiet", wrap=True)
        self.hint.setFixedHeight(2 * self.hint.fontMetrics().lineSpacing() + 2)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._tasks = Fields(form, leave_field).segments("task", tasks)
        head = column(self._tasks, self.hint)
        head.setContentsMargins(12, 10, 12, 4)
        self.options = Options(form, leave_field)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(self.options)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._start = workspace.text_button("generate.start", "Generate", "primary")
        foot = column(self._start, strip, spacing=8)
        foot.setContentsMargins(12, 9, 12, 10)
        self.setLayout(column(head, scroller, holding(foot, "foot"), spacing=0))
        # The options never scroll sideways, so they must fit beside their scroll bar.
        bar_width = scroller.verticalScrollBar().sizeHint().width()
        scroller.setMinimumWidth(self.options.minimumSizeHint().width() + bar_width)

        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self.describe)
        self._document.score_changed.connect(self._settling.start)
        self._document.selection_changed.connect(self._settling.start)
        form.changed.connect(self._offer_tasks)
        form.changed.connect(self.describe)
        form.changed.connect(workspace.refresh)
        self.list_styles()

    def list_styles(self) -> None:
        """Offer the styles that there are now, and fall back on the first if ours has gone."""
        titles = {style.name: style.title for style in all_styles()}
        self.options.styles.set_options(titles)
        if self._form.choices.style not in titles:
            self._form.choose("style", next(iter(titles)))
        self._form.changed.emit()

    def describe(self) -> None:
        """Say what the button would do now, and show the options for that."""
        score, selection = self._document.score, self._document.selection
        choices = self._form.choices
        task = choices.task_for(score)
        self.options.show_for(task)
        first, last = (0, score.end_tick)
        if task is Task.FILL or selection.is_phrase(score):
            first, last = selection.span(score) or (first, last)
        tick = {Task.CONTINUE: max(last - 1, 0), Task.COMPOSE: score.bars.line_from(score.end_tick)}
        self.options.show_found(
            key_at(score, tick.get(task, first)), score.bars.at(tick[Task.COMPOSE]).meter
        )
        self.hint.setText(self._form.refusals[task] or _hint(choices.task, score, selection))
        self._start.setText(f"{task.title()} Again" if self._strip.bars else task.title())
        restyle(self._start, "" if self._strip.bars else "primary")

    def _offer_tasks(self) -> None:
        for task, button in zip(TASK_TIPS, self._tasks.findChildren(QToolButton), strict=True):
            button.setEnabled(self._form.can(task))
            button.setToolTip(plain_tooltip(self._form.refusals[task] or TASK_TIPS[task]))


def _hint(task: Task, score: Score, selection: Selection) -> str:
    if task is Task.COMPOSE:
        return f"Writes a whole piece{' after this one' if score.note_count else ''}."
    if task is Task.FILL:
        if not selection:
            return "Select the notes to rewrite, or drag over their bars on the ruler."
        return f"Rewrites the selection in {_bars(score, selection)}. Locked notes stay."
    if not score.note_count:
        if task is Task.HARMONIZE:
            return "Draw or open a melody first."
        return "Draw a phrase to have it continued, or compose a piece from nothing."
    is_phrase = selection.is_phrase(score)
    phrase = _bars(score, selection) if is_phrase else "the whole piece"
    if task is Task.HARMONIZE:
        return f"Writes the other voices for {phrase}."
    if not is_phrase and len(score.tracks) > len(VOICE_NAMES):
        return "To go on with one part, right-click its track and select its notes."
    if not is_phrase:
        return "Goes on from the end of the piece, or from a phrase that you select."
    return f"Goes on from your phrase in {phrase}."


def _bars(score: Score, selection: Selection) -> str:
    return bars_text(score, *selection.span(score) or (0, 0))
