"""Lays a piece out on sheets of paper. Lengths are in hundredths of a millimetre."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bachbyte_desktop.engraving.drawing import Drawing
from bachbyte_desktop.engraving.layouts import layout_for, with_verse_numbers, with_words_for_all
from bachbyte_desktop.engraving.page_setup import PAPERS, SIZES, PageSetup
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats.musicxml.writer import musicxml_bytes
from bachbyte_desktop.progress import Progress, stage, unwatched
from bachbyte_desktop.score.piece import Score

MARGIN = 1500
TITLE_HEIGHT, COMPOSER_HEIGHT, FOOTER_HEIGHT = 1300, 700, 600
MOST_NOTES, MOST_BARS = 50_000, 5_000
_LEAST_GAP, _WIDEST_GAP = 300, 1300
_FEWEST_CROWDED_STAVES, _CROWDED_SCALE = 4, 0.88
_LEAST_SQUEEZE = 0.86  # how far the music may shrink to save the turn to a last, bare page


class Placed(NamedTuple):
    drawing: Drawing
    top: float
    scale: float


_Sheets = list[list[Placed]]


@dataclass(frozen=True)
class Page:
    number: int
    page_count: int
    paper: str
    title: str
    composer: str
    systems: tuple[Placed, ...]


def pages_of(score: Score, setup: PageSetup, progress: Progress = unwatched) -> list[Page]:
    from bachbyte_desktop.engraving.engraver import engrave_systems  # verovio is slow to load

    _check_length(score)
    layout = layout_for(score, setup.layout)
    score = with_verse_numbers(with_words_for_all(score) if layout == "open" else score)
    musicxml = musicxml_bytes(score, layout, progress=stage(progress, 0, 0.2))
    width, height = (side - 2 * MARGIN for side in PAPERS[setup.paper])
    room = height - FOOTER_HEIGHT
    heading = TITLE_HEIGHT * bool(score.title) + COMPOSER_HEIGHT * bool(score.composer)

    def sheets_at(scale: float) -> _Sheets:
        systems = engrave_systems(musicxml, width / scale, stage(progress, 0.2, 1))
        fitted = [Placed(each, 0, min(scale, (room - heading) / each.height)) for each in systems]
        return _dealt(fitted, room, heading)

    track_count = sum(len(track.notes) > 0 for track in score.tracks)
    is_crowded = layout == "open" and track_count >= _FEWEST_CROWDED_STAVES
    scale = SIZES[setup.size] * (_CROWDED_SCALE if is_crowded else 1)
    sheets = _best_fit(sheets_at, scale, may_squeeze=setup.size != "Large")
    return [
        Page(
            number,
            len(sheets),
            setup.paper,
            score.title,
            score.composer,
            _spread(sheet, MARGIN + heading * (number == 1), MARGIN + room),
        )
        for number, sheet in enumerate(sheets, 1)
    ]


def _best_fit(sheets_at: Callable[[float], _Sheets], scale: float, may_squeeze: bool) -> _Sheets:
    sheets = sheets_at(scale)
    if (smallest := min(placed.scale for sheet in sheets for placed in sheet)) < scale:
        return sheets_at(smallest)  # an orchestra: every system shrinks alike
    if may_squeeze and len(sheets) == 2 and len(sheets[1]) == 1:
        squeezed = sheets_at(scale * _LEAST_SQUEEZE)
        return squeezed if len(squeezed) == 1 else sheets
    return sheets


def _check_length(score: Score) -> None:
    if not score.note_count:
        raise BachByteError("There are no notes to print.")
    if score.note_count > MOST_NOTES or score.bars.at(score.end_tick - 1).number > MOST_BARS:
        raise BachByteError(
            f"Only up to {MOST_NOTES:,} notes and {MOST_BARS:,} bars can be printed at once."
        )


def _dealt(systems: Sequence[Placed], room: float, heading: float) -> _Sheets:
    sheets: _Sheets = [[]]
    used = heading
    for system in systems:
        height = system.drawing.height * system.scale
        if sheets[-1] and used + height > room:
            sheets.append([])
            used = 0
        sheets[-1].append(system)
        used += height + _LEAST_GAP
    return sheets


def _spread(systems: Sequence[Placed], top: float, bottom: float) -> tuple[Placed, ...]:
    heights = [system.drawing.height * system.scale for system in systems]
    gap = min((bottom - top - sum(heights)) / max(len(systems) - 1, 1), _WIDEST_GAP)
    return tuple(
        system._replace(top=top + sum(heights[:index]) + index * gap)
        for index, system in enumerate(systems)
    )
