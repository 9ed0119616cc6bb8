"""Writes a piece as a MusicXML score, for export and for our own engraving."""

from collections.abc import Container

import numpy as np
from lxml import etree
from numpy.typing import NDArray

from bachbyte_desktop.formats import limits
from bachbyte_desktop.formats.musicxml.container import check_counts
from bachbyte_desktop.formats.musicxml.writing import front_matter
from bachbyte_desktop.formats.musicxml.writing.elements import add
from bachbyte_desktop.formats.musicxml.writing.frame import Frame
from bachbyte_desktop.formats.musicxml.writing.layout import (
    Layout,
    hymn_parts,
    open_score_parts,
    suits_hymn_layout,
)
from bachbyte_desktop.formats.musicxml.writing.measure_elements import write_measures
from bachbyte_desktop.formats.musicxml.writing.note_elements import NoteWriter
from bachbyte_desktop.formats.musicxml.writing.tempo_marks import tempo_marks
from bachbyte_desktop.formats.outcome import Written, left_out
from bachbyte_desktop.progress import Progress, stage, unwatched
from bachbyte_desktop.score.midi_messages import SYSTEM
from bachbyte_desktop.score.notes import end_ticks
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.timeline import divisible_by
from bachbyte_desktop.theory.quantising import tidy_timing

_DOCTYPE = (
    '<!DOCTYPE score-partwise PUBLIC "-//Recordare//DTD MusicXML 4.0 Partwise//EN" '
    '"http://www.musicxml.org/dtds/partwise.dtd">'
)
_QUARTER_PARTS = 128 * 9 * 5 * 7  # so that every grid of tidy_timing is exact


def musicxml_bytes(
    score: Score,
    layout: Layout = "open",
    coloured_ids: Container[int] = frozenset(),
    colour: str = "#000000",
    progress: Progress = unwatched,
) -> bytes:
    """Each note has the id "n" and its number, and the notes tied to it add "-2", "-3" and so on.

    Tracks without notes are not printed. Only three or four voices can be laid out as a hymn.
    """
    return _document(_tidied(score), layout, coloured_ids, colour, progress)


def write(score: Score, progress: Progress = unwatched) -> Written:
    tidy = _tidied(score)
    data = _document(tidy, "open", (), "", progress)
    check_counts(data)  # or it would not open again
    notices = []
    if not np.array_equal(_edges(divisible_by(score, _QUARTER_PARTS)), _edges(tidy)):
        notices.append("Loose timing is quantised in the exported copy.")
    if not score.keys and score.note_count:
        notices.append("The key signature is guessed from the notes.")
    has_controllers = any(data[0] < SYSTEM for track in score.tracks for _, data in track.events)
    return Written(data, (*notices, *left_out(["pedal and other controllers"] * has_controllers)))


def _edges(score: Score) -> NDArray[np.int64]:
    """Return every note's start and end, in order of id."""
    notes = score.all_notes()
    notes = notes.take(np.argsort(notes["id"]))
    return np.stack([notes["start_tick"], end_ticks(notes)])


def _tidied(score: Score) -> Score:
    return tidy_timing(divisible_by(score, _QUARTER_PARTS))


def _document(
    score: Score, layout: Layout, coloured_ids: Container[int], colour: str, progress: Progress
) -> bytes:
    limits.check_piece(score)
    layout = layout if suits_hymn_layout(score) else "open"
    frame = Frame.of(score)
    parts = []
    for part in (hymn_parts if layout == "hymn" else open_score_parts)(score, frame.spelling_keys):
        parts.append(part)
        progress(0.15 * min(len(parts) / max(len(score.tracks), 1), 1))
    _check_cost(score, frame, sum(len(staff.voices) for part in parts for staff in part.staves))
    root = etree.Element("score-partwise", version="4.0")
    front_matter.write_credits(root, score, layout)
    front_matter.write_part_list(root, parts, layout)
    for index, part in enumerate(parts):
        part_id = front_matter.part_id(index)
        write_measures(
            add(root, "part", id=part_id),
            part,
            frame,
            NoteWriter(part_id, frame.division_ticks, coloured_ids, colour),
            () if index else tempo_marks(score),
            stage(stage(progress, 0.15, 0.95), index / len(parts), (index + 1) / len(parts)),
        )
    return etree.tostring(
        root, encoding="UTF-8", xml_declaration=True, doctype=_DOCTYPE, pretty_print=True
    )


def _check_cost(score: Score, frame: Frame, voice_count: int) -> None:
    """A small MIDI file can ask for millions of empty bars or tied notes."""
    limits.check_staff_bars(voice_count * len(frame.bars))
    notes = score.all_notes()
    lines = [bar.end_tick for bar in frame.bars]
    ties = np.searchsorted(lines, end_ticks(notes)) - np.searchsorted(
        lines, notes["start_tick"], "right"
    )
    limits.check_count(len(notes) + int(ties.sum()), limits.MOST_NOTES, "notes")
