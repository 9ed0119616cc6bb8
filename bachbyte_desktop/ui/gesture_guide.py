"""What the mouse and step entry do. These are no commands, but belong on the shortcut sheet."""

# Where it applies, then what is done and how.
GESTURES = {
    "Draw tool": {
        "Add a note": "Click",
        "Add a note and set its length": "Drag",
        "Erase a note": "Right-click",
    },
    "Select tool": {
        "Select in a box": "Drag",
        "Add to the selection": "Shift+click",
        "Select or deselect one note": "Ctrl+click",
        "Add a note": "Double-click",
        "Open the notes’ menu": "Right-click",
    },
    "Notes": {
        "Move": "Drag",
        "Resize": "Drag an edge",
        "Copy": "Ctrl+drag",
        "Move without snapping": "Alt+drag",
        "Cancel a drag": "Esc",
    },
    "Ruler": {"Move the cursor": "Click", "Select bars": "Drag"},
    "Roll": {
        "Zoom at the pointer": "Ctrl+wheel, pinch",
        "Zoom the rows": "Ctrl+Shift+wheel",
        "Scroll in time": "Shift+wheel",
        "Pan": "Middle-drag",
    },
    "Step entry": {
        "Write a note": "A to G",
        "Add a note to the chord": "Shift+A to G",
        "Choose a length, from a 64th to a whole note": "1 to 7",
        "Dot the length": ".",
        "Write a rest": "0",
        "Tie": "T",
        "Step back": "Backspace",
    },
}
