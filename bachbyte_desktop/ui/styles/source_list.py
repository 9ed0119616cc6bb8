"""The files and selections that a style is made from, and the buttons that add to them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QFileDialog, QListWidget, QWidget

from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.editor.style_sources import (
    TEXT_EXTENSIONS,
    Gathered,
    source_from_selection,
    sources_from,
)
from bachbyte_desktop.editor.wording import bars_text
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.learnt.material import Source
from bachbyte_desktop.plurals import counted
from bachbyte_desktop.ui.controls import STRETCH, button, column, icon_button, label, named, row
from bachbyte_desktop.ui.files.choosers import PIECE_EXTENSIONS, choose_existing
from bachbyte_desktop.ui.jobs import Job
from bachbyte_desktop.ui.styles.chosen import ChosenStyle
from bachbyte_desktop.ui.workspace import Workspace


class SourceList(QWidget):
    changed = Signal(str)  # with anything worth knowing about it
    began_reading = Signal()
    failed = Signal(object)

    def __init__(self, workspace: Workspace, sources: Sequence[Source], is_raga: bool) -> None:
        super().__init__()
        self._is_raga = is_raga
        self.sources = list(sources)
        self.reading: Job | None = None
        self._workspace = workspace
        self._list = named(QListWidget(), "Pieces", "What the style learns from")
        self._list.setObjectName("well")
        self._list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        files = button("Files…", "Add MIDI, MusicXML or text files", self._add_files)
        folder = button("Folder…", "Add every piece in a folder", self._add_folder)
        document = workspace.document
        text = "Selection" if len(document.selection.ids) > 1 else "This piece"
        selection = button(text, f"Add {text.lower()} as it is now", self.add_selection)
        selection.setEnabled(document.score.note_count > 1)
        for each in (files, folder, selection):
            each.setAutoDefault(False)
        self._remove = icon_button("mdi6.delete-outline", "Remove", self._remove_marked)
        self._list.itemSelectionChanged.connect(self._offer_removal)
        buttons = row(files, folder, selection, STRETCH, self._remove, spacing=4)
        self.setLayout(column(label("Pieces", "heading"), self._list, buttons))
        self._show()

    def add_selection(self) -> None:
        document = self._workspace.document
        score, selection = document.score, document.selection
        title, ids = score.title or "The open piece", selection.ids[:0]
        if len(selection.ids) > 1 and (span := selection.span(score)):
            title, ids = f"{score.title or 'Selection'}, {bars_text(score, *span)}", selection.ids
        sa = self._workspace.find(ChosenStyle).sa if self._is_raga else None
        key = sa or self._workspace.find(GenerateForm).choices.key
        try:
            self._add(Gathered([source_from_selection(score, ids, title, key)], []))
        except BachByteError as failure:
            self.failed.emit(failure)

    def add_paths(self, paths: Sequence[Path]) -> None:
        if paths:
            work = partial(sources_from, paths)
            self.reading = self._workspace.jobs.start("", work, self._add, self.failed.emit)
            self.began_reading.emit()

    def _add_files(self) -> None:
        extensions, mode = PIECE_EXTENSIONS + TEXT_EXTENSIONS, QFileDialog.FileMode.ExistingFiles
        self.add_paths(
            choose_existing(self._workspace, "Add Files", "Music and text", extensions, mode)
        )

    def _add_folder(self) -> None:
        self.add_paths(
            choose_existing(self._workspace, "Add Folder", mode=QFileDialog.FileMode.Directory)
        )

    def _add(self, gathered: Gathered) -> None:
        self.sources += gathered.sources
        self._show()
        more = len(gathered.notices) - 1
        self.changed.emit("".join(gathered.notices[:1]) + f" (And {more} more.)" * (more > 0))

    def _remove_marked(self) -> None:
        marked = {index.row() for index in self._list.selectedIndexes()}
        self.sources = [each for at, each in enumerate(self.sources) if at not in marked]
        self._show()
        self.changed.emit("")

    def _offer_removal(self) -> None:
        self._remove.setEnabled(bool(self._list.selectedItems()))

    def _show(self) -> None:
        self._list.clear()
        self._list.addItems(
            [f"{each.title}  ·  {counted(len(each.phrases), 'phrase')}" for each in self.sources]
        )
        self._offer_removal()
