import errno
import os
from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from bachbyte_desktop.editor.recovery import recovery_files
from bachbyte_desktop.formats.files import read_file, write_file
from bachbyte_desktop.ui.files.piece_files import PieceFiles
from tests.pieces import heard, piece
from tests.ui.dialogs import answering, choose, click, finish_jobs, press

TUNE = piece("C4 D4 E4 F4")
OTHER = piece("G4 A4")


def write(workspace, score):
    workspace.document.apply("Write", lambda _: score)


@pytest.fixture
def opened(qtbot, workspace, tmp_path):
    def opened(name, score=TUNE):
        write_file(score, tmp_path / name)
        workspace.find(PieceFiles).open(tmp_path / name)
        finish_jobs(qtbot, workspace)
        return tmp_path / name

    return opened


def test_the_first_save_asks_for_a_name_and_later_ones_do_not(window, workspace, tmp_path):
    write(workspace, TUNE)
    assert window.isWindowModified()
    with answering(tmp_path / "Hymn no. 5"):
        press(window, "Ctrl+S")
    write(workspace, OTHER)
    with answering():
        press(window, "Ctrl+S")
    assert read_file(tmp_path / "Hymn no. 5.bachbyte").score == OTHER
    assert window.windowTitle().startswith("Hymn no. 5")
    assert not window.isWindowModified()


@pytest.mark.parametrize("name", ["tune.mid", "tune.musicxml"])
def test_saving_an_import_never_writes_over_it(window, workspace, opened, name):
    path = opened(name)
    original = path.read_bytes()
    write(workspace, OTHER)
    with answering(lambda dialog: dialog.accept()):
        press(window, "Ctrl+S")
    assert path.read_bytes() == original
    assert read_file(path.with_suffix(".bachbyte")).score == OTHER


@pytest.mark.parametrize(
    ("answer", "closes", "on_disk"),
    [("Save", True, OTHER), ("Don’t Save", True, TUNE), ("Cancel", False, TUNE)],
)
def test_closing_asks_about_unsaved_changes(window, workspace, opened, answer, closes, on_disk):
    path = opened("tune.bachbyte")
    write(workspace, OTHER)
    workspace.find(PieceFiles).autosave.catch_up()
    with answering(answer):
        assert window.close() == closes
    assert read_file(path).score == on_disk
    assert not (closes and recovery_files())


def test_cancelling_the_name_of_a_first_save_keeps_the_piece(window, workspace):
    write(workspace, TUNE)
    with answering("Save", lambda dialog: dialog.reject()):
        press(window, "Ctrl+N")
    assert workspace.document.score == TUNE


