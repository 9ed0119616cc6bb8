"""The styles that there are to choose from.

Listing them opens no file, and asking for Bach imports nothing that only the others need.
"""

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.chorale.style import BachStyle
from bachbyte_desktop.generation.learnt.library import saved_styles, tidy_name
from bachbyte_desktop.generation.styles import Style


def all_styles() -> list[Style]:
    from bachbyte_desktop.generation.learnt.style import YAMAN, LearntStyle

    own = (LearntStyle(name, name, path) for name, path in saved_styles().items())
    return [BachStyle(), YAMAN, *own]


def style_named(name: str) -> Style:
    if name == BachStyle.name:
        return BachStyle()
    styles = all_styles()
    wanted = tidy_name(name).casefold()
    for style in sorted(styles, key=lambda each: each.name != name):
        if wanted in (style.name.casefold(), style.title.casefold()):
            return style
    names = ", ".join(style.name for style in styles)
    raise BachByteError(f'There is no style called "{name}"; the styles are {names}.')
