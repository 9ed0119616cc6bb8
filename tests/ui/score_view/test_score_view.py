import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.score_view.panel import ScorePanel
from bachbyte_desktop.ui.score_view.picture import SHADES
from tests.hymns import CLEAN_MAJOR, chords
from tests.pieces import QUARTER
from tests.ui.dialogs import click, press


def test_the_score_follows_clicks_edits_takes_and_the_playhead(qtbot, window, workspace):
    document, roll = workspace.document, workspace.find(PianoRoll)
    document.load(chords(CLEAN_MAJOR * 24))
    press(window, "F8")
    view = workspace.find(ScorePanel).view

    def drawn(index=0):
        qtbot.waitUntil(lambda: view.is_up_to_date)
        qtbot.waitUntil(lambda: view.pictures.is_current(index), timeout=30_000)
        return view.pictures.get(index)

    def head(picture, note_id):
        return picture.heads[picture.heads["id"] == note_id][0]

    picture = drawn()
    alto = int(document.score.tracks[1].notes["id"][1])
    _, x, y, _ = head(picture, alto).tolist()
    at = QPoint(round(view.strip.left_of(0) + x), round(view.top_of(picture) + y))
    unselected = view.viewport().grab().toImage()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=at)
    assert (document.selection.ids.tolist(), document.active_track) == ([alto], 1)
    above = at - QPoint(0, round(0.8 * picture.staff_space))
    assert view.viewport().grab().toImage().pixel(above) != unselected.pixel(above)

    press(window, "Up")
    press(window, "J")  # C sharp becomes D flat, a step higher on the staff
    respelled = drawn()
    steps = (head(respelled, alto - 1)["y"] - head(respelled, alto)["y"]) / respelled.staff_space
    assert steps == pytest.approx(0.5)

    assert respelled.pixels.max() < SHADES
    roll.show_preview(document.score, np.array([alto], np.int32))
    previewed = drawn()
    _, x, y, _ = head(previewed, alto).tolist()
    assert previewed.pixels[round(y), round(x)] >= SHADES
    roll.show_preview(None)

    click(window, "Two Staves")
    assert drawn().height / drawn().staff_space > 1.5 * picture.height / picture.staff_space

    def is_in_view(tick):
        return 0 < view.strip.x_of(tick) - view.horizontalScrollBar().value() < view.width()

    roll.set_playhead(180 * QUARTER)
    drawn(1)
    assert is_in_view(180 * QUARTER)
    roll.set_playhead(None)
    document.select(Selection.of([40]))
    assert is_in_view(40 * QUARTER)
