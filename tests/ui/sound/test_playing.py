import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.score.tempo import TempoChange
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.sound.instruments import PieceInstrument
from bachbyte_desktop.ui.sound.touch import Touch
from bachbyte_desktop.ui.sound.transport_bar import TransportBar
from tests.pieces import QUARTER, heard, piece
from tests.playback.listening import level, strength, strongest
from tests.ui.dialogs import click, press

BAR = 4 * QUARTER


def pitch_heard(frames):
    ending = frames[-6000:]
    assert level(ending) > 0.003
    return strongest(ending, range(64, 84))


@pytest.fixture(autouse=True)
def tune(workspace):
    tempos = (TempoChange.of(0, 120), TempoChange.of(2 * BAR, 60))
    workspace.document.load(piece("C5 D5 E5 F5 G5:2 A5:2 B5:4", tempos=tempos))


def test_space_plays_pauses_and_goes_on_and_home_rewinds(workspace, window, player, listen):
    workspace.find(PieceInstrument).setFocus()
    press(window, "Space")
    assert [pitch_heard(listen(0.45)), pitch_heard(listen(0.45))] == [72, 74]
    assert workspace.find(TransportBar).position.text() == "1:2"
    press(window, "Space")
    assert (player.is_playing, workspace.document.cursor_tick) == (False, QUARTER)
    click(window, "Play or Stop")
    assert pitch_heard(listen(0.45)) == 74
    press(window, "Home")
    assert pitch_heard(listen(0.45)) == 72


def test_the_selection_plays_once_or_loops_by_whole_bars(workspace, window, player, listen):
    workspace.document.select(Selection.of([5]))
    press(window, "Shift+Space")
    assert pitch_heard(listen(0.8)) == 81
    listen(0.3)
    assert not player.is_playing
    press(window, "Shift+L")
    assert player.loop == (0, 3 * BAR), "the note last drawn stays selected, and is no phrase"
    press(window, "Shift+L")
    workspace.document.select(Selection.of([4, 5]))
    press(window, "Shift+L")
    press(window, "Space")
    assert player.loop == (BAR, 2 * BAR)
    assert [pitch_heard(listen(0.95)) for _ in range(3)] == [79, 81, 79]
    workspace.document.select(Selection.of_bars(workspace.document.score, 0, BAR))
    assert pitch_heard(listen(0.4)) == 72


def test_an_edit_is_heard_and_only_the_users_seek_moves_the_playhead(workspace, window, listen):
    workspace.find(Workbench).seek(2 * BAR)
    press(window, "Space")
    assert pitch_heard(listen(0.4)) == 83
    workspace.document.apply("", lambda _: piece("C5:8 E5:4"), cursor_tick=0)
    assert pitch_heard(listen(0.45)) == 76
    workspace.find(Workbench).seek(0)
    assert pitch_heard(listen(0.45)) == 72


def test_a_drag_of_the_tempo_is_heard_and_is_one_undo_step(workspace, window, player, listen):
    slider, before = workspace.find(TransportBar).tempo_slider, workspace.document.score
    press(window, "Space")
    listen(0.1)
    handle = QPoint(6 + (slider.width() - 12) * (120 - 30) // 210, slider.height() // 2)
    QTest.mousePress(slider, Qt.MouseButton.LeftButton, pos=handle)
    for step in (10, 20, 200):
        QTest.mouseMove(slider, handle + QPoint(step, 0))
    QTest.mouseRelease(slider, Qt.MouseButton.LeftButton, pos=handle + QPoint(200, 0))
    assert [each.quarters_per_minute for each in workspace.document.score.tempos] == [240, 120]
    assert pitch_heard(listen(0.68)) == 76
    press(window, "Ctrl+Z")
    assert (workspace.document.score, slider.value()) == (before, 120)


def test_the_metronome_clicks_through_a_rest(workspace, window, listen):
    workspace.document.load(piece("r:4 C5"))
    press(window, "Space")
    assert level(listen(0.4)) < 1e-4
    click(window, "Metronome")
    assert level(listen(0.45)) > 0.005


def test_a_take_plays_in_place_of_the_piece_and_leaves_the_cursor(workspace, player, listen):
    player.stand_in = lambda: (piece("C5 G4:4"), QUARTER, None)
    press(workspace.window, "Space")
    assert (pitch_heard(listen(0.9)), player.is_playing_other) == (67, True)
    press(workspace.window, "Space")
    assert (player.is_playing, workspace.document.cursor_tick) == (False, 0)


def test_opening_another_piece_stops_playing_and_looping(workspace, window, player):
    press(window, "Shift+L")
    press(window, "Space")
    workspace.document.load(piece("C4"))
    assert (player.is_playing, player.loop) == (False, None)


def test_following_can_be_turned_off_and_is_remembered(workspace, window, open_window):
    workspace.action("play.follow").trigger()
    window.close()
    assert not open_window().workspace.find(PianoRoll).follows_playhead


def test_a_touched_chord_sounds_in_every_voice(workspace, listen):
    workspace.document.load(piece("C5", "F#4"))
    workspace.find(Workbench).sound([track.notes for track in workspace.document.score.tracks])
    frames = listen(0.3)
    assert min(strength(frames, 72), strength(frames, 66)) > 0.005


def test_a_midi_keyboard_sounds_and_writes_in_step_entry(workspace, window, listen):
    workspace.document.load(piece())
    press(window, "N")
    workspace.find(Touch).key_moved.emit(69, 90)
    assert pitch_heard(listen(0.9)) == 69
    workspace.find(Touch).key_moved.emit(69, 0)
    assert level(listen(3)[-4000:]) < 1e-3
    assert heard(workspace.document.score)[0] == [(0, 1, 69)]
