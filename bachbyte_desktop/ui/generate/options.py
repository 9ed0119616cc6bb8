"""The Generate panel's options. Only those that bear on the chosen task are shown."""

from collections.abc import Callable, Collection

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from bachbyte_desktop.editor.generate_form import FRESH_SEED, GenerateForm
from bachbyte_desktop.generation.request import MOST_BARS, Development, Form, Task, Texture
from bachbyte_desktop.generation.settings import (
    HOTTEST,
    MOST_TAKES,
    Model,
    Settings,
    Smoothing,
    Step,
)
from bachbyte_desktop.score.key import MOST_SHARPS, Key
from bachbyte_desktop.score.meter import Meter
from bachbyte_desktop.ui.controls import STRETCH, column, holding, icon_button, label, row
from bachbyte_desktop.ui.generate.fields import Fields
from bachbyte_desktop.ui.theme.icons import icon

_MODELS = {
    Model.MARKOV1: ("1", "Markov order 1: each chord follows from the last one. The wildest"),
    Model.MARKOV2: ("2", "Markov order 2: each chord follows from the last two"),
    Model.MARKOV3: ("3", "Markov order 3: each chord follows from the last three"),
    Model.RNN: ("RNN", "Recurrent network: hears the whole phrase. The most musical"),
}
_DEVELOPMENTS = {
    Development.FREE: ("Free", "Free: go on from the phrase"),
    Development.ANSWER: ("Answer", "Answer: start like the phrase and close on the tonic"),
    Development.SEQUENCE: ("Sequence", "Sequence: state its motif again, higher or lower"),
}
_TEXTURES = {
    Texture.PLAIN: ("Plain", "Plain texture: a chord to a note or beat, for a congregation"),
    Texture.BACH: ("Bach", "Bach texture: with passing notes and suspensions"),
}
_SMOOTHINGS = {
    Smoothing.OFF: ("Off", "Smoothing off: strike every step"),
    Smoothing.NATURAL: ("Natural", "Natural smoothing: join repeats, unless they are meant"),
    Smoothing.ALL: ("All", "Smooth all: join every repeated note"),
}
_KEYS = [
    Key(sharps, mode)
    for mode in ("major", "minor")
    for sharps in sorted(
        range(-MOST_SHARPS, MOST_SHARPS + 1), key=lambda each: str(Key(each, mode))
    )
]
_METERS = [Meter.parse(text) for text in ("2/2", "3/2", "2/4", "3/4", "4/4", "6/8", "9/8", "12/8")]
_LONGEST_CAPTION = 18
_LARGEST_SEED = 2**31 - 1


def _captioned(control: QWidget, left: QLabel, right: QLabel) -> QWidget:
    return holding(column(control, row(left, STRETCH, right), spacing=0))


