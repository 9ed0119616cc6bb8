"""The styles that there are to choose from."""

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.chorale.style import BachStyle
from bachbyte_desktop.generation.styles import Style


def all_styles() -> list[Style]:
    return [BachStyle()]


def style_named(name: str) -> Style:
    styles = all_styles()
    for style in styles:
        if style.name.casefold() == name.casefold():
            return style
    names = ", ".join(style.name for style in styles)
    raise BachByteError(f'There is no style called "{name}"; the styles are {names}.')
