from dataclasses import replace

from PySide6.QtWidgets import QComboBox

from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.marks import set_key
from bachbyte_desktop.score.piece import Score
from tests.pieces import QUARTER, heard, piece
from tests.ui.hands import Hands

PHRASE = "r C4 C4:1/2 r:1/2 E4:2"


def test_keys_and_menus_edit_the_selection_in_one_undo_step_each(window):
    hands = Hands(window)  # the whole window, in which no other feature may take these keys
    for how, result in {
        "Up": "r C#4 C#4:1/2 r:1/2 F4:2",
        "Down": "r B3 B3:1/2 r:1/2 Eb4:2",
        "Shift+Up": "r C5 C5:1/2 r:1/2 E5:2",
        "Ctrl+Down": "r C3 C3:1/2 r:1/2 E3:2",
        "Alt+Up": "r D4 D4:1/2 r:1/2 F4:2",
        "Alt+Down": "r B3 B3:1/2 r:1/2 D4:2",
        "Left": "r:1/2 C4 C4:1/2 r:1/2 E4:2",
        "Right": "r:3/2 C4 C4:1/2 r:1/2 E4:2",
        "Shift+Left": "r C4:1/2 r:1/2 C4:1/2 r:1/2 E4:3/2",
        "Delete": "",
        "Backspace": "",
        "Ctrl+X": "",
        "Ctrl+D": f"{PHRASE} C4 C4:1/2 r:1/2 E4:2",
        "Ctrl+J": "r C4:3/2 r:1/2 E4:2",
        "Ctrl+Shift+J": "r C4:3/2 r:1/2 E4:2",
        "Ctrl+B": "r C4:1/2 C4:1/2 C4:1/4 C4:1/4 r:1/2 E4 E4",
        ("Legato",): "r C4 C4 E4:2",
        ("Transform", "Invert"): "r E4 E4:1/2 r:1/2 C4:2",
        ("Transform", "Reverse"): "r E4:2 r:1/2 C4:1/2 C4",
        ("Transform", "Halve Note Values"): "r C4:1/2 C4:1/4 r:1/4 E4",
        ("Transform", "Double Note Values"): "r C4:2 C4 r E4:4",
    }.items():
        hands.open(set_key(piece(PHRASE), 0, Key()), "Ctrl+A")
        hands.keys(how) if isinstance(how, str) else hands.choose("Edit", *how)
        assert heard(hands.document.score) == heard(piece(result)), how
        hands.keys("Ctrl+Z")
        hands.holds(PHRASE)
        assert hands.selected == [0, 1, 2]


def test_lengthening_quantising_splitting_at_the_cursor_and_inverting_in_the_key(hands):
    hands.open("r:1/8 C4:3/4", "Ctrl+A Q")
    hands.holds("C4")
    hands.keys("Shift+Right Esc Right Ctrl+A Ctrl+B")
    hands.holds("C4:1/2 C4")
    hands.open(set_key(piece("C4 D4 F4"), 0, Key()), "Ctrl+A")
    hands.choose("Edit", "Transform", "Invert in the Key")
    hands.holds("F4 E4 C4")


def test_louder_and_softer(hands):
    hands.open("C4", "Ctrl+A ] ] [")
    assert hands.document.score.all_notes()["velocity"] == 88


def test_pasted_triplets_are_not_snapped_even_in_a_coarser_piece(hands):
    hands.open("C4:1/3 D4:1/3 E4:1/3", "Ctrl+A Ctrl+C")
    hands.open(Score(ticks_per_quarter=4), "Right Right PgDown Ctrl+V Ctrl+V")
    hands.holds("", "r" + " C4:1/3 D4:1/3 E4:1/3" * 2)


