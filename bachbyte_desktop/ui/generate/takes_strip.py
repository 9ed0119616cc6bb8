"""The foot of the Generate panel: a button for each take, and what can be done with them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from bachbyte_desktop.editor.takes import TakesOnOffer
from bachbyte_desktop.generation.settings import MOST_TAKES, Model
from bachbyte_desktop.score.bars import Bar
from bachbyte_desktop.ui.controls import STRETCH, column, label, named, row, segment
from bachbyte_desktop.ui.generate.fields import NumberBox
from bachbyte_desktop.ui.workspace import Workspace


class TakesStrip(QWidget):
    def __init__(self, workspace: Workspace, takes: TakesOnOffer, hear: Callable[[int], None]):
        super().__init__()
        self._takes = takes
        self._hear = hear
        self._buttons: list[QToolButton] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(3)
        self._heading = label("", "heading")
        self._made_by = label("", "quiet")
        self._back_off = label("", "caption")
        self._back_off.setToolTip("Where Bach never wrote what came before, fewer chords are heard")
        tip = "How many of this take’s bars stay when the rest is written again"
        self._kept_bars = named(NumberBox(workspace.panels.centre.setFocus), "Bars to keep", tip)
        self._kept_bars.setPrefix("Keep first ")
        self._kept_bars.valueChanged.connect(self._name_unit)
        self._kept_bars.setMinimum(1)
        push = workspace.text_button
        self.setLayout(
            column(
                row(self._heading, STRETCH, self._made_by),
                self._grid,
                self._back_off,
                row(push("takes.keep", "Keep", "primary"), push("takes.discard", "Discard")),
                row(push("takes.more", "More"), push("takes.more_like", "More Like This")),
                row(self._kept_bars, push("takes.redo", "Redo Rest")),
            )
        )
        takes.changed.connect(self._show)
        self.hide()

    @property
    def bars(self) -> list[Bar]:
        """The bars of the current take."""
        if not self._takes.current:
            return []
        request = self._takes.current.take.request
        return list(request.score.bars.between(request.start_tick, request.end_tick))

    @property
    def redo_tick(self) -> int:
        return self.bars[self._kept_bars.value()].start_tick

    def _name_unit(self, bars: int) -> None:
        self._kept_bars.setSuffix(" bar" if bars == 1 else " bars")

    def _show(self) -> None:
        offer, count = self._takes.current, len(self._takes.offers)
        if offer:
            self._lay_out_buttons(count)
            model = offer.settings.model
            name = "RNN" if model is Model.RNN else f"Markov {model.order}"
            self._heading.setText(f"Take {self._takes.index + 1} of {count}")
            self._made_by.setText(f"{name} · seed {offer.settings.seed}")
            orders = offer.take.draft.orders.values()
            backed_off = sum(order < model.order for order in orders)
            self._back_off.setText(f"Backed off at {backed_off} of {len(orders)} steps")
            self._back_off.setVisible(bool(orders))
            bar_count = len(self.bars)
            self._kept_bars.setMaximum(max(1, bar_count - 1))
            self._kept_bars.setEnabled(bar_count > 1)
            if self.isHidden():
                self._kept_bars.setValue(bar_count // 2)
        self.setVisible(offer is not None)

    def _lay_out_buttons(self, count: int) -> None:
        for index in range(len(self._buttons), count):
            key = f" ({index + 1})" if index < MOST_TAKES else ""
            name = f"Take {index + 1}"
            button = segment(str(index + 1), name, f"Hear {name}{key}", partial(self._hear, index))
            self._grid.addWidget(button, *divmod(index, MOST_TAKES))
            self._buttons.append(button)
        for index, button in enumerate(self._buttons):
            button.setVisible(index < count)
            button.setChecked(index == self._takes.index)
