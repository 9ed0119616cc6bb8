"""Finding where a tune without fermatas comes to rest."""

import numpy as np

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
    starts = line["start_tick"]
    gaps = np.diff(starts)
    restfulness = np.log2(gaps / np.median(gaps) / _LONG_ENOUGH) + _WORTH_A_CADENCE
    restfulness += 0.7 * (gaps - line["length_ticks"][:-1] >= score.ticks_per_quarter // 2)
    first_bar = score.bars.at(int(starts[0]))
    opening = first_bar.number + (starts[0] > first_bar.downbeat_tick)
    upbeat_ticks = -(starts[0] - first_bar.downbeat_tick) % first_bar.meter.bar_ticks(
        score.ticks_per_quarter
    )
    for row, (tick, gap, note_id) in enumerate(zip(starts, gaps, line["id"], strict=False)):
        bar, next_bar = score.bars.at(tick), score.bars.at(tick + gap + upbeat_ticks)
        # The next phrase is likely to start as the first did, an even number of bars later.
        starts_alike = next_bar.start_tick == tick + gap + upbeat_ticks
        bars_gone = next_bar.number - opening
        restfulness[row] += starts_alike * (0.6 * (bars_gone % 2 == 0) + 0.6 * (bars_gone % 4 == 0))
        restfulness[row] -= 0.6 * (bars_gone % 2) + 2 * (gap < bar.beat_ticks)
        sung = score.lyrics.get(int(note_id))
        restfulness[row] += 0.4 * bool(sung and sung[0].text.endswith(tuple(",.;:!?")))
        restfulness[row] -= 2 * bool(sung and sung[0].hyphen)

    shortest_ticks = _SHORTEST_PHRASE_QUARTERS * score.ticks_per_quarter
    is_open = (starts[:-1] + gaps - starts[0] >= shortest_ticks) & (
        starts[-1] - starts[:-1] >= shortest_ticks
    )
    rows = []
    for row in np.argsort(-restfulness, kind="stable").tolist():
        if is_open[row] and restfulness[row] >= _WORTH_A_CADENCE:
            rows.append(row)
            is_open &= abs(starts[:-1] - starts[row]) >= shortest_ticks
    return rows
