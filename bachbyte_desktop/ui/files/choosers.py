"""The system's dialogs for choosing a file, starting in the folder that was last used."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog, QToolButton

from bachbyte_desktop.formats.files import FORMATS
from bachbyte_desktop.ui.decisions import decide
from bachbyte_desktop.ui.theme.icons import icon
from bachbyte_desktop.ui.workspace import Workspace

PIECE_EXTENSIONS = tuple(extension for each in FORMATS for extension in each.extensions)
_FOLDER_SETTING = "files.folder"
# Where the system has no dialog, Qt's own has black arrows that vanish in the dark theme.
_FALLBACK_ICONS = {
    "backButton": "mdi6.arrow-left",
    "forwardButton": "mdi6.arrow-right",
    "toParentButton": "mdi6.arrow-up",
    "newFolderButton": "mdi6.folder-plus-outline",
    "listModeButton": "mdi6.view-grid-outline",
    "detailModeButton": "mdi6.view-list-outline",
}


def choose_to_open(workspace: Workspace) -> Path | None:
    kind = "Projects, MIDI and MusicXML"
    return next(iter(choose_existing(workspace, "Open", kind, PIECE_EXTENSIONS)), None)


def choose_existing(
    workspace: Workspace,
    title: str,
    kind: str = "",
    extensions: Sequence[str] = (),
    mode: QFileDialog.FileMode = QFileDialog.FileMode.ExistingFile,
    *,
    aside: Path | None = None,
) -> list[Path]:
    """Return the file, the files or the folder that the user picks, or nothing.

    What is kept apart from the pieces is sought in a folder aside, and Save is not led there.
    """
    parent = QApplication.activeModalWidget() or workspace.window
    dialog = QFileDialog(parent, title, str(aside or last_folder(workspace)))
    dialog.setFileMode(mode)
    if extensions:
        dialog.setNameFilters([_name_filter(kind, extensions), "All files (*)"])
    return _chosen(dialog) if aside else _remembered(workspace, _chosen(dialog))


def choose_to_write(
    workspace: Workspace, title: str, suggestion: Path, kind: str, extensions: Sequence[str]
) -> Path | None:
    """Return a path with one of the extensions, which the user has agreed to write over."""
    dialog = QFileDialog(workspace.window, title, str(suggestion.parent))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(_name_filter(kind, extensions))
    dialog.setDefaultSuffix(extensions[0])
    dialog.selectFile(suggestion.name)
    path = next(iter(_remembered(workspace, _chosen(dialog))), None)
    if path is None or path.suffix.lower() in extensions:
        return path
    # "Hymn no. 5" seems to have an extension, so the dialog added none and checked the wrong name.
    path = path.with_name(path.name + extensions[0])
    question = f"“{path.name}” already exists."
    if path.exists() and decide(workspace.window, question, "Replace it?", ["Replace"]) is None:
        return None
    return path


def last_folder(workspace: Workspace) -> Path:
    return Path(workspace.settings.get(_FOLDER_SETTING, "") or Path.home())


def _name_filter(kind: str, extensions: Sequence[str]) -> str:
    return f"{kind} ({' '.join(f'*{extension}' for extension in extensions)})"


def _chosen(dialog: QFileDialog) -> list[Path]:
    for name, icon_name in _FALLBACK_ICONS.items():
        if button := dialog.findChild(QToolButton, name):
            button.setIcon(icon(icon_name))
    paths = list(map(Path, dialog.selectedFiles())) if dialog.exec() else []
    dialog.deleteLater()
    return paths


def _remembered(workspace: Workspace, paths: list[Path]) -> list[Path]:
    if paths:
        workspace.settings.set(_FOLDER_SETTING, str(paths[0].parent))
    return paths
