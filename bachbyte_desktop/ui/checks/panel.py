"""The list of faults, the chosen one's explanation with Fix, and a switch for each rule."""

from functools import partial
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    Qt,
)
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QTreeView, QWidget

from bachbyte_desktop.editor.fixing import fixes
from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.generation.request import Task
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.faults import Fault, Rule, summary
from bachbyte_desktop.ui.checks.live import LiveChecks
from bachbyte_desktop.ui.controls import STRETCH, button, column, label, named, row
from bachbyte_desktop.ui.generate.generator import Generator
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.workspace import Workspace

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_COLUMN_WIDTHS = (135, 175, 100)


class ChecksPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._checks = checks = workspace.find(LiveChecks)
        self._scene = workspace.find(PianoRoll).scene
        self._model = _FaultTable()
        self._chosen: Fault | None = None
        self.list = QTreeView(rootIsDecorated=False, uniformRowHeights=True, headerHidden=True)
        self.list.setAccessibleName("Faults")
        self.list.setModel(self._model)
        self.list.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        for index, width in enumerate(_COLUMN_WIDTHS):
            self.list.setColumnWidth(index, width)
        self.list.selectionModel().currentRowChanged.connect(self._choose)
        self.list.clicked.connect(self._choose)
        self.summary = label("", "quiet", wrap=True)
        self.explanation = label("", wrap=True)
        self.fix = button(
            "Fix", "Run Fill on these notes, and offer the takes", self._fix, "primary"
        )
        self.switches = {rule: self._switch(rule) for rule in Rule}
        footer = row(self.explanation, self.fix, spacing=12)
        footer.setStretch(0, 1)
        layout = row(
            column(self.summary, self.list, footer),
            column(*self.switches.values(), STRETCH, spacing=3),
            spacing=16,
        )
        layout.setStretch(0, 1)
        layout.setContentsMargins(10, 8, 12, 8)
        self.setLayout(layout)
        checks.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _switch(self, rule: Rule) -> QCheckBox:
        box = named(QCheckBox(rule.label), rule.label, f"Check for: {rule.label.lower()}")
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        box.clicked.connect(lambda: self._checks.switch(rule))
        return box

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        checks, analysis = self._checks, self._checks.analysis
        for rule, box in self.switches.items():
            box.setChecked(rule in checks.rules)
        text = summary(analysis.score, analysis.voices, len(checks.faults))
        prefix = "With this take: " if self._scene.take is not None else ""
        self.summary.setText(prefix + text if analysis.is_complete else "Checking…")
        chosen, scroll = self._chosen, self.list.verticalScrollBar().value()
        self._model.show(analysis.score, checks.faults)
        self._chosen = chosen if chosen in checks.faults else None
        if self._chosen:
            with QSignalBlocker(self.list.selectionModel()):  # or the roll's selection would go
                self.list.setCurrentIndex(self._model.index(checks.faults.index(self._chosen), 0))
        self.list.verticalScrollBar().setValue(scroll)
        self._explain()

    def _choose(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        self._chosen = fault = self._model.faults[index.row()]
        if self._scene.take is None:
            self._workspace.find(Workbench).select(Selection.of(fault.ids))
        starts = [note.start_tick for line in fault.lines for note in line]
        self._workspace.find(PianoRoll).reveal(min(starts), max(starts) + 1)
        self._explain()

    def _explain(self) -> None:
        hint = "Click a fault to select its notes." if self._model.faults else ""
        if self._scene.take is not None:
            hint = "Keep the take with Enter, or discard it with Esc."
        self.explanation.setText(self._chosen.explanation if self._chosen else hint)
        self.fix.setEnabled(self._chosen is not None and self._scene.take is None)
        self.fix.setVisible(bool(self._model.faults))

    def _fix(self) -> None:
        if self._chosen:
            score, rules = self._workspace.document.score, frozenset(self._checks.rules)
            self._workspace.document.select(Selection())  # it was only there to point at the fault
            self._workspace.find(GenerateForm).choose("task", Task.FILL)
            self._workspace.find(Generator).offer(partial(fixes, score, self._chosen, rules))


class _FaultTable(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.faults: list[Fault] = []
        self._score = Score()

    def show(self, score: Score, faults: list[Fault]) -> None:
        self.beginResetModel()
        self._score, self.faults = score, faults
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.faults)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(_COLUMN_WIDTHS)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        fault = self.faults[index.row()]
        cells = fault.place_in(self._score), fault.rule.label, " and ".join(fault.voices)
        return cells[index.column()]
