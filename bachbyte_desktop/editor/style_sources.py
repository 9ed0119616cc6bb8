"""Gathering a style's sources: from files and folders, and from the selection."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats.files import format_of, read_file
from bachbyte_desktop.generation.learnt.material import MOST_NOTES, Source, typed_source
from bachbyte_desktop.generation.learnt.phrases import phrases_of
from bachbyte_desktop.progress import Progress, unwatched
from bachbyte_desktop.score.excerpt import excerpt
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.notes import NoteIds
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.key_finding import key_at
from bachbyte_desktop.theory.typed.reading import MOST_CHARACTERS

TEXT_EXTENSIONS = (".txt", ".text", ".sargam")
MOST_FILES = 5000
_MOST_FOLDERS = 5000


class Gathered(NamedTuple):
    sources: list[Source]
    notices: list[str]


def sources_from(paths: Sequence[Path], progress: Progress = unwatched) -> Gathered:
    """Read files and folders. An unusable file is a failure, unless it is in a folder."""
    files = {file: file != path for path in paths for file in _files_in(path)}
    gathered, note_count = Gathered([], []), 0

    def report(rank: int, share_done: float) -> None:
        progress((rank + share_done) / len(files))

    for rank, (file, may_skip) in enumerate(files.items()):
        try:
            source, notices = _source(file, partial(report, rank))
        except BachByteError as failure:
            if not may_skip:
                raise
            gathered.notices.append(f"Left out: {failure}")
            continue
        gathered.sources.append(source)
        gathered.notices.extend(f"{file.name}: {notice}" for notice in notices)
        note_count += source.note_count
        if note_count > MOST_NOTES:
            raise BachByteError(f"A style can learn from at most {MOST_NOTES:,} notes.")
    if not gathered.sources:
        raise BachByteError(gathered.notices[0].removeprefix("Left out: "))
    return gathered


def source_from_selection(score: Score, ids: NoteIds, title: str, key: Key | None = None) -> Source:
    """Take the named notes, or the whole piece if there are none. The key is that of the piece."""
    if len(ids):
        notes = score.all_notes()
        first_tick = int(notes["start_tick"][notes["id"] == ids[0]][0])
        phrases = phrases_of(excerpt(score, ids), key or key_at(score, first_tick))
    else:
        phrases = phrases_of(score, key)
    if not phrases:
        raise BachByteError("There are no pitched notes to learn from; drums do not count.")
    return Source(title, tuple(phrases))


def _files_in(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    found: list[Path] = []
    for walked, (folder, folders, names) in enumerate(os.walk(path)):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        found += (file for file in files if format_of(file) or _is_text(file))
        if len(found) > MOST_FILES or walked > _MOST_FOLDERS:
            raise BachByteError(f'"{path.name}" holds more than {MOST_FILES:,} pieces or folders.')
    if not found:
        raise BachByteError(f'"{path.name}" holds no MIDI, MusicXML or text files.')
    yield from found


def _is_text(file: Path) -> bool:
    return file.suffix.lower() in TEXT_EXTENSIONS


def _source(file: Path, progress: Progress) -> tuple[Source, tuple[str, ...]]:
    progress(0)
    if _is_text(file):
        try:
            source, notices = typed_source(file.name, _text_of(file))
        except BachByteError as failure:
            raise BachByteError(f'"{file.name}": {failure}') from failure
    else:
        source, notices = Source(file.name, tuple(phrases_of(read_file(file, progress).score))), ()
    if not source.phrases:
        raise BachByteError(f'"{file.name}" has no pitched notes to learn from.')
    return source, notices


def _text_of(file: Path) -> str:
    from ftfy import guess_bytes

    try:
        if not file.is_file():
            raise BachByteError("There is no such file.")
        with file.open("rb") as opened:
            # Enough to pass the limit in any encoding, and so to be refused in its words.
            return guess_bytes(opened.read(4 * MOST_CHARACTERS + 4))[0]
    except OSError as error:
        raise BachByteError(f"{error.strerror}.") from error
    except UnicodeError as error:
        raise BachByteError("It is not plain text.") from error
