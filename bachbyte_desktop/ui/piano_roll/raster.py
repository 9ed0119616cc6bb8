"""Draws notes by the thousand into one line of pixels a pitch, at a cost that hardly grows."""

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.ui.piano_roll.placing import LOOK_SHIFT, Look, Placed


def rasterise(placed: Placed, inks: NDArray[np.uint8], pitches: range) -> None:
    """Draw notes over an array of inks that has a row for each of the pitches."""
    if not len(placed):
        return
    width = inks.shape[1]
    lefts = placed.lefts
    # A pixel short, to part a note from the next, but never too thin to see.
    rights = np.maximum(placed.rights - 1, lefts + int(placed.scale + 1))
    # Notes out of view go to a spare row or column, which is quicker than leaving them out.
    rows = np.clip(placed.notes["pitch"] - (pitches.start - 1), 0, len(pitches) + 1)
    cells = rows.astype(np.int32) * (width + 1) + lefts.clip(0, width)
    strokes = rights << 8 | placed.inks
    on_top = placed.inks >= Look.TAKE << LOOK_SHIFT
    is_mixed = on_top.any() and not on_top.all()
    for layer in [strokes, strokes * on_top] if is_mixed else [strokes]:
        # Each pixel takes, of the notes that have started by then, the one that reaches furthest.
        reaches = np.zeros((len(pitches) + 2, width + 1), np.int32)
        np.maximum.at(reaches.ravel(), cells, layer)
        reaches = np.maximum.accumulate(reaches[1:-1, :-1], axis=1)
        covered = reaches >= np.arange(1, width + 1, dtype=np.int32) << 8
        np.copyto(inks, reaches.astype(np.uint8), where=covered)