def test_copied_bars_keep_their_voices_rests_words_and_fermatas(hands):
    sung = (Syllable("A"),)
    score = piece("r C5", "", "", "C3:2", lyrics={0: sung}, fermatas=(QUARTER,))
    hands.open(score, "Ctrl+Shift+Right Ctrl+C Ctrl+V")
    hands.holds("r C5 r:3 C5", "", "", "C3:2 r:2 C3:2")
    score = hands.document.score
    assert [score.lyrics[each] for each in score.tracks[0].notes["id"]] == [sung, sung]
    assert score.fermatas == (QUARTER, 5 * QUARTER)
    hands.open(replace(Score(), tracks=Score().tracks[:1]), "Ctrl+V")
    hands.holds("r C5", "", "", "C3:2")


def test_a_duplicate_of_played_notes_comes_in_on_the_grid(hands):
    hands.open("C4:15/16", "Ctrl+A Ctrl+D")
    hands.holds("C4:15/16 r:1/16 C4:15/16")


def test_selecting_and_moving_about_by_keyboard(hands):
    hands.open(piece("C4:4 D4:4 E4:4", "G3"))
    for keys, selected, cursor in (
        ("Alt+Right", [0], 0),
        ("Alt+Right Alt+Shift+Right", [1, 2], 4),
        ("Alt+Shift+Left", [0, 1, 2], 4),
        ("Esc End Alt+Left", [2], 8),
        ("Esc Ctrl+Left Left", [], 3.5),
        ("Ctrl+Right Ctrl+Shift+Right Ctrl+Shift+Right", [1, 2], 12),
        ("Ctrl+Shift+Left Ctrl+Shift+Left Ctrl+Shift+Left", [0, 3], 0),
        ("PgDown Ctrl+Shift+A", [3], 0),
        ("PgUp Ctrl+Shift+A", [0, 1, 2], 0),
    ):
        hands.keys(keys)
        assert (hands.selected, hands.document.cursor_tick) == (selected, cursor * QUARTER), keys


def test_notes_move_between_voices(hands):
    hands.open("C4 D4", "Alt+Right Ctrl+Shift+Down Ctrl+Shift+Down Ctrl+Shift+Up")
    hands.holds("r D4", "C4")
    hands.choose("Edit", "Move", "Move to Bass")
    hands.holds("r D4", "", "", "C4")


def test_locked_notes_stay_until_they_are_unlocked(hands):
    hands.open("C4 C4", "Alt+Right Ctrl+L Ctrl+A Ctrl+J Up")
    hands.holds("C4 C#4")
    hands.keys("Ctrl+Delete")
    hands.was_warned("locked notes")
    hands.keys("Ctrl+Shift+L Delete")
    hands.holds("")


def test_tracks_are_added_reordered_and_deleted(hands):
    hands.open("C4")
    for title in ("Move Track Down", "Add Track", "Move Track Up", "Move Track Up", "Delete Track"):
        hands.choose("Piece", "Tracks", title)
    assert [each.name for each in hands.document.score.tracks] == [
        "Alto",
        "Soprano",
        "Tenor",
        "Bass",
    ]
    hands.keys("Ctrl+Z")
    assert hands.document.score.tracks[hands.document.active_track].name == "Track 5"


def test_a_fermata_follows_its_chord_but_not_one_note_of_it(hands):
    hands.open(piece("C5 D5", "E4 F4", fermatas=(QUARTER,)), "Ctrl+A")
    hands.choose("Edit", "Transform", "Double Note Values")
    hands.drag((3, "D5"), (4, "D5"))
    assert hands.document.score.fermatas == (3 * QUARTER,)
    hands.keys("Ctrl+Shift+A Right")
    assert hands.document.score.fermatas == (3 * QUARTER,)


def test_the_tools_and_the_snap_can_be_reached_without_a_mouse(hands):
    snaps = hands.workspace.toolbar.findChild(QComboBox)
    hands.open("C4", "Ctrl+A S")
    snaps.setFocus()
    hands.keys("Down F5 Right D")
    hands.holds("r:1/4 C4")
    assert hands.workspace.action("tool.draw").isChecked()
