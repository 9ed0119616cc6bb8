import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QWidget

from bachbyte_desktop.score.key import Key, KeyChange
from bachbyte_desktop.score.marks import set_key
from tests.pieces import QUARTER, piece
from tests.ui.dialogs import answering, click, press
from tests.ui.hands import LEFT, RIGHT


def filling(*answers):
    """Fill in a dialog's fields, each given as its name and then its text, and press Enter."""

    def fill(dialog):
        for name, text in zip(answers[::2], answers[1::2], strict=True):
            field = next(f for f in dialog.findChildren(QWidget) if f.accessibleName() == name)
            if isinstance(field, QComboBox):
                assert field.findText(text) >= 0
                field.setCurrentText(text)
            else:
                field.selectAll()
                QTest.keyClicks(field, text)
        QTest.keyClick(dialog.focusWidget(), Qt.Key_Return)

    return answering(fill)


def test_the_toolbar_sets_the_whole_piece_s_key_and_metre_wherever_the_cursor_is(hands):
    hands.open("C4:12", "End")
    with filling("Tonic", "G", "Mode", "minor"):
        click(hands.workspace.toolbar, "Key")
    with filling("Upper number", "6", "Lower number", "8"):
        click(hands.workspace.toolbar, "Metre")
    with filling("Quarter notes a minute", "66"):
        hands.choose("Piece", "Tempo…")
    score = hands.document.score
    assert score.keys == (KeyChange(0, Key.parse("G minor"), chosen=True),)
    assert [str(change.meter) for change in score.meters] == ["6/8"]
    assert [round(change.quarters_per_minute) for change in score.tempos] == [66]


@pytest.mark.parametrize(
    ("name", "answers", "text"),
    [
        ("key", ("Tonic", "D♯", "Mode", "major"), "E♭ major"),
        ("meter", ("Upper number", "3"), "3/4"),
        ("tempo", ("Quarter notes a minute", "120"), "♩ = 120"),
    ],
)
def test_a_change_is_added_from_the_ruler_and_removed_by_its_mark(hands, name, answers, text):
    hands.open("C4:12")
    before, strip = hands.document.score, hands.roll.mark_strip
    hands.click(8.4, button=RIGHT, on=hands.roll.ruler)
    menu, action = QApplication.activePopupWidget(), hands.workspace.action(f"piece.{name}_change")
    with filling(*answers) as titles:
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    assert titles[0].endswith("from bar 3")
    mark = strip.marks()[-1]
    assert (mark.tick, mark.text) == (8 * QUARTER, text)
    with answering("Remove"):
        QTest.mouseClick(strip, LEFT, pos=mark.rect.center().toPoint())
    assert hands.document.score == before


def test_a_fermata_goes_on_the_last_selected_chord_or_the_cursor_s(hands):
    hands.open("C4 D4:2 E4", "Ctrl+A H Esc Right Right Right H")
    assert hands.document.score.fermatas == (QUARTER, 3 * QUARTER)
    hands.keys("H")
    assert hands.document.score.fermatas == (3 * QUARTER,)


def test_pickup_bars_and_title(hands):
    hands.open("C4 D4:4 E4:4")
    with filling("Length", "1/4"):
        hands.choose("Piece", "Pickup…")
    hands.keys("Ctrl+Right")
    with filling("Bars before bar 1", "2"):
        hands.keys("Ins")
    assert hands.document.score == piece("C4 r:8 D4:4 E4:4", pickup=1)
    hands.drag((2,), (10,), on=hands.roll.ruler)
    press(hands.window, "Ctrl+Delete")
    hands.holds("C4 E4:4")
    with filling("Title", "<b>Air</b> & Variations", "Composer", "Anon"):
        hands.choose("Piece", "Title and Composer…")
    assert hands.document.score.title == "<b>Air</b> & Variations"
    assert hands.document.score.composer == "Anon"


@pytest.mark.parametrize(
    ("keys", "answers", "line", "key"),
    [
        ("", ("Target", "B♭ major"), "Bb3 D4", "B♭ major"),
        ("Ctrl+A", ("Target", "G major", "Direction", "Up"), "G4 B4", "G major"),
        ("Alt+Right", ("How", "By an interval", "Direction", "Down"), "B3 E4", "C major"),
        ("", ("How", "By scale steps", "Target", "2 steps"), "E4 G4", "C major"),
    ],
)
def test_transposing(hands, keys, answers, line, key):
    hands.open(set_key(piece("C4 E4"), 0, Key()), keys)
    with filling(*answers):
        hands.keys("Ctrl+T")
    hands.holds(line)
    assert str(hands.document.score.signature_at(0)) == key


def test_cancel_changes_nothing(hands):
    hands.open("C4")
    with answering("Cancel"):
        hands.choose("Piece", "Key…")
    assert hands.document.undo_label is None
