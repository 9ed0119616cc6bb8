import os
import subprocess
import sys
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QNativeGestureEvent, QPointingDevice
from PySide6.QtWidgets import QApplication, QWidget

from bachbyte_desktop.editor.snap import SNAPS
from bachbyte_desktop.score.edits import add_notes, ids_added
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.marks import set_key, set_tempo
from bachbyte_desktop.score.notes import make_notes
from bachbyte_desktop.score.timeline import divisible_by
from bachbyte_desktop.ui.piano_roll.lane import Lane
from bachbyte_desktop.ui.piano_roll.picture import MOST_STAMPED_NOTES
from bachbyte_desktop.ui.theme.colours import colours
from tests.pieces import QUARTER, heard, piece
from tests.ui.hands import CTRL, MIDDLE, SHIFT, Hands


def colour_at(hands, quarters, pitch):
    image = hands.roll.canvas.grab().toImage()
    return image.pixelColor(hands.at(quarters, pitch) * image.devicePixelRatio())


@pytest.mark.parametrize("notches", [-2, 3])
def test_clicks_and_shading_keep_to_their_rows_after_zooming(hands, notches):
    hands.open(set_key(piece("r:99 C4"), 0, Key.parse("D major")))
    hands.wheel(notches, CTRL | SHIFT)
    image, view = hands.roll.canvas.grab().toImage(), hands.view
    scale, x = image.devicePixelRatio(), hands.at(0.25).x()
    assert scale == float(os.environ.get("QT_SCALE_FACTOR", 1))
    for y in range(image.height()):
        shade, pitch = image.pixelColor(round(x * scale), y), view.pitch_at((y + 0.5) / scale)
        if shade != colours().beat_line:  # which marks each octave
            assert (shade == colours().row_out_of_scale) == (pitch % 12 not in Key(2).scale)
    for pitch in view.pitches[1:-1:7]:
        hands.click(0.25, pitch)
        assert hands.document.selection.notes(hands.document.score)["pitch"] == pitch
        hands.keys("Esc")
        assert colour_at(hands, 0.8, pitch) == colours().voice(0)


def test_rows_are_kept_at_150_percent():
    rows_test = f"{__file__}::test_clicks_and_shading_keep_to_their_rows_after_zooming[3]"
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        "--assert=plain",
        rows_test,
    ]
    scaled = subprocess.run(
        command, env=os.environ | {"QT_SCALE_FACTOR": "1.5"}, capture_output=True, text=True
    )
    assert scaled.returncode == 0, scaled.stdout


def test_the_wheel_the_middle_button_and_a_pinch_move_the_view(hands):
    hands.open("C4:99")
    before, point = hands.view, QPoint(300, 100)
    hands.wheel(2, CTRL, point)
    assert hands.view.quarter_width > before.quarter_width
    assert hands.view.quarters_at(300) == pytest.approx(before.quarters_at(300))
    before = hands.view
    hands.wheel(-1, SHIFT)
    hands.wheel(-2)
    hands.drag(point, point - QPoint(5, 7), button=MIDDLE)
    assert hands.view == before.scrolled_by(60, 120).scrolled_by(5, 7)
    device, at = QPointingDevice.primaryPointingDevice(), QPointF(point)
    pinch = QNativeGestureEvent(Qt.ZoomNativeGesture, device, 2, at, at, at, 0.5, QPointF())
    QApplication.sendEvent(hands.roll.canvas, pinch)
    assert hands.view.quarter_width == pytest.approx(1.5 * before.quarter_width)


def test_a_long_piece_opens_legibly_where_its_notes_start(hands):
    hands.document.load(piece("r:400 C7:200", "r:400 C2"))
    assert (hands.view.start_tick, hands.view.quarter_width) == (400 * QUARTER, pytest.approx(18))
    assert 36 in hands.view.pitches and 96 in hands.view.pitches


def test_notes_stay_in_sight_while_a_panel_takes_room_from_the_roll(qtbot, hands):
    hands.document.load(piece("G5", "C2"))
    hands.keys("Ctrl+A Up")
    before = hands.view
    hands.workspace.add_bottom_tab("Drawer", QWidget)
    hands.workspace.run("view.drawer")
    qtbot.waitUntil(lambda: hands.view.height < 0.7 * before.height)
    assert 37 in hands.view.pitches and 80 in hands.view.pitches
    assert hands.roll.velocity_lane.isHidden()
    hands.workspace.run("view.drawer")
    qtbot.waitUntil(hands.roll.velocity_lane.isVisible)
    assert hands.view.row_height == pytest.approx(before.row_height, rel=0.1)


def test_keys_zoom_and_fit_the_piece(hands):
    hands.document.load(piece("C7:200", "C2"))
    hands.keys("Ctrl+0")
    fitted = hands.view
    assert 200 * QUARTER < fitted.end_tick < 220 * QUARTER
    assert 36 in fitted.pitches and 96 in fitted.pitches
    hands.keys("Ctrl+= Ctrl+= Ctrl+- Ctrl+Alt+= Ctrl+Alt+= Ctrl+Alt+-")
    assert hands.view.quarter_width == pytest.approx(1.4 * fitted.quarter_width)
    assert hands.view.row_height == pytest.approx(1.4**0.5 * fitted.row_height)
    hands.keys("Ctrl+0")
    assert (hands.view.end_tick, hands.view.pitches) == (fitted.end_tick, fitted.pitches)


