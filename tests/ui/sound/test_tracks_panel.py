from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from bachbyte_desktop.score.track import Track
from bachbyte_desktop.ui.sound.tracks_panel import TracksPanel
from tests.pieces import piece
from tests.playback.listening import level, strength
from tests.ui.dialogs import answering, click, press

LEFT = Qt.MouseButton.LeftButton
ON_NAME = QPoint(40, 14)


@pytest.fixture
def panel(workspace):
    workspace.document.load(piece("D5:16", "F4:16"))
    return workspace.find(TracksPanel)


def test_mute_and_solo_are_heard_while_playing_and_can_be_undone(window, panel, listen):
    def voices_heard():
        listen(0.45)
        ending = listen(1)[-8000:]
        return [pitch for pitch in (74, 65) if strength(ending, pitch) > 0.004]

    press(window, "Space")
    click(panel, "Mute Soprano")
    assert voices_heard() == [65]
    press(window, "Ctrl+Z")
    assert voices_heard() == [74, 65]
    assert not panel.rows[0].switches["muted"].isChecked()
    press(window, "Shift+S")
    assert voices_heard() == [74]
    assert panel.rows[0].switches["solo"].isChecked()


def test_the_disclosure_sets_pan_and_volume(workspace, window, panel, listen):
    click(panel, "Solo Alto")
    click(panel, "Instrument, volume and pan of Alto")
    mix = panel.rows[1].mix
    mix.pan.triggerAction(mix.pan.SliderAction.SliderToMaximum)
    mix.volume.setFocus()
    press(window, "PgDown")
    assert (workspace.document.score.tracks[1].pan, mix.volume.value()) == (127, 90)
    assert workspace.document.score.tracks[1].volume == 90
    press(window, "Space")
    frames = listen(0.2)
    assert level(frames[:, 1]) > 3 * level(frames[:, 0])


def test_tracks_are_chosen_locked_moved_added_and_deleted(workspace, panel):
    document = workspace.document
    QTest.mouseClick(panel.rows[1], LEFT, pos=ON_NAME)
    click(panel, "Lock Tenor")
    for command_id in ("track.up", "track.add", "track.add", "track.delete"):
        click(panel, workspace.actions.command(command_id).title)
    names = ["Alto", "Soprano", "Tenor", "Bass", "Track 5"]
    assert [row.accessibleName() for row in panel.rows] == names
    assert [track.locked for track in document.score.tracks] == [False, False, True, False, False]


def test_a_double_click_asks_for_a_new_name(workspace, panel):
    def type_name(dialog):
        QTest.keyClicks(dialog.focusWidget(), "Solo Tenor & Lute")
        click(dialog, "Rename")

    with answering(type_name):
        QTest.mouseDClick(panel.rows[2], LEFT, pos=ON_NAME)
    assert workspace.document.score.tracks[2].name == "Solo Tenor & Lute"


def test_the_active_one_of_thirty_tracks_is_scrolled_into_sight(workspace, panel, qtbot):
    tracks = tuple(Track(f"<b>Violin</b> & a very long name {number}") for number in range(30))
    width = panel.width()
    workspace.document.load(replace(piece(), tracks=tracks))
    qtbot.wait(10)
    workspace.document.activate_track(29)
    qtbot.waitUntil(lambda: not panel.rows[29].disclosure.visibleRegion().isEmpty())
    assert panel.width() == width


def test_the_active_track_is_muted_and_renamed_from_the_keyboard(window, workspace):
    def rename(dialog):
        QTest.keyClicks(dialog.focusWidget(), "Descant")
        click(dialog, "Rename")

    press(window, "Shift+M")
    with answering(rename):
        press(window, "F2")
    track = workspace.document.score.tracks[0]
    assert (track.name, track.muted) == ("Descant", True)
