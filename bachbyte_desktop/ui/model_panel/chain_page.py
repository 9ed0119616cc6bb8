"""The page that shows a chain's counts, as a table and as a graph."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QStackedWidget, QTableView

from bachbyte_desktop.generation.insight.forecast import ChainState
from bachbyte_desktop.generation.insight.tables import Table, census, counts_table
from bachbyte_desktop.generation.learnt.counts import Context
from bachbyte_desktop.ui.controls import column, holding, label, named, row
from bachbyte_desktop.ui.model_panel.inquiry import Inquiry
from bachbyte_desktop.ui.model_panel.state_graph import StateGraph
from bachbyte_desktop.ui.theme.colours import colours

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_MOST_CONTEXTS_LISTED = 300  # beyond this the table has only the current one; the CSV has all
_NO_CHAIN = "A network keeps weights, not counts. Choose model 1, 2 or 3 to see a chain's table."


class _Rows(QAbstractTableModel):
    """A table whose first rows, those of the current context, stand out."""

    def __init__(self) -> None:
        super().__init__()
        self.table, self._marked = Table((), []), 0

    def show(self, table: Table, marked: int) -> None:
        self.beginResetModel()
        self.table, self._marked = table, marked
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.table.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == _Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignLeft
        is_heading = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.table.headings[section] if is_heading else None

    def data(self, index: _Index, role: int = 0) -> Any:
        if role == _Role.ForegroundRole:
            return colours().accent if index.row() < self._marked else None
        cell = self.table.rows[index.row()][index.column()]
        shown = f"{cell:.3f}" if isinstance(cell, float) else str(cell)
        return shown if role in (_Role.DisplayRole, _Role.ToolTipRole) else None


class ChainPage(QStackedWidget):
    def __init__(self, inquiry: Inquiry) -> None:
        super().__init__()
        self._inquiry = inquiry
        self._census_of: object = None
        self._listed: list[Context] = []
        self.rows = _Rows()
        view = named(QTableView(), "Counts", "How often each note or chord came after each context")
        view.setModel(self.rows)
        view.setShowGrid(False)
        view.setWordWrap(False)
        view.setTextElideMode(Qt.TextElideMode.ElideLeft)
        view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        view.setTabKeyNavigation(False)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(21)
        self._header = view.horizontalHeader()
        self.graph = StateGraph()
        self.census = label("", "quiet")
        self.census.setMinimumWidth(1)
        both = row(view, self.graph, spacing=14)
        both.setStretch(0, 4)
        both.setStretch(1, 5)
        self._nothing = label("", "quiet", wrap=True)
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.addWidget(self._nothing)
        self.addWidget(holding(column(both, self.census, spacing=4)))
        inquiry.forecast.answered.connect(self.refresh)

    def table(self) -> Table | None:
        chain = self._chain()
        return counts_table(chain, self._inquiry.pitch_namer()) if chain else None

    def refresh(self) -> None:
        if not self.isVisible():
            return
        chain, name = self._chain(), self._inquiry.pitch_namer()
        self._nothing.setText(self._inquiry.forecast.problem or _NO_CHAIN)
        self.setCurrentIndex(chain is not None)
        if chain is None:
            return
        if self._census_of != (chain.counts, chain.order):
            self._count(chain)
        used = chain.context_used
        others = [context for context in self._listed if context != used]
        table = counts_table(chain, name, [used, *others])
        if not self._listed:  # a large chain's first-seen order means nothing to a reader
            table.rows.sort(key=lambda cells: cells[2], reverse=True)
        self.rows.show(table, len(chain.counts.after(used)))
        self._header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for section, width in ((2, 54), (3, 84)):
            self._header.setSectionResizeMode(section, QHeaderView.ResizeMode.Fixed)
            self._header.resizeSection(section, width)
        self.graph.show_chain(chain, name)

    def _chain(self) -> ChainState | None:
        forecast = self._inquiry.forecast.answer
        return forecast.chain if forecast else None

    def _count(self, chain: ChainState) -> None:
        self._census_of, counted = (chain.counts, chain.order), census(chain)
        is_small = counted.contexts_seen <= _MOST_CONTEXTS_LISTED
        self._listed = chain.counts.contexts(chain.order) if is_small else []
        symbols = "notes" if chain.chords.shape[1] == 1 else "chords"
        self.census.setText(
            f"{chain.symbol_count:,} {symbols} at order {chain.order}:"
            f" {counted.contexts_seen:,} contexts seen of {counted.contexts_possible:,} possible,"
            f" and {counted.entries_seen:,} table entries of {counted.entries_possible:,}."
        )
