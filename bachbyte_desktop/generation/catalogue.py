"""The styles that there are to choose from.

Listing them opens no file, and asking for Bach imports nothing that only the others need.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from numpy.random import Generator

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.chorale.style import BachStyle
from bachbyte_desktop.generation.learnt.library import saved_styles, tidy_name
from bachbyte_desktop.generation.request import Part, Request
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.generation.styles import Draft, Style
from bachbyte_desktop.progress import Progress

if TYPE_CHECKING:
    from bachbyte_desktop.generation.insight.forecast import Forecast


class _OpenBach(BachStyle):
    """The chorales, with what teaching needs of every style."""

    def answer(
        self, request: Request, settings: Settings, chances: Sequence[Generator], progress: Progress
    ) -> list[Draft]:
        if not (settings.textbook and settings.model.order):
            return super().answer(request, settings, chances, progress)
        from bachbyte_desktop.generation.insight.textbook import textbook_drafts

        return textbook_drafts(self, request, settings, chances, progress)

    def forecasts(
        self, request: Request, part: Part, settings: Settings, progress: Progress
    ) -> list["Forecast"]:
        from bachbyte_desktop.generation.insight.in_bach import bach_forecasts

        return list(bach_forecasts(request, part, settings, progress))


def all_styles() -> list[Style]:
    from bachbyte_desktop.generation.learnt.style import YAMAN, LearntStyle

    own = (LearntStyle(name, name, path) for name, path in saved_styles().items())
    return [_OpenBach(), YAMAN, *own]


def style_named(name: str) -> Style:
    if name == BachStyle.name:
        return _OpenBach()
    styles = all_styles()
    wanted = tidy_name(name).casefold()
    for style in sorted(styles, key=lambda each: each.name != name):
        if wanted in (style.name.casefold(), style.title.casefold()):
            return style
    names = ", ".join(style.name for style in styles)
    raise BachByteError(f'There is no style called "{name}"; the styles are {names}.')
