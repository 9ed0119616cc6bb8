"""Exporting the piece, the selection or chosen tracks as MIDI or MusicXML."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QListWidget,
    QListWidgetItem,
)

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.own_process import write_in_own_process
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats.files import COMPRESSED_MUSICXML, MIDI, MUSICXML, Format, write_file
from bachbyte_desktop.progress import Progress
from bachbyte_desktop.score.excerpt import excerpt
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.controls import STRETCH, button, column, label, named, row
from bachbyte_desktop.ui.files.piece_files import FILE_TOPIC, PieceFiles
from bachbyte_desktop.ui.workspace import Workspace

_KINDS = (MIDI, MUSICXML, COMPRESSED_MUSICXML)
_MOST_QUICK_NOTES = 3000  # more take longer as MusicXML than a process takes to start


def install(workspace: Workspace) -> None:
    def export_piece(kind: Format) -> None:
        if workspace.settle_previews("exporting"):
            _export(workspace, workspace.document.score, kind)

    def export_part() -> None:
        if workspace.settle_previews("exporting"):
            dialog = ExportDialog(workspace)
            try:
                if dialog.exec():
                    _export(workspace, dialog.chosen_part(), _KINDS[dialog.kind.currentIndex()])
            finally:
                dialog.deleteLater()

    in_menu = partial(Command, menu="File", group=30)
    workspace.add_commands(
        [
            in_menu(
                "file.export_midi",
                "Export MIDI…",
                partial(export_piece, MIDI),
                keys=("Ctrl+E",),
                icon="mdi6.export-variant",
                tip="Write the piece for a DAW",
            ),
            in_menu(
                "file.export_musicxml",
                "Export MusicXML…",
                partial(export_piece, MUSICXML),
                keys=("Ctrl+Shift+E",),
                tip="Write the piece for a notation program",
            ),
            in_menu("file.export_part", "Export Selection or Tracks…", export_part),
        ]
    )


def _export(workspace: Workspace, score: Score, kind: Format) -> None:
    if not score.note_count:
        raise BachByteError("There are no notes to export.")
    extensions = kind.extensions + (COMPRESSED_MUSICXML.extensions if kind is MUSICXML else ())
    files = workspace.find(PieceFiles)
    path = files.choose_destination(f"Export {kind.name}", kind.name, extensions)
    if path is None:
        return

    def write(progress: Progress) -> tuple[str, ...]:
        if kind is MIDI or score.note_count <= _MOST_QUICK_NOTES:
            return write_file(score, path, progress)
        return write_in_own_process(write_file, score, path, progress)

    def announce(notices: tuple[str, ...]) -> None:
        workspace.say(f"Exported {path.name}")
        workspace.banners.dismiss(FILE_TOPIC)
        if notices:
            workspace.tell(" ".join([f"Exported “{path.name}”.", *notices]), topic=FILE_TOPIC)

    workspace.jobs.start(f"Exporting {path.name}", write, announce)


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
        for number, track in enumerate(self._document.score.tracks, 1):
            item = QListWidgetItem(track.name or f"Track {number}", self.tracks)
            item.setCheckState(Qt.CheckState.Checked)
        go_on = button("Export…", "Choose where to write the file", self.accept)
        go_on.setDefault(True)
        self.tracks.itemChanged.connect(lambda: go_on.setEnabled(bool(self._ticked())))
        layout = column(
            label("Format", "heading"),
            self.kind,
            label("Tracks", "heading"),
            self.tracks,
            self.only_selection,
            row(STRETCH, button("Cancel", "Export nothing", self.reject), go_on),
            spacing=8,
        )
        layout.setContentsMargins(16, 14, 16, 14)
        self.setLayout(layout)
        self.resize(360, 340)

    def chosen_part(self) -> Score:
        ids = self._document.selection.ids if self.only_selection.isChecked() else None
        return excerpt(self._document.score, ids, self._ticked())

    def _ticked(self) -> list[int]:
        rows = range(self.tracks.count())
        return [at for at in rows if self.tracks.item(at).checkState() == Qt.CheckState.Checked]