def test_the_view_follows_the_playhead_until_the_user_scrolls_away(hands):
    hands.open("C4:400")
    hands.roll.set_playhead(2 * QUARTER + 120)
    assert colour_at(hands, 2.25, "G4") == colours().playhead
    hands.roll.set_playhead(60 * QUARTER)
    assert hands.view.start_tick < 60 * QUARTER < hands.view.end_tick
    hands.wheel(-40, SHIFT)
    away = hands.view
    hands.roll.set_playhead(61 * QUARTER)
    assert hands.view == away


@pytest.mark.parametrize("crowd", [0, MOST_STAMPED_NOTES])
def test_notes_are_drawn_in_their_voices_colours_however_many_there_are(hands, crowd):
    score = set_key(piece("r:2 C5:2", "r:2 E4:2"), 0, Key())
    hands.open(add_notes(score, 3, make_notes(np.arange(crowd), 9, 55)))
    theme = colours()
    assert [colour_at(hands, 3.2, pitch) for pitch in ("C5", "E4")] == list(theme.voices[:2])
    assert colour_at(hands, 4.2, "E4") == theme.row_in_scale
    hands.choose("View", "Dim Other Voices")
    assert colour_at(hands, 3.2, "C5") == theme.voice(0)
    assert colour_at(hands, 3.2, "E4") not in (theme.voice(1), theme.row_in_scale)


def test_each_choice_and_state_shows(hands):
    hands.open(set_key(piece("C4:2 D4:2"), 0, Key(3)))
    pictures = [hands.roll.grab().toImage()]
    for change in (
        lambda: hands.keys("Ctrl+A Ctrl+L Esc"),
        lambda: hands.roll.set_pitch_names(lambda pitch, key: "Sa"),
        lambda: hands.roll.set_loop((0, 4 * QUARTER)),
        lambda: hands.choose("View", "Note Names"),
        lambda: hands.choose("View", "Scale Shading"),
        lambda: hands.choose("View", "Velocity Lane"),
    ):
        change()
        picture = hands.roll.grab().toImage()
        assert picture not in pictures
        pictures.append(picture)


def test_the_snap_and_the_view_s_choices_are_remembered(hands, open_window):
    hands.choose("View", "Velocity Lane")
    hands.choose("Edit", "Snap", "Snap: 1/16")
    hands.window.close()
    again = Hands(open_window())
    assert again.workbench.choices.snap.name == "1/16"
    assert not again.roll.velocity_lane.isVisible()
    assert not again.roll.velocity_lane.heading.isVisible()


def test_a_take_is_shown_in_place_and_cannot_be_edited(hands):
    hands.open(set_key(piece("C4:4"), 0, Key()))
    before = hands.document.score
    take = add_notes(divisible_by(before, 7), 0, make_notes(28 * QUARTER, 28 * QUARTER, 64))
    hands.roll.show_preview(take, ids_added(before, take))
    assert colour_at(hands, 3.2, "C4") == colours().voice(0)
    assert colour_at(hands, 7.2, "E4") not in (colours().voice(0), colours().row_in_scale)
    hands.click(6, "G4")
    assert heard(hands.document.score) == heard(before)
    assert hands.document.cursor_tick == 6 * QUARTER
    hands.roll.show_preview(None)
    assert colour_at(hands, 7.2, "E4") == colours().row_in_scale


def test_a_revealed_stretch_is_wholly_in_view(hands):
    hands.open("C4:100 C2:40 C7:40")
    hands.roll.reveal(100 * QUARTER, 180 * QUARTER)
    assert hands.view.start_tick <= 100 * QUARTER and hands.view.end_tick >= 180 * QUARTER
    assert 36 in hands.view.pitches and 96 in hands.view.pitches


def test_overlays_and_lanes_share_the_notes_mapping(hands):
    red = QColor("red")

    def paint_block(painter, view):
        painter.fillRect(round(view.x_of(3 * QUARTER)), 0, 10, 999, red)

    class Blocks(Lane):
        paint = staticmethod(paint_block)

    hands.open("C4")
    lane = Blocks(hands.roll.scene, "Blocks", 20)
    hands.roll.add_lane(lane)
    hands.roll.add_overlay(paint_block)
    QApplication.processEvents()
    hands.wheel(-1, SHIFT)
    image, x = hands.roll.grab().toImage(), hands.roll.canvas.x() + hands.at(3.1).x()
    assert image.pixelColor(x, lane.y() + 10) == image.pixelColor(x, 200) == red


def test_every_snap_can_be_chosen_from_the_menu(hands):
    for snap in SNAPS:
        hands.choose("Edit", "Snap", f"Snap: {snap.name}")
        assert hands.workbench.choices.snap == snap


def test_fermatas_and_other_marks_never_hide_each_other(hands):
    score = replace(piece("C4 D4 E4:126"), fermatas=(QUARTER, 63 * QUARTER))
    hands.open(set_tempo(score, 64 * QUARTER, 60), "Ctrl+0")
    marks = hands.roll.mark_strip.marks()
    assert [(mark.tick // QUARTER, mark.command_id) for mark in marks if mark.tick] == [
        (64, "piece.tempo"),
        (1, "piece.fermata"),
        (63, "piece.fermata"),
    ]
    assert not any(one.rect.intersects(other.rect) for one, other in combinations(marks, 2))
