"""The modules and files that go into the self-contained application."""

from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import bachbyte_desktop
from bachbyte_desktop.locations import DOCS, RESOURCES, SOUNDFONTS
from bachbyte_desktop.playback.fonts import BUILT_IN_FONT

PACKAGE = Path(bachbyte_desktop.__file__).parent
# Libraries mention these, but nothing that BachByte does reaches them.
UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PIL", "matplotlib", "setuptools", "torch"),
    *("bs4", "chardet", "charset_normalizer", "cssselect"),
    *("_hashlib", "readline", "ssl", "tkinter"),
]
_FILES_OF_LIBRARIES = {
    # The chorales may be passed on as part of music21, so its code goes too. It is never run.
    "music21": ("**/*.py", "corpus/license.txt", "corpus/bach/bwv*"),
    # With its __init__.py the package can be found, and the font is read from beside that.
    "qtawesome": ("__init__.py", "fonts/materialdesignicons6*"),
    "verovio": (
        *("__init__.py", "data/*.json", "data/*.svg", "data/text/*", "data/Liberation.css"),
        *("data/Bravura.*", "data/Bravura/*", "data/Leipzig.*", "data/Leipzig/*"),
    ),
}
_ICON_PIXELS = 1024


def modules() -> Iterator[str]:
    """Name all but training's. Commands, formats and features are imported by name, unseen."""
    for file in PACKAGE.rglob("*.py"):
        parts = file.relative_to(PACKAGE.parent).with_suffix("").parts
        if parts[1] not in ("training", "__main__"):
            yield ".".join(parts).removesuffix(".__init__")


def data_files() -> Iterator[tuple[Path, Path]]:
    """Pair each file with its folder in the application, which is laid out as a wheel is."""
    inside = Path(PACKAGE.name)
    for folder in (PACKAGE / "ui", RESOURCES, DOCS):
        files = (each for each in folder.rglob("*") if each.suffix not in (".py", ".pyc"))
        yield from _placed(files, folder.parent, inside)
    yield from _placed([BUILT_IN_FONT, SOUNDFONTS / "instruments.toml"], SOUNDFONTS.parent, inside)
    for name, patterns in _FILES_OF_LIBRARIES.items():
        folder = Path(str(distribution(name).locate_file(name)))
        for pattern in patterns:
            found = list(folder.glob(pattern))
            if not found:
                raise SystemExit(f"{name} no longer has {pattern}")
            yield from _placed(found, folder, Path(name))


def draw_icon(path: Path) -> Path:
    """Write the icon as a picture, from which PyInstaller makes each system's own format."""
    image = QImage(_ICON_PIXELS, _ICON_PIXELS, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(RESOURCES / "icon.svg")).render(painter)
    image.save(str(path))
    return path


def _placed(files: Iterable[Path], root: Path, inside: Path) -> Iterator[tuple[Path, Path]]:
    return ((file, inside / file.parent.relative_to(root)) for file in files if file.is_file())
