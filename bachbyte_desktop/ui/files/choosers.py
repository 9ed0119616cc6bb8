"""The system's dialogs for choosing a file, starting in the folder that was last used."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QToolButton

from bachbyte_desktop.formats.files import FORMATS
from bachbyte_desktop.ui.decisions import decide
from bachbyte_desktop.ui.theme.icons import icon
from bachbyte_desktop.ui.workspace import Workspace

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
    every = [extension for each in FORMATS for extension in each.extensions]
    dialog = QFileDialog(workspace.window, "Open", str(last_folder(workspace)))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters([_name_filter("Projects, MIDI and MusicXML", every), "All files (*)"])
    return _chosen(workspace, dialog)


def choose_to_write(
    workspace: Workspace, title: str, suggestion: Path, kind: str, extensions: Sequence[str]
) -> Path | None:
    """Return a path with one of the extensions, which the user has agreed to write over."""
    dialog = QFileDialog(workspace.window, title, str(suggestion.parent))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(_name_filter(kind, extensions))
    dialog.setDefaultSuffix(extensions[0])
    dialog.selectFile(suggestion.name)
    path = _chosen(workspace, dialog)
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


def _chosen(workspace: Workspace, dialog: QFileDialog) -> Path | None:
    for name, icon_name in _FALLBACK_ICONS.items():
        if button := dialog.findChild(QToolButton, name):
            button.setIcon(icon(icon_name))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        workspace.settings.set(_FOLDER_SETTING, str(path.parent))
    return path
