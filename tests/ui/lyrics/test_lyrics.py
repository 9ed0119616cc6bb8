import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.formats.files import read_file, write_file
from bachbyte_desktop.score.edits import add_notes
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.notes import make_notes
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.underlay import verses_of
from bachbyte_desktop.score.verses import MOST_VERSES, parse_verses
from bachbyte_desktop.ui.lyrics.lane import LyricsLane
from bachbyte_desktop.ui.lyrics.panel import LyricsPanel
from tests.pieces import QUARTER, piece
from tests.ui.dialogs import answering, click, press


def test_typed_verses_flow_as_one_undo_step_and_a_click_edits_one_syllable(
    qtbot, window, workspace
):
    document, lane = workspace.document, workspace.find(LyricsLane)
    document.load(piece("C4 D4 E4 F4"))
    press(window, "F4")
    panel = workspace.find(LyricsPanel)
    panel.text.setFocus()
    assert not lane.isVisible()
    QTest.keyClicks(panel.text, "Sing a-new_")
    assert verses_of(document.score, 0) == parse_verses("Sing a-new_")
    assert panel.fit.text() == "Verse 1: fits"
    qtbot.waitUntil(lambda: lane.isVisible() and lane.width() > 200)

    at = QPoint(round(lane.scene.view.x_of(QUARTER)) + 5, 8)
    QTest.mouseClick(lane, Qt.MouseButton.LeftButton, pos=at)
    assert lane.box.text() == "a-"
    QTest.keyClicks(lane.box, "it")
    press(window, "Return")
    assert document.score.lyrics[1] == (Syllable("it"),)
    assert panel.text.toPlainText() == "Sing it new_"
    document.undo()
    assert panel.text.toPlainText() == "Sing a-new_"
    document.undo()
    assert (document.score.lyrics, panel.text.toPlainText()) == ({}, "")


def test_words_are_typed_note_by_note_from_the_keyboard(window, workspace):
    document, box = workspace.document, workspace.find(LyricsLane).box
    document.load(piece("C5 D5 E5 F5 G5", "C4 D4 E4 F4 G4"))
    document.select(Selection.of([5]))
    press(window, "W")
    QTest.keyClicks(box, "Glo--ry be ")
    QTest.keyClick(box, Qt.Key.Key_Down)
    QTest.keyClicks(box, "oops")
    QTest.keyClick(box, Qt.Key.Key_Escape)
    assert verses_of(document.score, 1) == parse_verses("Glo-_ry be")
    assert verses_of(document.score, 0) == []
    assert not box.isVisible()
    press(window, "Up")  # the roll has the keyboard again
    assert document.score.tracks[1].notes["pitch"][0] == 61


@pytest.fixture
def type_verses(window, workspace):
    def type_verses(score, text):
        workspace.document.load(score)
        press(window, "F4")
        panel = workspace.find(LyricsPanel)
        panel.text.insertPlainText(text)
        return panel

    return type_verses


def test_words_that_the_piece_cannot_hold_are_not_lost_on_closing(window, type_verses, tmp_path):
    text = "\n\n".join(["Schö-ne"] * (MOST_VERSES + 1))
    type_verses(Score(), text)
    with answering("Cancel", "Save Verses as Text…", lambda dialog: dialog.reject()):
        assert not window.close()
        assert not window.close()
    with answering("Save Verses as Text…", tmp_path / "verses"):
        assert window.close()
    assert (tmp_path / "verses.txt").read_text("utf-8") == text


def test_words_past_the_last_note_are_saved_and_stay_with_their_voice(
    workspace, type_verses, tmp_path
):
    verses = "one two three four\n\neins\n\nGlo-__ri-a"
    panel = type_verses(piece("C5 D5", "C4 D4"), verses)
    assert panel.fit.text().startswith("Verse 1: 2 syllables past the last note")
    QTest.keyClick(panel.tracks, Qt.Key.Key_Down)
    assert (panel.tracks.currentIndex(), panel.text.toPlainText()) == (1, "")
    assert write_file(workspace.document.score, tmp_path / "hymn.bachbyte") == ()
    assert "past the last note" in write_file(workspace.document.score, tmp_path / "hymn.mid")[-1]
    workspace.document.load(read_file(tmp_path / "hymn.bachbyte").score)
    assert (panel.tracks.currentIndex(), panel.text.toPlainText()) == (0, verses)


def test_a_verse_fits_only_once_its_words_are_in_the_piece(qtbot, window, workspace, type_verses):
    panel = type_verses(piece("C5 D5"), "one two three")
    workspace.document.apply(
        "Draw", lambda s: add_notes(s, 0, make_notes(2 * QUARTER, QUARTER, 76))
    )
    assert panel.fit.text() == "Verse 1: waiting to flow on"
    qtbot.waitUntil(lambda: panel.flow_on.height() > 10)
    click(panel, "Flow On to New Notes")
    assert panel.fit.text() == "Verse 1: fits"
    with answering("Don’t Save"):
        assert window.close()
