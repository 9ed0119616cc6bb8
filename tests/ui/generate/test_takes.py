import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QPushButton, QSpinBox

from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.editor.takes import TakesOnOffer
from bachbyte_desktop.formats.files import read_file
from bachbyte_desktop.generation.settings import Model
from bachbyte_desktop.score.edits import change_track, remove_notes
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.tempo import TempoChange
from bachbyte_desktop.ui.generate import generator
from bachbyte_desktop.ui.generate.panel import GeneratePanel
from bachbyte_desktop.ui.sound.player import Player
from tests.pieces import QUARTER, heard, piece
from tests.ui.dialogs import answering, click, finish_jobs, press

TUNE = piece("G4 A4 B4 G4 C5 B4 A4:2 B4 C5 D5 F#4 A4 A4 G4:2")
BAR = 4 * QUARTER


@pytest.fixture
def takes(workspace):
    workspace.document.load(TUNE)
    workspace.find(GenerateForm).choose("seed", 1)
    return workspace.find(TakesOnOffer)


@pytest.fixture
def panel(workspace):
    return workspace.find(GeneratePanel)


@pytest.fixture
def ask(qtbot, window, takes):
    def ask(keys="Ctrl+G"):
        press(window, keys)
        finish_jobs(qtbot, window.workspace)

    return ask


def control(panel, kind, name):
    return next(each for each in panel.findChildren(kind) if each.accessibleName() == name)


def test_nothing_changes_until_a_take_is_kept_and_that_is_one_step(window, workspace, takes, ask):
    ask()
    assert len(takes.offers) == 4
    assert workspace.document.score is TUNE
    press(window, "3")
    third, player = takes.offers[2].take.score, workspace.find(Player)
    assert player.is_playing
    assert player.score == third
    assert 3 * BAR <= player.position_tick < 3 * BAR + QUARTER
    press(window, "Return")
    assert workspace.document.score == third
    assert not takes.offers
    assert not player.is_playing
    press(window, "Ctrl+Z")
    assert workspace.document.score == TUNE


def test_escape_discards_the_takes_and_leaves_the_selection(window, workspace, takes, ask):
    press(window, "Ctrl+A")
    ask()
    press(window, "Esc")
    assert not takes.offers
    assert len(workspace.document.selection.ids) == TUNE.note_count
    assert workspace.document.undo_label is None


def test_an_empty_piece_gets_a_whole_chorale(qtbot, window, workspace, panel):
    click(panel, "Generate")
    finish_jobs(qtbot, workspace)
    click(panel, "Keep")
    assert all(heard(workspace.document.score))
    assert workspace.document.score.end_tick == 16 * BAR


def test_the_note_that_was_just_drawn_is_not_taken_for_the_phrase(workspace, takes, ask):
    workspace.document.select(Selection.of(TUNE.tracks[0].notes["id"][-1:]))
    ask()
    assert takes.current.take.request.phrase_ticks == (0, 4 * BAR)


@pytest.mark.parametrize(("answer", "bars"), [("Insert", 8), ("Replace", 6)])
def test_where_notes_follow_the_user_chooses(workspace, takes, ask, answer, bars):
    workspace.document.select(Selection.of_bars(TUNE, 0, 2 * BAR))
    with answering(answer):
        ask()
    assert takes.preview().end_tick == bars * BAR


def test_more_takes_join_the_earlier_ones(qtbot, workspace, takes, ask, panel):
    ask()
    first_four = takes.offers
    for button in ("More", "More Like This", "Redo Rest"):
        count, parent = len(takes.offers), heard(takes.preview())[0]
        click(panel, button)
        finish_jobs(qtbot, workspace)
        assert takes.index == count < len(takes.offers)
    assert takes.offers[:4] == first_four
    redone = heard(takes.preview())[0]
    assert redone != parent
    assert [each for each in redone if each[0] < 24] == [each for each in parent if each[0] < 24]


def test_an_edit_clears_the_takes_and_undo_brings_them_back(workspace, takes, ask):
    ask()
    workspace.document.apply("Erase", lambda s: remove_notes(s, s.tracks[0].notes["id"][:1]))
    assert not takes.offers
    workspace.document.undo()
    assert len(takes.offers) == 4


def test_changes_of_sound_and_speed_while_listening_are_kept_too(window, workspace, takes, ask):
    workspace.document.load(replace(TUNE, tracks=(replace(TUNE.tracks[0], name="Flute"),)))
    ask("Ctrl+2")
    faster = (TempoChange.of(0, 120),)
    workspace.document.apply("Volume", lambda score: change_track(score, 0, volume=30))
    workspace.document.apply("Tempo", lambda score: replace(score, tempos=faster))
    press(window, "Return")
    assert [track.volume for track in workspace.document.score.tracks] == [30, 100, 100, 100]
    assert workspace.document.score.tempos == faster


@pytest.mark.parametrize("stop", ["Esc", "Delete"])
def test_escape_or_an_edit_stops_the_writing(qtbot, window, workspace, takes, monkeypatch, stop):
    released, generate = threading.Event(), generator.generate
    monkeypatch.setattr(generator, "generate", lambda *given: released.wait(5) and generate(*given))
    press(window, "Ctrl+A")
    press(window, "Ctrl+G")
    press(window, stop)
    with qtbot.waitSignal(workspace.jobs.changed):
        released.set()
    finish_jobs(qtbot, workspace)
    assert not takes.offers


