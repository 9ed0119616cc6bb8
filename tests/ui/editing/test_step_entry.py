from bachbyte_desktop.editor.step_entry import StepEntry
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.marks import set_key
from tests.pieces import QUARTER, heard, piece


def test_typing_writes_notes(hands):
    for keys, line in {
        "G A B C G": "G4 A4 B4 C5 G4",
        "F B F": "F4 B4 F4",
        "6 A 5 . G 4 F 0 7 E": "A4:2 G4:3/2 F4:1/2 r:1/2 E4:4",
        "G Shift+B Shift+D C": "G4+B4+D5 C5",
        "F Up G Ctrl+Down A": "F#4 G3 A3",
        "G 4 T A": "G4:3/2 A4:1/2",
        "G A 0 Backspace Backspace B": "G4 B4",
        "G A Ctrl+Z B": "G4 B4",
    }.items():
        hands.open("", f"N 5 {keys} Esc")
        assert heard(hands.document.score) == heard(piece(line)), keys


def test_letters_follow_the_key_and_are_shortcuts_again_afterwards(hands):
    hands.open(set_key(piece(), 0, Key.parse("Eb")), "N A B E F Esc E")
    hands.holds("Ab4 Bb4 Eb5 F5")
    assert hands.workbench.choices.tool == "erase"


def test_typing_writes_over_the_active_voice_only(hands):
    hands.open(piece("C5:2 D5 E5", "G4:4"), "Right Right N 6 B")
    hands.holds("C5 B4:2 E5", "G4:4")


def test_a_triplet_snap_types_triplets_and_the_view_keeps_up(hands):
    hands.open("")
    hands.choose("Edit", "Snap", "Snap: 1/8 triplet")
    hands.keys("N 4 G A B")
    hands.holds("G4:1/3 A4:1/3 B4:1/3")
    hands.keys("7" + " C F B" * 4)
    assert hands.view.start_tick < hands.document.cursor_tick < hands.view.end_tick
    assert hands.document.score.all_notes()["pitch"][-1] in hands.view.pitches


def test_midi_keys_that_are_down_together_make_a_chord(hands):
    entry = hands.workspace.find(StepEntry)
    hands.open("")
    entry.midi_note_on(50, 90)
    hands.keys("N")
    for chord in ((60, 64), (62,)):
        for pitch in chord:
            entry.midi_note_on(pitch, 100)
        for pitch in chord:
            entry.midi_note_off(pitch)
    hands.holds("C4+E4 D4")
    assert set(hands.document.score.all_notes()["velocity"]) == {100}
    assert hands.document.cursor_tick == 2 * QUARTER
