"""Dresses the whole application in the light or the dark colours."""

from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from bachbyte_desktop.ui.theme.colours import DARK, LIGHT, Colours

THEMES = ("system", "light", "dark")
_FOLDER = Path(__file__).parent


def apply_theme(theme: str) -> None:
    """Apply one of THEMES. It costs nothing when those colours are already in force."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_light = application.styleHints().colorScheme() == Qt.ColorScheme.Light
    chosen = LIGHT if theme == "light" or (theme == "system" and system_is_light) else DARK
    codes = {name: each.name() for name, each in vars(chosen).items() if isinstance(each, QColor)}
    template = Template((_FOLDER / "style.qss").read_text(encoding="utf-8"))
    sheet = template.substitute(codes, folder=_FOLDER.as_posix())
    if sheet != application.styleSheet():
        application.setPalette(_palette(chosen))
        application.setStyleSheet(sheet)


def small_font(pixels: int = 11) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    return font


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(chosen.field, chosen.window)
    for roles, colour in (
        ((role.Base, role.ToolTipBase), chosen.panel),
        ((role.AlternateBase,), chosen.field),
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), chosen.text),
        ((role.PlaceholderText,), chosen.quiet_text),
        ((role.Highlight, role.Link, role.Accent), chosen.accent),
        ((role.HighlightedText,), chosen.on_accent),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, chosen.disabled_text)
    return palette
