"""Asks which tracks and notes to export, and in what format."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QListWidget, QListWidgetItem

from bachbyte_desktop.editor.wording import track_names
from bachbyte_desktop.formats.files import COMPRESSED_MUSICXML, MIDI, MUSICXML, Format
from bachbyte_desktop.score.excerpt import excerpt
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.controls import button, column, dialog_buttons, label, named
from bachbyte_desktop.ui.workspace import Workspace

_KINDS = (MIDI, MUSICXML, COMPRESSED_MUSICXML)


class ExportDialog(QDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window)
        self.setWindowTitle("Export Selection or Tracks")
        self._document = workspace.document
        self.kind = named(QComboBox(), "Format", "MIDI for a DAW, MusicXML for a notation program")
        self.kind.addItems([kind.name for kind in _KINDS])
        self.only_selection = named(QCheckBox("Only the selected notes"), "Only the selected notes")
        self.only_selection.setEnabled(len(self._document.selection.ids) > 0)
        is_phrase = self._document.selection.is_phrase(self._document.score)
        self.only_selection.setChecked(is_phrase and self.only_selection.isEnabled())
        self.tracks = named(QListWidget(), "Tracks", "Tick the tracks to export")
        self.tracks.setSpacing(3)
        for name in track_names(self._document.score):
            item = QListWidgetItem(name, self.tracks)
            item.setCheckState(Qt.CheckState.Checked)
        go_on = button("Export…", "Choose where to write the file", self.accept)
        self.tracks.itemChanged.connect(lambda: go_on.setEnabled(bool(self._ticked())))
        layout = column(
            label("Format", "heading"),
            self.kind,
            label("Tracks", "heading"),
            self.tracks,
            self.only_selection,
            dialog_buttons(go_on, button("Cancel", "Export nothing", self.reject)),
            spacing=8,
        )
        layout.setContentsMargins(16, 14, 16, 14)
        self.setLayout(layout)
        self.resize(360, 340)

    def chosen_kind(self) -> Format:
        return _KINDS[self.kind.currentIndex()]

    def chosen_part(self) -> Score:
        ids = self._document.selection.ids if self.only_selection.isChecked() else None
        return excerpt(self._document.score, ids, self._ticked())

    def _ticked(self) -> list[int]:
        rows = range(self.tracks.count())
        return [at for at in rows if self.tracks.item(at).checkState() == Qt.CheckState.Checked]
