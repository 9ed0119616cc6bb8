import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from bachbyte_desktop.score.locks import lock_notes
from bachbyte_desktop.score.piece import Score
from tests.pieces import QUARTER, heard, piece
from tests.ui.hands import ALT, CTRL, LEFT, NONE, RIGHT, SHIFT


def test_a_click_draws_the_last_length_and_a_drag_sets_it(hands):
    hands.open("")
    hands.click(0.2, "C4")
    hands.drag((1.1, "D4"), (2.8, "E4"))
    hands.click(3.4, "E4")
    hands.holds("C4 D4:2 E4:2")
    hands.keys("PgDown")
    hands.click(0.2, "G3")
    hands.holds("C4 D4:2 E4:2", "G3:2")


def test_triplets_are_exact_whatever_the_file_s_resolution(hands):
    hands.open(Score(ticks_per_quarter=256))
    hands.choose("Edit", "Snap", "Snap: 1/8 triplet")
    hands.drag((0.4, "C4"), (0.6, "C4"))
    hands.click(0.8, "D4")
    hands.holds("r:1/3 C4:1/3 D4:1/3")


def test_erasing_takes_what_is_clicked_or_crossed(hands):
    hands.open("C4 D4 E4 F4 C5")
    hands.click(0.5, "C4", button=RIGHT)
    hands.holds("r D4 E4 F4 C5")
    hands.keys("E")
    hands.drag((0.5, "B3"), (4.2, "G4"))
    hands.holds("r:4 C5")
    hands.keys("Ctrl+Z")
    hands.holds("r D4 E4 F4 C5")


def test_erasing_a_unison_takes_only_the_note_on_top(hands):
    hands.open(piece("C4:2", "C4:2"), "PgDown")
    hands.drag((0.5, "C4"), (0.8, "C4"), button=RIGHT)
    hands.holds("C4:2")


def test_selecting_by_box_and_click(hands):
    hands.open("C4 D4 E4 F4", "S")
    hands.drag((1.5, "G4"), (0.2, "B3"))
    assert hands.selected == [0, 1]
    hands.drag((3.2, "G4"), (3.6, "B3"), held=SHIFT)
    assert hands.selected == [0, 1, 3]
    hands.drag((1.5, "G4"), (2.5, "B3"), held=CTRL)
    assert hands.selected == [0, 2, 3]
    hands.click(0.5, "C4", CTRL)
    hands.click(1.5, "D4", SHIFT)
    assert hands.selected == [1, 2, 3]
    hands.click(2.5, "E4")
    assert hands.selected == [2]
    hands.click(5.1, "E4")
    assert (hands.selected, hands.document.cursor_tick) == ([], 5 * QUARTER)
    QTest.mouseDClick(hands.roll.canvas, LEFT, NONE, hands.at(4.2, "G4"))
    QTest.mouseRelease(hands.roll.canvas, LEFT, NONE, hands.at(4.2, "G4"))
    hands.holds("C4 D4 E4 F4 G4")


def test_the_right_button_of_the_select_tool_opens_a_menu(hands):
    hands.open("C4 D4", "S")
    hands.click(1.5, "D4", button=RIGHT)
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(
        menu, LEFT, pos=menu.actionGeometry(hands.workspace.action("edit.delete")).center()
    )
    hands.holds("C4")


def test_each_drag_moves_or_copies_and_is_its_own_undo_step(hands):
    hands.open("C4 D4", "Ctrl+A")
    hands.drag((0.5, "C4"), (1, "C#4"), (1.6, "D4"))
    hands.holds("r D4 E4")
    hands.drag((1.5, "D4"), (3.5, "D4"), held=CTRL)
    hands.holds("r D4 E4 D4 E4")
    assert hands.workspace.action("edit.undo").text() == "Undo Copy Notes"
    hands.keys("Ctrl+Z")
    hands.holds("r D4 E4")
    assert hands.selected == [0, 1]
    hands.keys("Ctrl+Z")
    hands.holds("C4 D4")
    hands.keys("Ctrl+Y Ctrl+Shift+Z")
    hands.holds("r D4 E4 D4 E4")


def test_alt_ignores_the_snap_and_a_drag_straight_up_keeps_the_timing(hands):
    hands.open("C4")
    hands.drag((0.5, "C4"), (0.8, "C4"), held=ALT)
    start = heard(hands.document.score)[0][0][0]
    assert start == pytest.approx(0.3, abs=0.03)
    hands.drag((0.8, "C4"), (0.8, "E4"))
    assert heard(hands.document.score)[0] == [(start, 1, 64)]


