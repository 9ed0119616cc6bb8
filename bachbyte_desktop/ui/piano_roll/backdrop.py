"""The rows and the grid, as one line of pixels for each pitch."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.key import Key
from bachbyte_desktop.ui.piano_roll.placing import to_pixels
from bachbyte_desktop.ui.piano_roll.scene import Scene
from bachbyte_desktop.ui.piano_roll.time_lines import lines_within, numbered_bars
from bachbyte_desktop.ui.theme.colours import DARK, Colours, mixed

Lines = NDArray[np.uint32]
ROW_EDGES = 12  # the line under a pitch class's row lies this far after the row's own
_FEWEST_NOTES_FOR_A_KEY = 16


def backdrop_lines(scene: Scene, theme: Colours, width: int, scale: float) -> Lines:
    """Return a line of pixels for each pitch class's row, then one for the edge under each."""
    view, choices = scene.view, scene.workbench.choices
    lines = np.empty((2 * ROW_EDGES, width), np.uint32)
    # A key that is guessed from a few notes changes with each, and would steer the next ones.
    is_key_known = scene.score.keys or scene.score.note_count >= _FEWEST_NOTES_FOR_A_KEY
    for tick, key in scene.keys_in_view() if choices.shades_scale and is_key_known else [(0, None)]:
        left = max(0, round(view.x_of(tick) * scale))
        lines[:, left:] = _row_colours(key, theme)[:, None]
    bars = numbered_bars(scene.score, view)
    for xs, colour in (
        (lines_within(bars, view, choices.snap), theme.grid_line),
        (lines_within(bars, view), theme.beat_line),
        (view.x_of(np.array([bar.start_tick for bar in bars if bar.start_tick])), theme.bar_line),
    ):
        columns = np.add.outer(to_pixels(xs, scale), np.arange(max(1, int(scale)))).ravel()
        lines[:, columns[(columns >= 0) & (columns < width)]] = colour.rgb()
    return lines


@cache
def _row_colours(key: Key | None, theme: Colours) -> Lines:
    """With no key, the rows follow the keyboard's black and white."""
    scale = (key or Key()).scale
    rows = [theme.row_in_scale if each in scale else theme.row_out_of_scale for each in range(12)]
    edges = [theme.grid_line if rows[each] is rows[each - 1] else rows[each] for each in range(12)]
    edges[0] = theme.beat_line
    if key and theme is DARK:  # on white, a tinted tonic would look like a row outside the scale
        rows[key.tonic] = mixed(theme.row_in_scale, theme.accent, 0.08)
    return np.array([colour.rgb() for colour in rows + edges], np.uint32)
