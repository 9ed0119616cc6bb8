"""bachbyte learn FILE... --name NAME"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bachbyte_desktop.cli import files
from bachbyte_desktop.editor.style_sources import Gathered, sources_from
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.learnt import library
from bachbyte_desktop.generation.learnt.learning import learnt
from bachbyte_desktop.generation.learnt.material import Material
from bachbyte_desktop.generation.learnt.saving import save_style
from bachbyte_desktop.generation.learnt.style_file import read_style
from bachbyte_desktop.generation.learnt.writing import size_notices


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="a project, MIDI or MusicXML file, a .txt file of typed phrases, a folder of these,"
        f" or an exported {library.EXTENSION} file",
    )
    parser.add_argument("--name", required=True, help="what --style and the window will call it")
    parser.add_argument("--replace", action="store_true", help="replace a style of that name")


def run(arguments: Namespace) -> None:
    name = library.checked_name(arguments.name)
    if library.saved_as(name) and not arguments.replace:
        raise BachByteError(f'There is already a style called "{name}"; add --replace to lose it.')
    exported = [path for path in arguments.paths if path.suffix.lower() == library.EXTENSION]
    styles = [read_style(path) for path in exported]
    others = [path for path in arguments.paths if path not in exported]
    sources, notices = sources_from(others) if others else Gathered([], [])
    sources[:0] = (source for style in styles for source in style.sources)
    material = learnt(Material(name, tuple(sources), styles[0].program if styles else None))
    save_style(material, replacing=name)

    files.tell(notices + size_notices(material))
    print(f'Learnt "{name}": {material.summary()}.')
