import tomllib

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from bachbyte_desktop.editor.fixing import fixes
from bachbyte_desktop.editor.takes import TakesOnOffer
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.score.locks import lock_notes
from bachbyte_desktop.theory.analysis import check
from bachbyte_desktop.theory.faults import Rule
from bachbyte_desktop.ui.checks.chord_lane import ChordLane
from bachbyte_desktop.ui.checks.live import LiveChecks
from bachbyte_desktop.ui.checks.panel import ChecksPanel
from bachbyte_desktop.ui.library.feature import EXAMPLES
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.theme.colours import colours
from tests.hymns import chords
from tests.pieces import QUARTER
from tests.ui.dialogs import answering, choose, click, finish_jobs, press


def open_example(workspace, name):
    title = tomllib.loads((EXAMPLES / "examples.toml").read_text())[name]["title"]
    choose(workspace.window, "File", "Open Example", title)


def rules_broken(qtbot, workspace):
    checks = workspace.find(LiveChecks)
    qtbot.waitUntil(lambda: checks.is_current)
    return [fault.rule for fault in checks.faults]


def test_a_fault_is_marked_explained_and_fixed(qtbot, window, workspace):
    open_example(workspace, "exercise")
    assert rules_broken(qtbot, workspace) == [Rule.FIFTHS, Rule.LEADING_NOTE, Rule.SPACING]
    panel, roll = workspace.find(ChecksPanel), workspace.find(PianoRoll)
    before = workspace.document.score

    def is_marked():
        x = round(roll.scene.view.x_of(QUARTER)) + 1
        return roll.canvas.grab().toImage().pixelColor(x, 1) == colours().playhead

    assert is_marked()
    for is_on in (False, True):
        choose(window, "View", "Mark Faults")
        assert is_marked() == is_on
    first_row = panel.list.visualRect(panel.list.model().index(0, 0)).center()
    QTest.mouseClick(panel.list.viewport(), Qt.MouseButton.LeftButton, pos=first_row)
    assert sorted(workspace.document.selection.notes(before)["pitch"]) == [48, 50, 67, 69]
    assert "parallel fifths" in panel.explanation.text()

    click(panel, "Fix")
    finish_jobs(qtbot, workspace)
    assert Rule.FIFTHS not in rules_broken(qtbot, workspace)
    assert workspace.document.score is before
    assert panel.summary.text().startswith("With this take")
    workspace.find(TakesOnOffer).keep()
    after = workspace.document.score
    assert Rule.FIFTHS not in rules_broken(qtbot, workspace)
    assert after.tracks[:3] == before.tracks[:3]
    assert np.array_equal(after.tracks[3].notes[-12:], before.tracks[3].notes[-12:])
    press(window, "Ctrl+Z")
    assert rules_broken(qtbot, workspace)[0] is Rule.FIFTHS


def test_a_rule_stays_switched_off_and_the_lane_names_chords(qtbot, open_window):
    first = open_window()
    open_example(first.workspace, "exercise")
    QTest.keyClick(first.workspace.find(ChecksPanel).switches[Rule.SPACING], Qt.Key.Key_Select)
    assert Rule.SPACING not in rules_broken(qtbot, first.workspace)
    lane = first.workspace.find(ChordLane)

    def labels():
        return [text for _, text in lane.labels(lane.scene.view)][:3]

    qtbot.waitUntil(lambda: labels() == ["I", "ii", "V"])
    choose(first, "View", "Chords", "Chord Names")
    assert labels() == ["C", "Dm", "G"]
    choose(first, "View", "Chords", "Roman Numerals")
    assert labels() == ["I", "ii", "V"]
    first.close()
    assert open_window().workspace.find(LiveChecks).rules == set(Rule) - {Rule.SPACING}


def test_fix_moves_the_tune_only_if_the_other_voice_is_locked():
    score = chords("G4/E4/C4/C3 A4/F4/A3/D3 G4/D4/B3/G2 G4/E4/C4/C3")
    (fault,) = check(score)
    bass_locked = lock_notes(score, np.array(fault.ids_to_fix, np.int32), True)
    for take in fixes(bass_locked, fault, set(Rule), Settings()):
        assert take.score.tracks[1:] == bass_locked.tracks[1:]
        assert Rule.FIFTHS not in [each.rule for each in check(take.score)]
    with pytest.raises(BachByteError, match="locked"):
        fixes(lock_notes(score, np.array(fault.ids, np.int32), True), fault, set(Rule), Settings())


def test_the_examples_and_a_chorale_open(qtbot, window, workspace):
    for name, example in tomllib.loads((EXAMPLES / "examples.toml").read_text()).items():
        open_example(workspace, name)
        assert workspace.document.score.note_count
        assert workspace.panels.bottom.open_title == example["tab"]
        assert "command" not in example or workspace.action(example["command"]).isEnabled()

    def search(finder):
        QTest.keyClicks(finder.query, "herzens grunde")
        QTest.keyClick(finder.query, Qt.Key.Key_Return)

    with answering(search):
        press(window, "Ctrl+Shift+O")
    finish_jobs(qtbot, workspace)
    score = workspace.document.score
    assert (score.title, score.composer) == ("Aus meines Herzens Grunde", "J. S. Bach, BWV 269")


def test_the_list_opens_by_its_key_and_the_chords_can_be_put_away(window, workspace):
    press(window, "F9")
    assert workspace.find(ChecksPanel).isVisible()
    assert workspace.find(ChordLane).isVisible()
    choose(window, "View", "Chords", "No Chords")
    assert not workspace.find(ChordLane).isVisible()
