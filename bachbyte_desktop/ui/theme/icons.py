"""Icons that take the theme's colours whenever they are drawn, sharp at any scale."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap

from bachbyte_desktop.ui.theme.colours import colours


@cache
def icon(name: str, colour: str = "text") -> QIcon:
    """Return a Material Design icon, such as "mdi6.play", in the named colour of the theme."""
    return QIcon(_GlyphIcon(_font()[1][name.removeprefix("mdi6.")], colour))


@cache
def _font() -> tuple[str, dict[str, str]]:
    # qtawesome loads twelve fonts and a second Qt wrapper, which doubles the time to start.
    # We need one of its fonts, so we read that without importing it.
    package = find_spec("qtawesome")
    assert package and package.origin
    fonts = Path(package.origin).with_name("fonts")
    font_id = QFontDatabase.addApplicationFont(str(next(fonts.glob("materialdesignicons6*.ttf"))))
    code_points = json.loads(next(fonts.glob("materialdesignicons6*.json")).read_bytes())
    return QFontDatabase.applicationFontFamilies(font_id)[0], code_points


class _GlyphIcon(QIconEngine):
    def __init__(self, code_point: str, colour: str) -> None:
        super().__init__()
        self._code_point = code_point
        self._colour = colour

    def clone(self) -> QIconEngine:
        return _GlyphIcon(self._code_point, self._colour)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        colour = "accent" if state == QIcon.State.On and self._colour == "text" else self._colour
        font = QFont(_font()[0])
        font.setPixelSize(max(1, min(rect.width(), rect.height())))
        painter.save()
        painter.setFont(font)
        painter.setPen(
            getattr(colours(), "disabled_text" if mode == QIcon.Mode.Disabled else colour)
        )
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, chr(int(self._code_point, 16)))
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, pixmap.rect(), mode, state)
        return pixmap