class Options(QWidget):
    def __init__(self, form: GenerateForm, leave_field: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("contents")
        self._form = form
        self._task = form.choices.task
        self._shows_rare = False
        self._sa: QWidget | None = None
        self._rows: list[tuple[QLabel, QWidget, Callable[[], bool]]] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        self._grid.setColumnStretch(1, 1)
        fields = Fields(form, leave_field)
        self.styles = fields.list("style", "Style", "The music that the model learnt from", {})
        self.beside_style = row(self.styles, spacing=0)
        self.beside_style.setStretch(0, 1)
        self._add("Style", holding(self.beside_style))
        self._style_row = self._grid.rowCount()
        self._grid.setRowMinimumHeight(self._style_row, 0)  # kept for add_sa
        self._add(
            "Model",
            _captioned(
                fields.segments("model", _MODELS),
                label("Markov order", "caption"),
                label("Network", "caption"),
            ),
        )
        self._add_what_to_write(fields)
        self._add_how_to_write(fields)
        self._add_rare(fields)
        layout = column(self._grid, STRETCH)
        layout.setContentsMargins(12, 2, 12, 4)
        self.setLayout(layout)

    def add_sa(self, title: QLabel, control: QWidget) -> None:
        """Give a raga's controls a row. While they show themselves, they stand in for the key."""
        self._sa = control
        self._grid.addWidget(title, self._style_row, 0)
        self._grid.addWidget(control, self._style_row, 1)

    def show_for(self, task: Task) -> None:
        self._task = task
        self._style_end.setText(self.styles.currentText()[:_LONGEST_CAPTION])
        self._temperature.setText(f"{self._form.choices.temperature:.2f}")
        for title, control, applies in self._rows:
            title.setVisible(applies())
            control.setVisible(applies())

    def show_found(self, key: Key, meter: Meter) -> None:
        """Name the key and the metre that will be used unless the user picks others."""
        self._keys.setItemText(0, f"Auto: {key}")
        self._meters.setItemText(0, f"Auto: {meter}")

    def _add_what_to_write(self, fields: Fields) -> None:
        bars = fields.number("bars", "Bars", "How many bars to add", 1, MOST_BARS)
        self._add("Bars", bars, [Task.CONTINUE])
        bars = fields.number("piece_bars", "Bars in the piece", "The piece's length", 1, MOST_BARS)
        self._add("Bars", bars, [Task.COMPOSE])
        self._add("Voices", fields.voices())
        keys = {None: "Auto"} | {key: str(key) for key in _KEYS}
        self._keys = fields.list("key", "Key", "Found from the notes, unless you pick one", keys)
        self._add("Key", self._keys, when=lambda: not self._sa or self._sa.isHidden())
        meters = {None: "Auto"} | {meter: str(meter) for meter in _METERS}
        self._meters = fields.list("meter", "Metre", "The new piece's time signature", meters)
        self._add("Metre", self._meters, [Task.COMPOSE])
        forms = {form: "Free" if form is Form.FREE else form.value for form in Form}
        self._add(
            "Form", fields.list("form", "Form", "Which sections return", forms), [Task.COMPOSE]
        )

    def _add_how_to_write(self, fields: Fields) -> None:
        tip = "From the style's own way of going on to the rhythm and motifs of your phrase"
        follow = fields.slider("follow", "Follow my phrase", tip, 1)
        self._style_end = label("", "caption")
        self._add(
            "Follow",
            _captioned(follow, self._style_end, label("My phrase", "caption")),
            [Task.CONTINUE],
        )
        self._add("Shape", fields.segments("development", _DEVELOPMENTS), [Task.CONTINUE])
        cadence = fields.tick("cadence", "End with a cadence", "Bring the music to a close")
        self._add("", cadence, [Task.CONTINUE])
        self._add(
            "Texture",
            fields.segments("texture", _TEXTURES),
            [Task.HARMONIZE, Task.FILL],
            self._is_bach,
        )
        tip = "Low takes the likeliest notes, and high takes risks"
        self._temperature = label("", "quiet")
        heat = row(fields.slider("temperature", "Temperature", tip, HOTTEST), self._temperature)
        self._add("Temperature", holding(heat))
        self._add("Smoothing", fields.segments("smoothing", _SMOOTHINGS))
        steps = {step: f"{step.title()} note" for step in Step}
        step = fields.list("step", "Markov step", "How often the chain draws a chord", steps)
        self._add("Step", step, when=lambda: self._is_bach() and self._is_chain())
        textbook = fields.tick("textbook", "Textbook chain", "No back-off, rhythm or rules")
        self._add("", textbook, when=lambda: self._form.choices.textbook and self._is_chain())

    def _is_bach(self) -> bool:
        return self._form.choices.style == Settings.style

    def _is_chain(self) -> bool:
        return self._form.choices.model is not Model.RNN

    def _add_rare(self, fields: Fields) -> None:
        def switch() -> None:
            self._shows_rare = not self._shows_rare
            disclosure.setIcon(icon(f"mdi6.chevron-{'down' if self._shows_rare else 'right'}"))
            self.show_for(self._task)

        disclosure = icon_button("mdi6.chevron-right", "Seed and number of takes", switch)
        disclosure.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._grid.addWidget(disclosure, self._grid.rowCount(), 0, 1, 2, Qt.AlignmentFlag.AlignLeft)
        tip = "The same seed gives the same notes"
        seed = fields.number("seed", "Seed", tip, FRESH_SEED, _LARGEST_SEED)
        seed.setSpecialValueText("New each time")
        self._add("Seed", seed, when=lambda: self._shows_rare)
        takes = fields.number("takes", "Takes", "How many takes to write at a time", 1, MOST_TAKES)
        self._add("Takes", takes, when=lambda: self._shows_rare)

    def _add(
        self,
        title: str,
        control: QWidget,
        tasks: Collection[Task] = tuple(Task),
        when: Callable[[], bool] = lambda: True,
    ) -> None:
        at, words = self._grid.rowCount(), label(title, "quiet")
        words.setMaximumHeight(self.styles.sizeHint().height())  # level with a captioned control
        words.setMinimumHeight(min(words.maximumHeight(), control.sizeHint().height()))
        self._grid.addWidget(words, at, 0, Qt.AlignmentFlag.AlignTop)
        self._grid.addWidget(control, at, 1)
        self._rows.append((words, control, lambda: self._task in tasks and when()))
