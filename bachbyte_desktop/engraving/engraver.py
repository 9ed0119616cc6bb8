"""The one place that calls verovio. It holds Python's lock, so the window runs it in a process."""

from functools import cache
from typing import Any

import verovio

from bachbyte_desktop.engraving.drawing import Drawing
from bachbyte_desktop.engraving.fonts import verovio_resources
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.progress import Progress

_UNITS_PER_OPTION_UNIT = 10
_HOUSE_STYLE = {
    "adjustPageHeight": True,
    "header": "none",
    "footer": "none",
    "smuflTextFont": "none",
    "svgViewBox": True,
    "svgFormatRaw": True,
    "pageHeight": 60000,
    "pageMarginTop": 0,
    "pageMarginBottom": 10,
    "pageMarginLeft": 30,  # room for a bracket
    "pageMarginRight": 5,
    "lyricTopMinMargin": 3,
    "lyricWordSpace": 1.6,
    "lyricLineThickness": 0.2,
    "spacingStaff": 8,
}
_TIGHTEST_SPACING, _WIDEST_SPACING = 0.27, 0.6
_MOST_SYSTEMS_BALANCED = 10
_BALANCING_STEPS = 5


def engrave_strip(musicxml: bytes, ink: str) -> Drawing:
    """Return all the bars in one line."""
    toolkit = _loaded(musicxml, breaks="none", spacingStaff=6, pageMarginRight=30)
    return Drawing.of(toolkit.renderToSVG(1), ink)


def engrave_systems(musicxml: bytes, width: float, progress: Progress) -> list[Drawing]:
    """Return lines of music of one width, for paper."""
    toolkit = _loaded(
        musicxml,
        pageWidth=round(width / _UNITS_PER_OPTION_UNIT),
        systemMaxPerPage=1,
        minLastJustification=0.45,
        spacingLinear=_TIGHTEST_SPACING,
    )
    if toolkit.getPageCount() <= _MOST_SYSTEMS_BALANCED:
        _share_bars_evenly(toolkit)
    count = toolkit.getPageCount()
    systems = []
    for index in range(count):
        progress(index / count)
        systems.append(Drawing.of(toolkit.renderToSVG(index + 1), "black"))
    return systems


def _share_bars_evenly(toolkit: Any) -> None:
    """Find the widest spacing that needs no more lines, so that the last is not a lone bar."""

    def count_at(spacing: float) -> int:
        toolkit.setOptions({"spacingLinear": spacing})
        toolkit.redoLayout()
        return int(toolkit.getPageCount())

    count, fits, overflows = toolkit.getPageCount(), _TIGHTEST_SPACING, _WIDEST_SPACING
    for _ in range(_BALANCING_STEPS):
        between = (fits + overflows) / 2
        fits, overflows = (between, overflows) if count_at(between) <= count else (fits, between)
    count_at(fits)


def _loaded(musicxml: bytes, **options: object) -> Any:
    toolkit = _toolkit()
    toolkit.resetOptions()
    toolkit.setOptions(_HOUSE_STYLE | options)
    if not toolkit.loadData(musicxml.decode()) or not toolkit.getPageCount():
        raise BachByteError("This music could not be engraved; try exporting it as MusicXML.")
    return toolkit


@cache
def _toolkit() -> Any:
    verovio.enableLog(verovio.LOG_OFF)
    toolkit = verovio.toolkit(False)
    toolkit.setResourcePath(str(verovio_resources()))
    return toolkit
