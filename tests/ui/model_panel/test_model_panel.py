import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from bachbyte_desktop.editor.generate_form import GenerateForm
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.generation.settings import Model
from bachbyte_desktop.theory.sargam import swara_name
from bachbyte_desktop.ui.model_panel.panel import ModelPanel
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from tests.pieces import QUARTER, piece
from tests.ui.dialogs import answering, click, finish_jobs, press


@pytest.fixture
def settle(qtbot, workspace):
    return lambda: finish_jobs(qtbot, workspace)


@pytest.fixture
def panel(window, workspace, settle):
    workspace.document.load(piece("E4 D4 B3"))
    workspace.find(GenerateForm).choose("style", "yaman")
    workspace.find(GenerateForm).choose("model", Model.MARKOV1)
    press(window, "F10")
    workspace.document.move_cursor(3 * QUARTER)
    settle()
    return workspace.find(ModelPanel)


def click_bar(chart, label):
    index = [bar.label for bar in chart.bars].index(label)
    QTest.mouseClick(chart, Qt.MouseButton.LeftButton, pos=chart.column(index).center().toPoint())


def written(workspace):
    return " ".join(map(swara_name, workspace.document.score.tracks[0].notes["pitch"].tolist()))


def test_the_chart_follows_the_cursor_the_selection_and_the_temperature(workspace, panel, settle):
    chart, form = panel.next_note.chart, workspace.find(GenerateForm)
    assert chart.bars[0].label == "R"
    assert panel.caption.text() == "Soprano  ·  bar 1, beat 4  ·  order 1"
    form.choose("temperature", 0)
    assert [bar.figure for bar in chart.bars[:2]] == ["100%", "0%"]
    workspace.document.select(Selection.of([0]))
    settle()
    assert "beat 2" in panel.caption.text()


def test_the_roll_is_shaded_only_while_the_panel_is_open(window, workspace, panel):
    roll = workspace.find(PianoRoll)

    def colour_of(pitch):
        view = roll.scene.view
        x, y = view.x_of(3 * QUARTER) + 4, view.y_of(pitch) + view.row_height / 2
        return roll.canvas.grab().toImage().pixelColor(round(x), round(y))

    shaded, outside_the_raga = colour_of(62), colour_of(63)
    press(window, "F10")
    assert colour_of(62) != shaded
    assert colour_of(63) == outside_the_raga


def test_a_click_writes_the_candidate_as_one_undo_step(window, workspace, panel, settle):
    click_bar(panel.next_note.chart, "R")
    settle()
    assert written(workspace) == "G R .N R"
    assert "bar 2, beat 1" in panel.caption.text()
    press(window, "Ctrl+Z")
    assert written(workspace) == "G R .N"


def test_the_lesson_shows_the_textbook_values_and_steps_to_them(workspace, panel, settle):
    workspace.document.load(piece())
    click(panel, "Lesson")
    text = panel.lesson.chain_text.toPlainText() + panel.lesson.network_text.toPlainText()
    for value in (
        *("16 pairs", "P(R|N) = 2/3", "P(S|N) = 1/3", "give G M D N R G", "0.9 gives S"),
        *("49, 343 and 2,401", "no three-note", "0.7163", "0.0298", "-0.3799"),
        "G 0.3416, M 0.3366, D 0.3219",
    ):
        assert value in text
    click(panel, "Try These Phrases in the Roll")
    settle()
    page = panel.next_note
    click_bar(page.chart, "G")
    for draw in ("0.1", "0.1", "0.1", "0.5", "0.1", "0.1", "0.1", "0.1", "0.9"):
        settle()
        page.draw.setFocus()
        page.draw.selectAll()
        QTest.keyClicks(page.draw, draw)
        QTest.keyClick(page.draw, Qt.Key.Key_Return)
    settle()
    assert written(workspace) == "G M D N R G M D N S"
    assert "ends the phrase" in page.chart.empty_text
    assert not page.step.isEnabled()


def test_counts_are_shown_as_a_table_and_a_graph_and_exported(workspace, panel, settle, tmp_path):
    click(panel, "Counts")
    first = panel.counts.rows.table.rows[0]
    assert first[:2] == (".N", "R")
    places, links = panel.counts.graph.laid_out()
    assert links[0].chance == first[3]
    assert all(panel.counts.graph.rect().contains(each.toRect()) for each in places.values())
    assert "contexts seen of 15 possible" in panel.counts.census.text()
    with answering(tmp_path / "counts.csv"):
        click(panel, "Export Table as CSV")
    with (tmp_path / "counts.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["After"] == ".N"]
    assert int(rows[0]["Count"]) == first[2]
    assert sum(float(row["Probability"]) for row in rows) == pytest.approx(1, abs=1e-5)


def test_surprise_picks_out_a_stray_note(workspace, panel, settle):
    workspace.document.load(piece("B3 D4 E4 F#4 F4 E4 D4 C4"))
    click(panel, "Surprise")
    settle()
    bars = panel.surprise.chart.bars
    assert [bar.stands_out for bar in bars[:5]] == [False, False, False, False, True]
    assert (bars[4].label, bars[4].figure) == ("m", "∞")
    click_bar(panel.surprise.chart, "m")
    assert workspace.document.selection.ids.tolist() == [4]


def test_every_page_works_for_bach_with_either_kind_of_model(workspace, panel, settle):
    form = workspace.find(GenerateForm)
    form.choose("style", "bach")
    for model in (Model.MARKOV3, Model.RNN):
        form.choose("model", model)
        for page in ("Counts", "Surprise", "Next note"):
            click(panel, page)
            settle()
            panel.grab()
        assert [bar.label for bar in panel.surprise.chart.bars] == ["E4", "D4", "B3"]
        assert len(panel.next_note.chart.bars) > 5
        assert (panel.counts.table() is None) == (model is Model.RNN)