def test_a_chord_stops_whole_at_the_top_of_the_keyboard_and_the_start(hands):
    hands.open("r C4+E4+G4 C4", "Ctrl+A")
    hands.drag((1.5, "C4"), QPoint(-300, -5000))
    hands.holds("C9+E9+G9 C9")
    hands.keys("Up")
    hands.holds("C9+E9+G9 C9")
    hands.was_warned("off the end of the keyboard")


def test_either_end_resizes_down_to_one_step(hands):
    hands.open("r C4 r:2 E4:2", "Ctrl+A")
    hands.drag((1.95, "C4"), (2.95, "C4"))
    hands.holds("r C4:2 r E4:3")
    hands.drag((1.02, "C4"), (0.5, "C4"))
    hands.holds("r:1/2 C4:5/2 r:1/2 E4:7/2")
    hands.drag((2.95, "C4"), (0, "C4"))
    hands.holds("r:1/2 C4:1/2 r:5/2 E4:1/2")


@pytest.mark.parametrize("key", ["Esc", "Ctrl+Z"])
def test_a_drag_is_cancelled_by_escape_or_by_a_change_under_it(hands, key):
    hands.open("C4", "Ctrl+A Up")
    hands.drag((0.5, "C#4"), (2.5, "G4"), release=False)
    hands.keys(key)
    QTest.mouseRelease(hands.roll.canvas, LEFT)
    hands.holds("C#4" if key == "Esc" else "C4")
    assert hands.selected == [0]


def test_a_drag_past_the_edge_scrolls_on(hands, qtbot):
    hands.open("C4")
    edge, quarters_in_view = hands.view.width + 60, hands.view.quarters_at(hands.view.width + 60)
    hands.drag((0.5, "C4"), QPoint(edge, hands.at(0, "C4").y()), release=False)
    qtbot.waitUntil(lambda: hands.view.scroll_x > 100)
    QTest.mouseRelease(hands.roll.canvas, LEFT)
    assert heard(hands.document.score)[0][0][0] > quarters_in_view


def test_notes_sound_when_they_are_touched(hands):
    hands.open(piece("", "C4"))
    sounded = []
    hands.workbench.touched.connect(lambda track, notes: sounded.append((track, *notes["pitch"])))
    hands.click(2.2, "E4")
    hands.drag((0.5, "C4"), (1, "C4"), (1, "D4"))
    hands.keys("Up")
    QTest.mouseClick(hands.roll.keyboard, LEFT, pos=QPoint(40, hands.at(0, "G4").y()))
    assert sounded == [(0, 64), (1, 60), (1, 62), (1, 63), (1, 67)]


def test_locks_hold_against_the_mouse(hands):
    hands.open(lock_notes(piece("C4 D4"), np.array([0]), True))
    hands.drag((0.5, "C4"), (0.5, "G4"))
    hands.was_warned("locked")
    hands.keys("Ctrl+A")
    hands.drag((1.5, "D4"), (1.5, "E4"))
    hands.holds("C4 E4")
    hands.drag((0.5, "A3"), (0.5, "G4"), button=RIGHT)
    hands.choose("Piece", "Tracks", "Lock Track")
    hands.click(4.2, "C4")
    hands.holds("C4 E4")
    hands.was_warned("Soprano is locked")


def test_the_ruler_moves_the_cursor_and_selects_bars(hands):
    hands.open(piece("C4 D4:4 E4:4 F4", pickup=1))
    sought, ruler = [], hands.roll.ruler
    hands.workbench.sought.connect(sought.append)
    hands.click(2.1, on=ruler)
    assert sought == [hands.document.cursor_tick] == [2 * QUARTER]
    hands.drag((6,), (3,), on=ruler)
    assert (hands.document.selection.bar_ticks, hands.selected) == ((QUARTER, 9 * QUARTER), [1, 2])
    hands.click(0.5, held=SHIFT, on=ruler)
    assert hands.document.selection.bar_ticks == (0, 9 * QUARTER)


def test_the_velocity_lane_sweeps_the_active_track_or_drags_the_selection(hands):
    hands.open(piece("C4 D4 E4 F4", "G3 G3"))
    lane = hands.roll.velocity_lane

    def stem(quarters, y):
        return QPoint(hands.at(quarters).x(), y)

    def velocities():
        return hands.document.score.all_notes()["velocity"].tolist()

    hands.drag(stem(0, 1), stem(2, lane.height()), on=lane)
    assert velocities() == [127, 64, 1, 80, 80, 80]
    hands.keys("Ctrl+Z Ctrl+A")
    hands.drag(stem(1, 20), stem(1, 31), on=lane)
    assert velocities() == [lane.pitch_at(31)] * 6
