"""The command line's input and output: notices go to standard error, and the input is kept."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from bachbyte_desktop.cli.pdf import write_pdf
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats.files import FORMATS, read_file, write_file
from bachbyte_desktop.score.piece import Score


def _write_wav(score: Score, path: Path) -> Iterable[str]:
    from bachbyte_desktop.playback.rendering import write_wav

    return write_wav(score, path)


# What can be written but not read back.
_RENDERERS: dict[str, Callable[[Score, Path], Iterable[str]]] = {
    ".pdf": write_pdf,
    ".wav": _write_wav,
}
OUTPUT_EXTENSIONS = ", ".join([*(each.extensions[0] for each in FORMATS), *_RENDERERS])
OUTPUT_HELP = f"the file to write; its extension picks the format: {OUTPUT_EXTENSIONS}"


def add_source(parser: ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="IN", help="a project, MIDI or MusicXML file")


def tell(notices: Iterable[str]) -> None:
    for notice in dict.fromkeys(notices):
        print(notice, file=sys.stderr)


def read_piece(path: Path) -> tuple[Score, list[str]]:
    """Return a piece with its notices, which wait for success so that a failure is one line."""
    score, notices = read_file(path)
    return score, list(notices)


def check_outputs(paths: Sequence[Path], source: Path | None) -> None:
    """Refuse, before any slow work, what could not or must not be written."""
    known = {*_RENDERERS, *(extension for each in FORMATS for extension in each.extensions)}
    for path in paths:
        if path.suffix.lower() not in known:
            raise BachByteError(f'"{path}" should end in one of {OUTPUT_EXTENSIONS}.')
        with suppress(OSError):
            if not path.parent.is_dir():
                raise BachByteError(f'"{path}" could not be saved: its folder does not exist.')
            if source and path.samefile(source):
                raise BachByteError(f'"{path.name}" is the input; give the output another name.')


def write_pieces(scores: Sequence[Score], paths: Sequence[Path]) -> list[str]:
    """Write a piece to each path and return the notices. A failure leaves no new file."""
    new_paths = [path for path in paths if not os.path.lexists(path)]
    notices: list[str] = []
    try:
        for score, path in zip(scores, paths, strict=False):
            notices += _RENDERERS.get(path.suffix.lower(), write_file)(score, path)
    except BaseException:
        for path in new_paths:
            with suppress(OSError):
                path.unlink()
        raise
    return notices
