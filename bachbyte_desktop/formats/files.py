"""Opening and saving a piece in the format that its file name asks for."""

import stat
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from bachbyte_desktop.atomic_file import write_atomically
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats.limits import check_piece, check_size
from bachbyte_desktop.formats.outcome import FormatError, Opened, Written
from bachbyte_desktop.progress import Progress, unwatched
from bachbyte_desktop.score.piece import Score


@dataclass(frozen=True)
class Format:
    name: str
    extensions: tuple[str, ...]  # the first is the usual one
    # The modules that hold its `read` and `write`, imported only when they are needed.
    reader: str
    writer: str


PROJECT = Format("BachByte project", (".bachbyte",), "project", "project")
MIDI = Format("MIDI", (".mid", ".midi", ".kar", ".rmi", ".smf"), "midi.reader", "midi.writer")
MUSICXML = Format("MusicXML", (".musicxml", ".xml"), "musicxml.reader", "musicxml.writer")
COMPRESSED_MUSICXML = Format("Compressed MusicXML", (".mxl",), "musicxml.reader", "musicxml.zipped")
FORMATS = (PROJECT, MIDI, MUSICXML, COMPRESSED_MUSICXML)

_SIGNATURES = {b"MThd": MIDI, b"RIFF": MIDI, b"PK\3\4": COMPRESSED_MUSICXML, b"<?xm": MUSICXML}
_USUAL_EXTENSIONS = ", ".join(each.extensions[0] for each in FORMATS)


def format_of(path: Path) -> Format | None:
    return next((each for each in FORMATS if path.suffix.lower() in each.extensions), None)


def read_file(path: Path, progress: Progress = unwatched) -> Opened:
    try:
        data = _contents(path)
        # Downloads often lose or change their extension, so the contents have the first word.
        kind = _SIGNATURES.get(data[:4]) or format_of(path)
        if kind is None:
            raise FormatError(f"it is none of the kinds that BachByte reads ({_USUAL_EXTENSIONS})")
        opened: Opened = import_module(f"{__package__}.{kind.reader}").read(data, progress)
        check_piece(opened.score)
    except FormatError as error:
        raise BachByteError(f'"{path.name or path}" could not be opened: {error.cause}.') from error
    progress(1)
    return opened


def write_file(score: Score, path: Path, progress: Progress = unwatched) -> tuple[str, ...]:
    """Save the piece and return any notices. Failing or cancelling leaves an old file whole."""
    try:
        kind = format_of(path)
        if kind is None:
            raise FormatError(f"its name should end in one of {_USUAL_EXTENSIONS}")
        check_piece(score)  # or it would not open again
        written: Written = import_module(f"{__package__}.{kind.writer}").write(score, progress)
        check_size(len(written.data))
    except FormatError as error:
        raise BachByteError(f'"{path.name}" could not be saved: {error.cause}.') from error
    progress(1)
    write_atomically(path, written.data)
    if kind is not PROJECT and any(track.spare_words for track in score.tracks):
        return *written.notices, "Words past the last note are left out."
    return written.notices


def _contents(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FormatError("it is a folder or device, not a file")
        check_size(status.st_size)
        data = path.read_bytes()
    except FileNotFoundError as error:
        raise FormatError("there is no such file") from error
    except OSError as error:
        raise FormatError((error.strerror or str(error)).lower()) from error
    if not data:
        raise FormatError("it is empty")
    return data
