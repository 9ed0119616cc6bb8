import multiprocessing

import numpy as np
from PySide6.QtCore import Qt

from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.formats.files import read_file
from bachbyte_desktop.score.edits import add_notes
from bachbyte_desktop.score.notes import make_notes
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.files.piece_files import PieceFiles
from tests.pieces import heard, piece
from tests.ui.dialogs import answering, choose, click, finish_jobs, press


def long_piece(note_count):
    steps = np.arange(note_count)
    return add_notes(Score(), 0, make_notes(steps * 120, 120, 60 + steps % 12))


def test_only_the_selected_notes_of_the_ticked_tracks_are_exported(qtbot, workspace, tmp_path):
    workspace.document.load(piece("C5:4 D5:4", "E4:4 F4:4", "G3:4 A3:4"))
    workspace.document.select(Selection.of_bars(workspace.document.score, 1920, 3840))

    def leave_out_alto(dialog):
        dialog.tracks.item(1).setCheckState(Qt.CheckState.Unchecked)
        click(dialog, "Export…")

    with answering(leave_out_alto, tmp_path / "part"):
        choose(workspace.window, "File", "Export Selection or Tracks…")
    finish_jobs(qtbot, workspace)
    assert heard(read_file(tmp_path / "part.mid").score) == [[(0, 4, 74)], [(0, 4, 57)]]


def test_a_long_piece_goes_out_and_comes_back_through_processes(qtbot, window, tmp_path):
    score, workspace = long_piece(50_000), window.workspace
    workspace.document.load(score)
    with answering(tmp_path / "long"):
        press(window, "Ctrl+E")
    finish_jobs(qtbot, workspace)
    workspace.document.load(Score())
    workspace.find(PieceFiles).open(tmp_path / "long.mid")
    qtbot.waitUntil(lambda: bool(multiprocessing.active_children()))
    finish_jobs(qtbot, workspace)
    assert workspace.document.score.note_count == score.note_count


def test_cancel_kills_a_long_export_and_leaves_no_file(qtbot, window, tmp_path):
    window.workspace.document.load(long_piece(50_000))
    with answering(tmp_path / "long"):
        press(window, "Ctrl+Shift+E")
    qtbot.waitUntil(lambda: click(window.statusBar(), "Cancel"))
    qtbot.waitUntil(lambda: not multiprocessing.active_children())
    assert list(tmp_path.iterdir()) == []


def test_an_empty_piece_is_not_exported(window):
    with answering():
        press(window, "Ctrl+E")
    assert "There are no notes to export." in window.workspace.banners.texts