def test_a_full_disk_keeps_the_old_file_and_the_window(window, workspace, opened, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = opened("tune.bachbyte")
    write(workspace, OTHER)
    monkeypatch.setattr(os, "fsync", full)
    with answering("Save"):
        assert not window.close()
    assert '"tune.bachbyte" could not be saved: the disk is full.' in workspace.banners.texts
    assert read_file(path).score == TUNE
    monkeypatch.undo()
    with answering(path.with_name("elsewhere")):
        click(workspace.banners, "Save Elsewhere…")
    assert read_file(path.with_name("elsewhere.bachbyte")).score == OTHER


def test_saving_asks_before_losing_what_another_window_saved(window, workspace, opened):
    path = opened("tune.bachbyte")
    theirs = replace(TUNE, title="Changed in another window")
    write_file(theirs, path)
    write(workspace, OTHER)
    with answering("Save a Copy…", path.with_name("mine")):
        press(window, "Ctrl+S")
    assert read_file(path).score == theirs
    assert read_file(path.with_name("mine.bachbyte")).score == OTHER


def test_reopening_a_file_and_choosing_save_shows_what_was_saved(qtbot, workspace, opened):
    path = opened("tune.bachbyte")
    write(workspace, OTHER)
    with answering("Save"):
        workspace.find(PieceFiles).open(path)
        finish_jobs(qtbot, workspace)
    assert workspace.document.score == OTHER


def test_a_damaged_file_is_named_and_the_piece_is_untouched(qtbot, window, workspace, tmp_path):
    (tmp_path / "<b>&.bachbyte").write_text("{")
    write(workspace, TUNE)
    with answering(tmp_path / "<b>&.bachbyte"):
        press(window, "Ctrl+O")
        finish_jobs(qtbot, workspace)
    assert any('"<b>&.bachbyte" could not be opened' in text for text in workspace.banners.texts)
    assert workspace.document.score == TUNE


def test_a_dropped_file_opens_and_is_never_moved(qtbot, window, workspace, tmp_path):
    write_file(TUNE, tmp_path / "tune.bachbyte")
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(tmp_path / "tune.bachbyte")])
    offered = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    how = (offered, dragged, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
    QApplication.sendEvent(window, QDragEnterEvent(QPointF(600, 300), *how))
    drop = QDropEvent(QPointF(600, 300), *how)
    QApplication.sendEvent(window, drop)
    finish_jobs(qtbot, workspace)
    assert heard(workspace.document.score) == heard(TUNE)
    assert drop.dropAction() == Qt.DropAction.CopyAction


def test_recent_files_come_back_in_the_next_window(qtbot, window, opened, open_window):
    opened("Prelude & Fugue.bachbyte")
    opened("other.bachbyte", OTHER)
    window.close()
    later = open_window()
    file_menu = later.menuBar().actions()[0].menu()
    file_menu.aboutToShow.emit()
    (recent,) = (each.menu() for each in file_menu.actions() if each.text() == "Open Recent")
    assert recent.actions()[1].text().startswith("Prelude && Fugue.bachbyte")
    recent.actions()[1].trigger()
    finish_jobs(qtbot, later.workspace)
    assert later.workspace.document.score == TUNE


def test_a_file_that_arrives_under_a_dialog_waits_for_it(qtbot, window, workspace, tmp_path):
    write_file(OTHER, tmp_path / "other.bachbyte")
    workspace.document.load(TUNE)
    press(window, "Ctrl+K")
    workspace.find(PieceFiles).open(tmp_path / "other.bachbyte")
    finish_jobs(qtbot, workspace)
    assert workspace.document.score == TUNE
    QApplication.activeModalWidget().reject()
    qtbot.waitUntil(lambda: workspace.document.score == OTHER)


def test_what_an_import_left_out_is_shown(qtbot, workspace, shared):
    workspace.open_wanted.emit(shared / "files" / "melodies" / "Auld_Lang_Syne.mxl")
    finish_jobs(qtbot, workspace)
    assert any("chord symbols" in text for text in workspace.banners.texts)


def test_a_chorale_waits_for_a_dialog_about_the_old_piece(qtbot, window, workspace):
    workspace.document.load(TUNE)

    def keep_open_until_it_is_read(dialog):
        finish_jobs(qtbot, workspace)
        assert workspace.document.score == TUNE
        dialog.reject()

    with answering("Open", keep_open_until_it_is_read):
        press(window, "Ctrl+Shift+O")
        workspace.run("piece.pickup")
    qtbot.waitUntil(lambda: window.windowTitle().startswith("BWV"))


def test_two_windows_keep_each_other_s_recent_files(open_window, tmp_path):
    windows = open_window(), open_window()
    for window, name in zip(windows, "ab", strict=True):
        with answering(tmp_path / name):
            press(window, "Ctrl+S")
        window.workspace.settings.save()
    recent = open_window().workspace.find(PieceFiles).recent
    assert [path.stem for path in recent.paths] == ["b", "a"]


def test_save_as_moves_on_to_a_new_file_and_leaves_the_old(window, workspace, opened, tmp_path):
    old = opened("old.bachbyte")
    write(workspace, OTHER)
    with answering(tmp_path / "new"):
        press(window, "Ctrl+Shift+S")
    assert (read_file(old).score, read_file(tmp_path / "new.bachbyte").score) == (TUNE, OTHER)
    assert window.windowTitle().startswith("new")


def test_the_recent_files_can_be_cleared(window, workspace, opened):
    path, recent = opened("tune.bachbyte"), workspace.find(PieceFiles).recent
    assert recent.paths == [path]
    choose(window, "File", "Open Recent", "Clear Recent Files")
    assert recent.paths == []
