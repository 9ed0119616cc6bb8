import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget, QToolButton

from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.formats.files import write_file
from bachbyte_desktop.generation.catalogue import style_named
from bachbyte_desktop.generation.learnt.learning import learnt
from bachbyte_desktop.generation.learnt.library import saved_styles, styles_folder
from bachbyte_desktop.generation.learnt.saving import save_style
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.track import SITAR
from bachbyte_desktop.ui.generate.panel import GeneratePanel
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.sound.player import Player
from bachbyte_desktop.ui.styles import editor as editor_module
from bachbyte_desktop.ui.styles.raga_row import RagaRow
from bachbyte_desktop.ui.styles.shelf import StyleShelf
from tests.generation.learnt.styles_made import HYMN, TUNES, typed
from tests.pieces import piece
from tests.ui.dialogs import answering, choose, click, finish_jobs, press


@pytest.fixture
def learn_and_close(qtbot, workspace):
    def learn_and_close(editor):
        click(editor, "Learn and Save")
        finish_jobs(qtbot, workspace)
        assert "is saved" in editor.message.text()
        assert len(editor.curve.points) > 5
        click(editor, "Close")

    return learn_and_close


def test_a_style_is_typed_learnt_chosen_and_used(qtbot, window, workspace, learn_and_close):
    def fill_in(editor):
        QTest.keyClicks(editor.name, "<i>Mine & co")
        editor.text.setPlainText("S R G\nS R X")
        qtbot.waitUntil(lambda: 'Line 2: "X"' in editor.message.text())
        (marked,) = editor.text.extraSelections()
        assert marked.cursor.blockNumber() == 1
        editor.text.setPlainText("S R G P, P G R S, G P D S'")
        learn_and_close(editor)

    with answering(fill_in):
        click(window, "New Style…")
    assert workspace.find(GeneratePanel).options.styles.currentText() == "<i>Mine & co"
    press(window, "Ctrl+G")
    finish_jobs(qtbot, workspace)
    press(window, "Return")
    assert set(workspace.document.score.all_notes()["pitch"] % 12) == {0, 2, 4, 7, 9}


def test_sources_come_from_the_selection_files_and_folders(
    qtbot, workspace, tmp_path, learn_and_close
):
    (tmp_path / "more").mkdir()
    write_file(piece(*HYMN), tmp_path / "more" / "hymn.mid")
    (tmp_path / "tunes.txt").write_text(TUNES)
    workspace.document.load(piece("G4 A4 B4 G4 D5 C5 F#4 G4"))
    workspace.document.select(Selection.of([0, 1, 2, 3]))

    def add(editor):
        for button in ("Files…", "Folder…"):
            click(editor, button)
            finish_jobs(qtbot, workspace)
        learn_and_close(editor)

    with answering(add, tmp_path / "tunes.txt", tmp_path / "more"):
        choose(workspace.window, "Generate", "Styles", "New Style from Selection…")
    sources = style_named("My style").material.sources
    assert [each.title for each in sources] == ["Selection, bar 1", "tunes.txt", "hymn.mid"]
    assert (sources[0].phrases[0].chords.ravel() % 12).tolist() == [0, 2, 4, 0]
    assert workspace.action("generate.harmonize").isEnabled()

    def remove_the_hymn(editor):
        assert editor.text.toPlainText() == TUNES
        editor.name.setText("Tunes only")
        editor.findChild(QListWidget).setCurrentRow(1)
        click(editor, "Remove")
        learn_and_close(editor)

    with answering(remove_the_hymn):
        choose(workspace.window, "Generate", "Styles", "Edit Style…")
    assert list(saved_styles()) == ["Tunes only"]
    assert not workspace.action("generate.harmonize").isEnabled()


def test_cancel_stops_the_learning_and_closing_asks_first(qtbot, workspace, monkeypatch):
    cancelled = threading.Event()

    def learn_slowly(material, progress, watch):
        return learnt(material, progress, lambda point: (watch(point), cancelled.wait(20)))

    def cancel(editor):
        editor.text.setPlainText(TUNES)
        click(editor, "Learn and Save")
        qtbot.waitUntil(lambda: len(editor.curve.points) == 1)
        click(editor, "Cancel")
        cancelled.set()
        workspace.jobs.stop_all()
        assert len(editor.curve.points) == 1
        assert editor.text.isEnabled()
        click(editor, "Close")

    monkeypatch.setattr(editor_module, "learnt", learn_slowly)
    with answering(cancel, "Discard") as questions:
        workspace.run("styles.new")
    assert "Save this style?" in questions[1]
    assert not saved_styles()


def test_export_delete_and_import(qtbot, workspace, tmp_path):
    form = workspace.find(GenerateForm)
    workspace.find(StyleShelf).choose(save_style(typed()))
    with answering(tmp_path / "sent", "Delete"):
        choose(workspace.window, "Generate", "Styles", "Export Style…")
        choose(workspace.window, "Generate", "Styles", "Delete Style…")
    assert (form.choices.style, saved_styles()) == ("bach", {})
    with answering(tmp_path / "sent.bachstyle"):
        choose(workspace.window, "Generate", "Styles", "Import Style…")
    finish_jobs(qtbot, workspace)
    assert form.choices.style == "tunes"
    assert style_named("tunes").material.sources[0].text == TUNES


def test_a_damaged_style_says_so_and_can_be_deleted(workspace):
    styles_folder().mkdir()
    (styles_folder() / "Broken.bachstyle").write_text("{")
    workspace.find(StyleShelf).choose("Broken")
    assert "damaged" in workspace.find(GeneratePanel).hint.text()
    assert not workspace.action("generate.start").isEnabled()
    with answering("Delete"):
        choose(workspace.window, "Generate", "Styles", "Delete Style…")
    assert workspace.action("generate.start").isEnabled()


def test_yaman_brings_a_movable_sa_swara_names_a_drone_and_a_sitar(window, workspace):
    form, raga, roll = (workspace.find(kind) for kind in (GenerateForm, RagaRow, PianoRoll))
    player = workspace.find(Player)
    assert not raga.isVisible()
    form.choose("style", "yaman")
    (harmonize,) = (each for each in window.findChildren(QToolButton) if each.text() == "Harmonize")
    assert not harmonize.isEnabled()
    assert "single lines" in harmonize.toolTip()

    click(raga, "Drone")
    assert (roll.scene.name_of(66, Key()), player.accompaniment.drone_pitches) == ("M", (48, 55))
    for _ in range(2):
        QTest.keyClick(raga.sa, Qt.Key.Key_Down)
    assert workspace.document.score.signature_at(0) == Key.parse("D lydian")
    assert (roll.scene.name_of(66, Key()), player.accompaniment.drone_pitches) == ("G", (50, 57))
    click(raga, "Sitar")
    assert workspace.document.score.tracks[0].program == SITAR

    form.choose("style", "bach")
    assert (roll.scene.name_of(66, Key()), player.accompaniment.drone_pitches) == ("F♯4", ())
