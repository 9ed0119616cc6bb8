"""The page that shows what may come next, and writes it: by a click, or one draw at a time."""

import random

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from bachbyte_desktop.editor.step_entry import StepEntry
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.insight.tables import Table, next_note_table
from bachbyte_desktop.generation.settings import HOTTEST
from bachbyte_desktop.ui.controls import STRETCH, button, column, holding, label, named, row
from bachbyte_desktop.ui.generate.fields import Fields
from bachbyte_desktop.ui.model_panel.bar_chart import Bar, BarChart, percent
from bachbyte_desktop.ui.model_panel.draw_strip import DrawStrip
from bachbyte_desktop.ui.model_panel.inquiry import Inquiry
from bachbyte_desktop.ui.workspace import Workspace

_DRAW_STEPS = 1000
_SIDE_WIDTH = 290
_NO_SUCCESSOR = "Nothing ever followed this, so the textbook chain ends the phrase here."


class NextNotePage(QWidget):
    def __init__(self, workspace: Workspace, inquiry: Inquiry) -> None:
        super().__init__()
        self._workspace, self._inquiry = workspace, inquiry
        self._pitches: list[int] = []
        self.chart = named(BarChart(40), "Next notes", "Click a note to write it")
        self.chart.clicked.connect(lambda index: self._write(self._pitches[index]))
        fields = Fields(inquiry.form, workspace.panels.centre.setFocus)
        tip = "0 always takes the likeliest note, and 1 is the model's own chances"
        heat = fields.slider("temperature", "Temperature of the next note", tip, HOTTEST)
        self._temperature = label("", "quiet")
        self.draw = named(QDoubleSpinBox(), "Draw", "A random number from 0 to 1, or type your own")
        self.draw.setDecimals(3)
        self.draw.setRange(0, 1 - 1 / _DRAW_STEPS)
        self.draw.setSingleStep(0.05)
        self._draw_afresh()
        self.draw.valueChanged.connect(self.refresh)
        self.draw.lineEdit().returnPressed.connect(self._step)
        self.step = button("Step", "Write the note that the draw picks", self._step, "primary")
        self.step.setMinimumWidth(110)
        self._strip = DrawStrip()
        self.last_step = label("", "quiet", wrap=True)
        side = column(
            row(label("Temperature", "quiet"), heat, self._temperature),
            self._strip,
            row(label("Draw", "quiet"), self.draw, STRETCH, self.step),
            self.last_step,
            STRETCH,
            spacing=8,
        )
        side_panel = holding(side)
        side_panel.setFixedWidth(_SIDE_WIDTH)
        self.setLayout(row(self.chart, side_panel, spacing=18))
        inquiry.forecast.answered.connect(self.refresh)
        inquiry.form.changed.connect(self.refresh)

    def table(self) -> Table | None:
        inquiry = self._inquiry
        forecast, temperature = inquiry.forecast.answer, inquiry.form.choices.temperature
        return next_note_table(forecast, temperature, inquiry.pitch_namer()) if forecast else None

    def refresh(self) -> None:
        if not self.isVisible():
            return
        question, temperature = self._inquiry.forecast, self._inquiry.form.choices.temperature
        forecast, name = question.answer, self._inquiry.pitch_namer()
        candidates = forecast.candidates(temperature) if forecast else []
        drawn = forecast and forecast.drawn(self.draw.value(), temperature)
        shown = candidates[: min(self.chart.room, 12)]
        tallest = max((each.chance for each in shown), default=0) or 1
        self._pitches = [each.pitch for each in shown]
        self.chart.show_bars(
            [
                Bar(name(pitch), chance / tallest**0.5, percent(chance), stands_out=pitch == drawn)
                for pitch, chance in shown
            ],
            _NO_SUCCESSOR if forecast else question.problem,
        )
        self._strip.show_draw([(name(p), chance) for p, chance in candidates], self.draw.value())
        self._temperature.setText(f"{temperature:.2f}")
        self.step.setText(f"Step to {name(drawn)}" if drawn else "Step")
        self.step.setEnabled(bool(drawn))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _draw_afresh(self) -> None:
        self.draw.setValue(random.randrange(_DRAW_STEPS) / _DRAW_STEPS)

    def _step(self) -> None:
        self.draw.interpretText()
        forecast, draw = self._inquiry.forecast.answer, self.draw.value()
        pitch = forecast and forecast.drawn(draw, self._inquiry.form.choices.temperature)
        if pitch and self._write(pitch):
            self.last_step.setText(f"The draw {draw:g} gave {self._inquiry.pitch_namer()(pitch)}.")
            self._draw_afresh()
            self.draw.selectAll()

    def _write(self, pitch: int) -> bool:
        # What is on show may be a moment old, and about the place before this one.
        if not (self._inquiry.forecast.is_settled and self._workspace.settle_previews("writing")):
            return False
        try:
            self._workspace.document.move_cursor(self._inquiry.tick)
            self._workspace.find(StepEntry).enter_pitch(pitch)
        except BachByteError as refusal:
            self._workspace.report(refusal)
            return False
        return True
