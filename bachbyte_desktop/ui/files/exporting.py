"""Exporting the piece, the selection or chosen tracks as MIDI or MusicXML."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.own_process import write_in_own_process
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats.files import COMPRESSED_MUSICXML, MIDI, MUSICXML, Format, write_file
from bachbyte_desktop.progress import Progress
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.files.export_dialog import ExportDialog
from bachbyte_desktop.ui.files.piece_files import FILE_TOPIC, PieceFiles
from bachbyte_desktop.ui.workspace import Workspace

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
                    _export(workspace, dialog.chosen_part(), dialog.chosen_kind())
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

    start_export(workspace, path, write)


def start_export(
    workspace: Workspace, path: Path, write: Callable[[Progress], Sequence[str]]
) -> None:
    """Write a file in the background, and then pass on the notices that the writer returns."""

    def announce(notices: Sequence[str]) -> None:
        workspace.say(f"Exported {path.name}")
        workspace.banners.dismiss(FILE_TOPIC)
        if notices:
            workspace.tell(" ".join([f"Exported “{path.name}”.", *notices]), topic=FILE_TOPIC)

    workspace.jobs.start(f"Exporting {path.name}", write, announce)
