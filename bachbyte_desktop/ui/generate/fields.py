"""Controls that each show and change one of the Generate panel's choices."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QSlider,
    QSpinBox,
    QWidget,
)

from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.score.piece import VOICE_NAMES
from bachbyte_desktop.ui.controls import PassesWheelOn, holding, named, row, segment

_SLIDER_STEPS_PER_UNIT = 20


class Fields:
    def __init__(self, form: GenerateForm, leave_field: Callable[[], object]) -> None:
        self._form = form
        self._leave_field = leave_field  # or the keys that play takes would go on editing it

    def segments(self, name: str, options: Mapping[Any, tuple[str, str]]) -> QWidget:
        """Return a button for each value, given its text and tooltip."""
        buttons = {
            value: segment(
                text, tip.partition(":")[0], tip, partial(self._form.choose, name, value)
            )
            for value, (text, tip) in options.items()
        }
        strip = holding(row(*buttons.values(), spacing=2))
        group = QButtonGroup(strip)
        for button in buttons.values():
            group.addButton(button)
        self._show(name, strip, lambda value: buttons[value].setChecked(True))
        return strip

    def voices(self) -> QWidget:
        every = frozenset(range(len(VOICE_NAMES)))

        def choose(voices: frozenset[int]) -> None:
            self._form.choose("voices", voices)
            show(self._form.choices.voices)

        def switch(voice: int) -> None:
            choose(self._form.choices.voices ^ {voice})

        def show(voices: frozenset[int]) -> None:
            auto.setChecked(not voices)
            four.setChecked(voices == every)
            for voice, letter in enumerate(letters):
                letter.setChecked(voice in voices)

        tip = "Write the voices that the phrase uses, or those that are missing"
        auto = segment("Auto", "Automatic voices", tip, partial(choose, frozenset()))
        four = segment("All", "All four voices", "Write all four voices", partial(choose, every))
        letters = [
            segment(name[0], name, f"Write the {name.lower()}", partial(switch, voice))
            for voice, name in enumerate(VOICE_NAMES)
        ]
        strip = holding(row(auto, four, *letters, spacing=2))
        self._show("voices", strip, show)
        return strip

    def list(self, name: str, title: str, tip: str, options: Mapping[Any, str]) -> "OptionList":
        box = named(OptionList(options), title, tip)
        box.activated.connect(lambda index: self._form.choose(name, box.values[index]))
        self._show(name, box, box.show_value)
        return box

    def number(self, name: str, title: str, tip: str, least: int, most: int) -> QSpinBox:
        box = named(NumberBox(self._leave_field), title, tip)
        box.setRange(least, most)
        box.valueChanged.connect(partial(self._form.choose, name))

        def show(value: int) -> None:
            if value != box.value():  # or it would undo the typing that is under way
                box.setValue(value)

        self._show(name, box, show)
        return box

    def slider(self, name: str, title: str, tip: str, most: float) -> QSlider:
        slider = named(_Slider(Qt.Orientation.Horizontal), title, tip)
        slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        slider.setRange(0, round(most * _SLIDER_STEPS_PER_UNIT))
        slider.setPageStep(2)
        slider.valueChanged.connect(lambda at: self._form.choose(name, at / _SLIDER_STEPS_PER_UNIT))
        self._show(name, slider, lambda at: slider.setValue(round(at * _SLIDER_STEPS_PER_UNIT)))
        return slider

    def tick(self, name: str, title: str, tip: str) -> QCheckBox:
        box = named(QCheckBox(title), title, tip)
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        box.toggled.connect(partial(self._form.choose, name))
        self._show(name, box, box.setChecked)
        return box

    def _show(self, name: str, control: QWidget, show: Callable[[Any], object]) -> None:
        def update() -> None:
            with QSignalBlocker(control):
                show(getattr(self._form.choices, name))

        self._form.changed.connect(update)
        update()


class _Slider(PassesWheelOn, QSlider):
    pass


class OptionList(PassesWheelOn, QComboBox):
    def __init__(self, options: Mapping[Any, str]) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMaxVisibleItems(16)
        self.set_options(options)

    def set_options(self, options: Mapping[Any, str]) -> None:
        self.values = list(options)
        self.clear()
        self.addItems(list(options.values()))

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(self.values.index(value) if value in self.values else -1)


class NumberBox(PassesWheelOn, QSpinBox):
    def __init__(self, leave_field: Callable[[], object]) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.lineEdit().returnPressed.connect(leave_field)

    def event(self, event: QEvent) -> bool:
        # No number has a space in it, so that key can go on playing and stopping.
        is_space = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space
        return False if is_space else super().event(event)
