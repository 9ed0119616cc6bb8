"""Finding where a tune without fermatas comes to rest."""

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.notes import Notes, end_ticks
from bachbyte_desktop.score.piece import Score

_SHORTEST_PHRASE_QUARTERS = 5.5
_LONG_ENOUGH = 1.9  # times the usual note: a half among quarters
_WORTH_A_CADENCE = 1.0


def infer_phrase_ends(
    score: Score, line: Notes, marked: tuple[tuple[int, int], ...], ends_piece: bool
) -> tuple[tuple[int, int], ...]:
    """Return the start and end tick of each phrase's last note. Marked fermatas are trusted."""
    starts, ends = line["start_tick"].tolist(), end_ticks(line).tolist()
    found = list(marked)
    if not any(starts[0] <= tick < starts[-1] for tick, _ in marked):
        found += [(starts[row], ends[row]) for row in _resting_notes(score, line)]
    if ends_piece and not any(tick >= starts[-1] for tick, _ in found):
        found.append((starts[-1], ends[-1]))
    return tuple(sorted(found))


def _resting_notes(score: Score, line: Notes) -> list[int]:
    """Pick the most restful notes first, keeping a phrase's length between any two."""
    if len(line) < 4:
        return []
    starts, restfulness = line["start_tick"], _restfulness(score, line)
    shortest_ticks = _SHORTEST_PHRASE_QUARTERS * score.ticks_per_quarter
    is_open = np.minimum(starts[1:] - starts[0], starts[-1] - starts[:-1]) >= shortest_ticks
    is_open &= restfulness >= _WORTH_A_CADENCE
    rows = []
    while is_open.any():
        rows.append(int(np.where(is_open, restfulness, 0).argmax()))
        is_open &= abs(starts[:-1] - starts[rows[-1]]) >= shortest_ticks
    return rows


def _restfulness(score: Score, line: Notes) -> NDArray[np.float64]:
    """Judge each note but the last by its length, the breath after it, its place and its word."""
    starts = line["start_tick"]
    gaps = np.diff(starts)
    restfulness: NDArray[np.float64] = (
        np.log2(gaps / np.median(gaps) / _LONG_ENOUGH) + _WORTH_A_CADENCE
    )
    restfulness += 0.7 * (gaps - line["length_ticks"][:-1] >= score.ticks_per_quarter // 2)

    # The next phrase is likely to start as the first did, an even number of bars later.
    first_bar = score.bars.at(int(starts[0]))
    upbeat_ticks = (first_bar.end_tick - starts[0]) * (starts[0] > first_bar.downbeat_tick)
    downbeats = starts + upbeat_ticks
    bars = list(score.bars.between(int(downbeats[0]), int(downbeats[-1]) + 1))
    bar_lines, beat_ticks = np.array([(bar.start_tick, bar.beat_ticks) for bar in bars]).T
    bars_gone = bar_lines.searchsorted(downbeats[1:], "right") - 1
    starts_alike = bar_lines[bars_gone] == downbeats[1:]
    restfulness += 0.6 * starts_alike * ((bars_gone % 2 == 0) * 1 + (bars_gone % 4 == 0))
    restfulness -= 0.6 * (bars_gone % 2) + 2 * (gaps < beat_ticks[bars_gone])

    for row, note_id in enumerate(line["id"][:-1].tolist()):
        for word in score.lyrics.get(note_id, ())[:1]:
            restfulness[row] += 0.4 * word.text.endswith(tuple(",.;:!?")) - 2 * word.hyphen
    return restfulness
