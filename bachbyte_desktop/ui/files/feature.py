"""The File menu, and opening a file that is dropped on the window."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.controls import holding, row
from bachbyte_desktop.ui.decisions import decide
from bachbyte_desktop.ui.files.choosers import choose_to_open
from bachbyte_desktop.ui.files.piece_files import PieceFiles
from bachbyte_desktop.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    files = workspace.provide(PieceFiles(workspace))

    def choose_and_open() -> None:
        if path := choose_to_open(workspace):
            files.open(path)

    in_menu = partial(Command, menu="File")
    workspace.add_commands(
        [
            in_menu(
                "file.new",
                "New",
                lambda: files.start_piece(Score()),
                keys=("Ctrl+N",),
                icon="mdi6.file-outline",
            ),
            in_menu(
                "file.open",
                "Open…",
                choose_and_open,
                keys=("Ctrl+O",),
                icon="mdi6.folder-open-outline",
                tip="Open a project, MIDI or MusicXML file",
                group=10,
            ),
            in_menu(
                "file.save",
                "Save",
                files.save,
                keys=("Ctrl+S",),
                icon="mdi6.content-save-outline",
                group=20,
            ),
            in_menu("file.save_as", "Save As…", files.save_as, keys=("Ctrl+Shift+S",), group=20),
            in_menu("file.quit", "Quit", workspace.window.close, keys=("Ctrl+Q",), group=90),
        ]
    )
    workspace.add_listing(partial(_recent_commands, files))
    workspace.may_close += [partial(_may_stop_work, workspace), files.may_leave_piece]
    buttons = map(workspace.button, ("file.open", "file.save", "edit.undo", "edit.redo"))
    workspace.add_toolbar_section(holding(row(*buttons, spacing=2)), place=10)
    workspace.open_wanted.connect(files.open)
    _DropTarget(workspace.window, files.open)


def _may_stop_work(workspace: Workspace) -> bool:
    titles = [job.title for job in workspace.jobs.running if job.title]
    if not titles:
        return True
    question = f"{titles[0]} is not finished."
    return decide(workspace.window, question, "Quitting will stop it.", ["Quit"]) is not None


def _recent_commands(files: PieceFiles) -> Iterator[Command]:
    in_menu = partial(Command, menu="File/Open Recent")
    for index, path in enumerate(files.recent.paths):
        title = f"{path.name}  –  {path.parent.name}"
        yield in_menu(f"file.recent.{index}", title, partial(files.open, path), group=10)
    if files.recent.paths:
        yield in_menu("file.recent.clear", "Clear Recent Files", files.recent.clear, group=11)


class _DropTarget(QObject):
    def __init__(self, window: QWidget, open_file: Callable[[Path], None]) -> None:
        super().__init__(window)
        self._open_file = open_file
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if paths:
            # Always a copy: after a move, the file manager may delete the original.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() == QEvent.Type.Drop:
                self._open_file(paths[0])
        return bool(paths)
