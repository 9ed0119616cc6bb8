"""Putting styles into the user's folder, and taking them out."""

from dataclasses import replace
from pathlib import Path

from bachbyte_desktop.atomic_file import write_atomically
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.learnt import library
from bachbyte_desktop.generation.learnt.material import Material
from bachbyte_desktop.generation.learnt.style_file import MOST_BYTES, dumps, read_style


def save_style(material: Material, replacing: str | None = None) -> str:
    """Save a style and return its name. Only the style named by `replacing` can be lost."""
    name = available_name(material.name, replacing)
    path = library.styles_folder() / library.file_name(name)
    old_path = library.saved_as(replacing) if replacing else None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_style(replace(material, name=name), old_path or path)
        if old_path:
            old_path.rename(path)
    except OSError as error:
        raise BachByteError(f'"{name}" could not be saved: {_cause(error)}.') from error
    return name


def available_name(wanted: str, replacing: str | None = None) -> str:
    name = library.checked_name(wanted)
    if library.saved_as(name) not in (None, replacing and library.saved_as(replacing)):
        raise BachByteError(f'There is already a style called "{name}".')
    return name


def write_style(material: Material, path: Path) -> None:
    data = dumps(material)
    if len(data) > MOST_BYTES:  # or it would not open again
        raise BachByteError(f"A style may take at most {MOST_BYTES // 10**6} MB; remove a source.")
    write_atomically(path, data)


def import_style(path: Path) -> str:
    """Copy a style file into the user's folder, under a name that is free, and return that."""
    material = read_style(path)
    return save_style(replace(material, name=library.free_name(material.name)))


def delete_style(name: str) -> None:
    try:
        if path := library.saved_as(name):
            path.unlink()
    except OSError as error:
        raise BachByteError(f'"{name}" could not be deleted: {_cause(error)}.') from error


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
