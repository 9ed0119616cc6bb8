"""Gets from a file's bytes to a part-wise XML tree, within limits and without entities."""

import io
import zipfile
import zlib
from contextlib import suppress

from lxml import etree
from lxml.etree import _Element as Element

from bachbyte_desktop.formats import limits
from bachbyte_desktop.formats.musicxml.vocabulary import CONTAINER_PATH
from bachbyte_desktop.formats.outcome import FormatError
from bachbyte_desktop.progress import Progress

_CHUNK_BYTES = 1 << 20
_MOST_TAGS = 20_000_000
_MOST_CONTAINER_BYTES = 100_000
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)


def score_tree(data: bytes, progress: Progress) -> Element:
    if data.startswith(b"PK"):
        data = _unzipped(data)
    check_counts(data)
    root = _parsed(data.lstrip(), progress)
    if root.nsmap.get(None):
        for element in root.iter(etree.Element):
            element.tag = etree.QName(element).localname
    if root.tag == "score-timewise":
        _turn_partwise(root)
    elif root.tag != "score-partwise":
        raise FormatError("it is XML but not a MusicXML score")
    return root


def check_counts(data: bytes) -> None:
    """Apply the limits to the bytes, which is a hundred times quicker than parsing them."""
    encoding = "utf-16-le" if b"\0" in data[:4] else "ascii"
    limits.check_count(data.count("</pitch".encode(encoding)), limits.MOST_NOTES, "notes")
    limits.check_count(data.count(b"<"), _MOST_TAGS, "XML tags")


def _unzipped(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entry = _score_entry(archive)
            limits.check_size(entry.file_size, " once unzipped")
            return _entry_bytes(archive, entry, limits.MOST_FILE_BYTES)
    except _ZIP_ERRORS as error:
        raise FormatError("its zip archive is damaged, cut short or locked") from error


def _entry_bytes(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, most_bytes: int) -> bytes:
    # Only deflate can be stopped at a size, whatever size the archive claims.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FormatError("its zip archive is compressed in a way that MusicXML does not allow")
    with archive.open(entry) as file:
        return file.read(min(entry.file_size + 1, most_bytes))


def _score_entry(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    entries = {entry.filename: entry for entry in archive.infolist()}
    if CONTAINER_PATH in entries:
        listing = _entry_bytes(archive, entries[CONTAINER_PATH], _MOST_CONTAINER_BYTES)
        # Real files have broken listings around good scores.
        with suppress(etree.XMLSyntaxError):
            for named in etree.fromstring(listing, _parser()).iter("{*}rootfile"):
                if (path := named.get("full-path", "")) in entries:
                    return entries[path]
    for name, entry in entries.items():
        is_score = name.lower().endswith((".xml", ".musicxml"))
        if is_score and not name.startswith(("META-INF", "__MACOSX")):
            return entry
    raise FormatError("its zip archive holds no MusicXML score")


def _parser() -> "etree.XMLParser[Element]":
    return etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_blank_text=True,
        remove_comments=True,
        remove_pis=True,
    )


def _parsed(data: bytes, progress: Progress) -> Element:
    parser = _parser()
    try:
        for start in range(0, len(data), _CHUNK_BYTES):
            progress(start / len(data))
            parser.feed(data[start : start + _CHUNK_BYTES])
        root = parser.close()
    except etree.XMLSyntaxError as error:
        if error.code == etree.ErrorTypes.ERR_INVALID_ENCODING:
            raise FormatError("its text is not in the encoding that it declares") from error
        raise FormatError(f"its XML is damaged or cut short at line {error.lineno or 1}") from error
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise FormatError("it declares XML entities, which are never expanded")
    return root


def _turn_partwise(root: Element) -> None:
    parts: dict[str, Element] = {}
    for measure in root.findall("measure"):
        for contents in measure.findall("part"):
            part_id = contents.attrib.pop("id", "")
            if part_id not in parts:
                parts[part_id] = etree.SubElement(root, "part", id=part_id)
            contents.tag = "measure"
            contents.attrib.update(measure.attrib)
            parts[part_id].append(contents)
