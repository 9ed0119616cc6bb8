"""Making room for new notes, without touching a locked one or any outside the stretch."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from bachbyte_desktop.generation.request import Part
from bachbyte_desktop.generation.spans import Spans, at_least, spans_of, without
from bachbyte_desktop.score.edits import notes_with, remove_notes
from bachbyte_desktop.score.fermatas import fermata_spans
from bachbyte_desktop.score.notes import NoteIds, Notes, end_ticks, join, pitched, sounding, where
from bachbyte_desktop.score.piece import Score

_CONTEXT_BARS_BEFORE, _CONTEXT_BARS_AFTER = 8, 2
_SHORTEST_PER_QUARTER = 6  # a gap under a sixteenth triplet is articulation, and not room


def selected_notes(score: Score, ids: NoteIds | None) -> Notes:
    """Return those of the named notes that a model can hear; with none named, the whole piece's."""
    notes = pitched(
        score.all_notes() if ids is None or not len(ids) else join(notes_with(score, ids))
    )
    return where(notes, notes["length_ticks"] > 0)


def lines_among(parts: Collection[Part], ids: NoteIds) -> dict[int, Notes]:
    """Return, for each voice that has any of the named notes, those of its line."""
    lines = {part.voice: where(part.line, np.isin(part.line["id"], ids)) for part in parts}
    return {voice: line for voice, line in lines.items() if len(line)}


def with_context(score: Score, start_tick: int, end_tick: int) -> tuple[int, int]:
    """Widen a stretch by the music around it that a model should hear."""
    first = score.bars.numbered(score.bars.at(start_tick).number - _CONTEXT_BARS_BEFORE)
    last = score.bars.numbered(score.bars.at(end_tick).number + _CONTEXT_BARS_AFTER)
    return first.start_tick, last.start_tick


def fermatas_around(score: Score, start_tick: int, end_tick: int) -> tuple[tuple[int, int], ...]:
    first, last = with_context(score, start_tick, end_tick)
    return tuple(held for held in fermata_spans(score) if first <= held[0] < last)


def notes_of(score: Score, part: Part, parts: Collection[Part]) -> Notes:
    """Return a part's real notes: its whole track, less the lines of others that share it."""
    notes = pitched(score.tracks[part.track_index].notes)
    for other in parts:
        if other.track_index == part.track_index and other.voice != part.voice:
            notes = where(notes, ~np.isin(notes["id"], other.line["id"]))
    return notes


def inside(notes: Notes, start_tick: int, end_tick: int) -> Notes:
    return where(notes, (notes["start_tick"] >= start_tick) & (end_ticks(notes) <= end_tick))


def clear(score: Score, part: Part, notes: Notes) -> tuple[Score, Part]:
    """Remove those of a part's notes that are not locked, and remember their words."""
    if score.tracks[part.track_index].locked:
        return score, part
    ids = np.array(notes["id"][~notes["locked"]])
    leaving = np.isin(part.line["id"], ids)
    syllables = {
        tick: score.lyrics[note_id]
        for tick, note_id in part.line[["start_tick", "id"]][leaving].tolist()
        if note_id in score.lyrics
    }
    part = replace(part, line=where(part.line, ~leaving), syllables=syllables)
    return remove_notes(score, ids), part


def freed(score: Score, part: Part, parts: Collection[Part], wanted: Spans) -> Part:
    """Let a part be written wherever it is wanted and has no note."""
    if score.tracks[part.track_index].locked or not len(wanted):
        return part
    notes = notes_of(score, part, parts)
    taken = spans_of(where(notes, sounding(notes, wanted[0, 0], wanted[-1, 1])))
    # The copy's notes may end later than the played ones; their time is not free either.
    free = without(without(wanted, taken), spans_of(part.line))
    return replace(part, free=at_least(free, score.ticks_per_quarter // _SHORTEST_PER_QUARTER))


def rewritten(
    score: Score, parts: Sequence[Part], voices: Collection[int], wanted: Spans
) -> tuple[Score, list[Part]]:
    """Clear some voices from the first wanted tick to the last, and free them where wanted."""
    parts = list(parts)
    for rank, part in enumerate(parts):
        if part.voice in voices:
            in_the_way = inside(notes_of(score, part, parts), wanted[0, 0], wanted[-1, 1])
            score, part = clear(score, part, in_the_way)
            parts[rank] = freed(score, part, parts, wanted)
    return score, parts
