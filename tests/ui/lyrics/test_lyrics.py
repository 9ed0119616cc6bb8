from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.underlay import verses_of
from bachbyte_desktop.score.verses import parse_verses
from bachbyte_desktop.ui.lyrics.lane import LyricsLane
from bachbyte_desktop.ui.lyrics.panel import LyricsPanel
from tests.pieces import QUARTER, piece
from tests.ui.dialogs import press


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
