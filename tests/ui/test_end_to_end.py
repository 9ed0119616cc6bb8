"""The main job, from an empty window to files for other programs, with mouse and keys alone."""

from itertools import pairwise

from PySide6.QtCore import QPoint, Qt

from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.formats.files import read_file
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.sound.player import Player
from tests.pieces import QUARTER, heard, pitch_of
from tests.ui.dialogs import answering, click, finish_jobs, press

PHRASE = [pitch_of(name) for name in ("C4", "C4", "G4", "G4", "A4", "F4", "G4", "E4")]
MODELS = ("Markov order 1", "Markov order 2", "Markov order 3", "Recurrent network")
LEFT = Qt.MouseButton.LeftButton


def test_write_continue_smooth_play_and_export(qtbot, window, workspace, tmp_path):
    document, roll = workspace.document, workspace.find(PianoRoll)
    workspace.find(GenerateForm).choose("seed", 7)

    def at(quarters, pitch):
        view = roll.scene.view
        x, y = view.x_of(quarters * QUARTER), view.y_of(pitch) + view.row_height / 2
        return QPoint(round(x), round(y))

    click(window, "Draw Tool")
    for beat, pitch in enumerate(PHRASE):
        qtbot.mouseClick(roll.canvas, LEFT, pos=at(beat + 0.1, pitch))
    phrase = [(beat, 1, pitch) for beat, pitch in enumerate(PHRASE)]
    assert heard(document.score)[0] == phrase

    click(window, "Select Tool")
    qtbot.mousePress(roll.canvas, LEFT, pos=at(8.5, max(PHRASE) + 2))
    qtbot.mouseMove(roll.canvas, at(0.1, min(PHRASE) - 2))
    qtbot.mouseRelease(roll.canvas, LEFT, pos=at(0.1, min(PHRASE) - 2))
    assert len(document.selection.ids) == len(PHRASE)

    click(window, "All four voices")
    for model in MODELS:
        end_tick = document.score.end_tick
        click(window, model)
        press(window, "Ctrl+G")
        finish_jobs(qtbot, workspace)
        press(window, "Return")
        assert document.score.end_tick == end_tick + 16 * QUARTER
    assert heard(document.score)[0][: len(PHRASE)] == phrase
    assert all(heard(document.score))

    press(window, "Ctrl+A")
    workspace.run("notes.smooth")
    assert heard(document.score)[0][:2] == [(0, 2, PHRASE[0]), (2, 2, PHRASE[2])]
    assert all(a[0] + a[1] <= b[0] for line in heard(document.score) for a, b in pairwise(line))

    player = workspace.find(Player)
    press(window, "Space")
    qtbot.waitUntil(lambda: (player.position_tick or 0) > QUARTER // 8)
    press(window, "Space")
    assert not player.is_playing

    for keys, name in (("Ctrl+E", "piece.mid"), ("Ctrl+Shift+E", "piece.musicxml")):
        with answering(tmp_path / name):
            press(window, keys)
        finish_jobs(qtbot, workspace)
        assert heard(read_file(tmp_path / name).score) == heard(document.score)


def test_the_main_job_needs_no_mouse(qtbot, window, workspace):
    for key in ("N", *"CDEFGFED", "Ctrl+G"):
        press(window, key)
    finish_jobs(qtbot, workspace)
    press(window, "2")
    second_take = workspace.find(Player).score
    press(window, "Return")
    assert workspace.document.score == second_take
    assert second_take.end_tick == 6 * 4 * QUARTER