@pytest.mark.parametrize(("answer", "bars"), [("Keep Take 1", 8), ("Go On Without It", 4)])
def test_saving_asks_about_a_take_that_is_only_previewed(window, ask, tmp_path, answer, bars):
    ask()
    with answering(answer, tmp_path / "piece"):
        press(window, "Ctrl+S")
    assert read_file(tmp_path / "piece.bachbyte").score.end_tick == bars * BAR


def test_closing_asks_about_a_take_that_is_only_previewed(window, ask):
    ask()
    with answering("Cancel"):
        assert not window.close()


def test_the_key_that_was_found_is_shown_and_can_be_overridden(qtbot, takes, ask, panel):
    keys = control(panel, QComboBox, "Key")
    qtbot.waitUntil(lambda: keys.currentText() == "Auto: G major")
    for _ in range(keys.findText("E minor")):
        qtbot.keyClick(keys, Qt.Key.Key_Down)
    ask("Ctrl+2")
    assert takes.current.take.request.key == Key.parse("E minor")


def test_the_panel_s_choices_reach_the_request(qtbot, takes, ask, panel):
    for name in ("Markov order 2", "All four voices", "Alto", "Answer"):
        click(panel, name)
    bars = control(panel, QSpinBox, "Bars")
    bars.setFocus()
    bars.selectAll()
    qtbot.keyClick(bars, Qt.Key.Key_2)
    ask()
    request = takes.current.take.request
    assert takes.current.settings.model is Model.MARKOV2
    assert [part.voice for part in request.free_parts] == [0, 2, 3]
    assert (request.development, request.end_tick) == ("answer", 6 * BAR)
    assert not bars.hasFocus()


def test_tastes_are_remembered_and_the_key_is_not(window, workspace, open_window):
    workspace.find(GenerateForm).choose("model", Model.MARKOV3)
    workspace.find(GenerateForm).choose("key", Key(2))
    window.close()
    choices = open_window().workspace.find(GenerateForm).choices
    assert (choices.model, choices.key) == (Model.MARKOV3, None)


def test_space_plays_from_a_number_field(window, workspace, takes, panel):
    control(panel, QSpinBox, "Bars").setFocus()
    press(window, "Space")
    assert workspace.find(Player).is_playing


def test_enter_presses_the_focused_button_and_does_not_keep(window, workspace, takes, ask, panel):
    ask()
    control(panel, QPushButton, "Discard").setFocus()
    press(window, "Return")
    assert not takes.offers
    assert workspace.document.score is TUNE


def test_the_panel_can_be_set_from_the_keyboard(window, workspace, takes):
    for key in ("Shift+F7", "Tab", "Left", "Return"):
        press(window, key)
    assert workspace.find(GenerateForm).choices.model is not Model.RNN


def test_keeping_a_take_of_the_whole_piece_leaves_the_next_task_the_whole_piece(window, ask):
    document = window.workspace.document
    for keys in ("Ctrl+1", "Ctrl+2"):
        ask(keys)
        press(window, "Return")
        assert not document.selection
    assert {line[0][0] for line in heard(document.score)} == {0}


def test_the_melody_stays_selected_under_its_harmony_and_filled_bars_stay_chosen(window, ask):
    document = window.workspace.document
    press(window, "Ctrl+A")
    melody = document.selection
    ask("Ctrl+2")
    press(window, "Return")
    assert document.selection == melody
    document.select(Selection.of_bars(document.score, BAR, 2 * BAR))
    ask("Ctrl+3")
    press(window, "Return")
    assert document.selection == Selection.of_bars(document.score, BAR, 2 * BAR)


def test_fill_with_nothing_selected_does_not_add_to_the_takes_of_another_task(window, takes, ask):
    ask("Ctrl+1")
    continuations = takes.offers
    ask("Ctrl+3")
    assert takes.offers == continuations
    assert window.workspace.banners.texts == ["Select the notes or bars to fill first."]


def test_a_raga_fills_silent_bars_with_one_line(window, takes, ask):
    form, document = window.workspace.find(GenerateForm), window.workspace.document
    form.choose("textbook", True)
    form.choose("style", "yaman")
    assert not form.choices.textbook
    document.select(Selection.of_bars(document.score, 20 * BAR, 22 * BAR))
    ask("Ctrl+3")
    assert len(takes.current.take.draft.lines) == 1


def test_every_take_has_a_key_and_the_next_and_previous_go_round(window, workspace, takes, ask):
    workspace.find(GenerateForm).choose("takes", 8)
    ask()
    played = []
    for key in "87654321,.":
        press(window, key)
        played.append(workspace.find(Player).score)
    assert played == [takes.offers[index].take.score for index in (7, 6, 5, 4, 3, 2, 1, 0, 7, 0)]


def test_a_take_on_show_is_kept_and_saved_on_the_way_out(window, takes, ask, tmp_path):
    ask()
    take = takes.current.take.score
    with answering("Cancel"):
        press(window, "Ctrl+Q")
    assert window.isVisible()
    with answering("Keep Take 1", "Save", tmp_path / "kept"):
        press(window, "Ctrl+Q")
    assert not window.isVisible()
    assert read_file(tmp_path / "kept.bachbyte").score == take


def test_compose_writes_a_whole_piece_after_this_one(workspace, takes, ask):
    workspace.find(GenerateForm).choose("piece_bars", 4)
    ask("Ctrl+4")
    request = takes.current.take.request
    assert (request.task, request.start_tick, request.end_tick) == ("compose", 4 * BAR, 8 * BAR)
