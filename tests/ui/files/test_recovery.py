import json
import os

from bachbyte_desktop.editor.origin import Origin
from bachbyte_desktop.editor.recovery import RecoveryFile, recovery_files
from bachbyte_desktop.formats.files import read_file, write_file
from bachbyte_desktop.ui.files.piece_files import PieceFiles
from benchmarks.kills import MOST_SECONDS_LOST, Trial, outcomes_of
from tests.pieces import piece
from tests.ui.dialogs import answering, choose, click, press

TUNE = piece("C4 D4 E4 F4")
OTHER = piece("G4 A4")


def left_behind(score, origin):
    file = RecoveryFile.new()
    file.folder.mkdir(parents=True)
    file.write(score, origin)
    return file


def offers(window):
    return [text for text in window.workspace.banners.texts if "unsaved work" in text]


def test_two_untitled_pieces_each_have_a_copy_that_no_other_window_offers(qtbot, open_window):
    for score in (TUNE, OTHER):
        open_window().workspace.document.apply("Write", lambda _, score=score: score)
    qtbot.waitUntil(lambda: len(recovery_files()) == 2)
    assert sorted(read_file(file.path).score.note_count for file in recovery_files()) == [2, 4]
    for file in recovery_files():
        os.utime(file.lock_path, (0, 0))  # a lock counts however long its window has been open
    assert not offers(open_window())


def test_a_recovered_piece_is_kept_until_it_is_saved_where_it_came_from(open_window, tmp_path):
    write_file(TUNE, tmp_path / "hymn.bachbyte")
    file = left_behind(OTHER, Origin.of(tmp_path / "hymn.bachbyte"))
    window = open_window()
    assert "“hymn”" in offers(window)[0]
    click(window.workspace.banners, "Recover")
    assert window.workspace.document.score == OTHER
    assert window.isWindowModified()
    assert recovery_files() == [file]
    assert not offers(window)
    with answering():
        press(window, "Ctrl+S")
    assert read_file(tmp_path / "hymn.bachbyte").score == OTHER
    assert list(file.folder.parent.iterdir()) == []


def test_an_offer_that_is_ignored_comes_again_until_it_is_discarded(open_window):
    left_behind(TUNE, Origin())
    open_window().close()
    window = open_window()
    with answering("Cancel"):
        click(window.workspace.banners, "Discard…")
    assert offers(window)
    with answering("Discard"):
        click(window.workspace.banners, "Discard…")
    assert not recovery_files()


def test_undoing_back_to_the_saved_piece_removes_the_copy(qtbot, workspace):
    autosave = workspace.find(PieceFiles).autosave
    workspace.document.apply("Write", lambda _: TUNE)
    autosave.catch_up()
    qtbot.waitUntil(lambda: len(recovery_files()) == 1)
    workspace.document.undo()
    qtbot.waitUntil(lambda: autosave.catch_up() or not recovery_files())


def test_a_folder_that_cannot_hold_copies_is_reported(qtbot, workspace, user_folder):
    (user_folder / "recovery").write_text("a file in the folder's place")
    autosave = workspace.find(PieceFiles).autosave
    workspace.document.apply("Write", lambda _: TUNE)
    qtbot.waitUntil(
        lambda: autosave.catch_up() or "No recovery copy" in "".join(workspace.banners.texts)
    )


def test_the_note_of_the_first_release_is_read():
    file = left_behind(TUNE, Origin())
    note = {"version": 1, "name": "Dvořák", "path": "/music/Dvořák.bachbyte", "stamp": "1:2"}
    (file.folder / "origin.json").write_text(json.dumps(note))
    assert (file.origin().name, file.origin().project_path.stem) == ("Dvořák", "Dvořák")


def test_a_killed_window_damages_nothing_and_loses_little():
    for outcome in outcomes_of([Trial(0.6, edits_per_save=1), Trial(5.2, edits_per_save=0)]):
        assert outcome.damaged_files == 0
        assert outcome.seconds_lost <= MOST_SECONDS_LOST


def test_a_dismissed_offer_can_still_be_taken_from_the_file_menu(open_window):
    left_behind(TUNE, Origin())
    window = open_window()
    click(window.workspace.banners, "Dismiss")
    (command,) = (each for each in window.workspace.actions.commands() if "Recover" in each.title)
    choose(window, "File", "Unsaved Pieces", command.title)
    assert window.workspace.document.score == TUNE
