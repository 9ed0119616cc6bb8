"""Fill: rewrite some of the music so that it joins what comes before and after."""

from collections.abc import Callable, Collection

import numpy as np

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.casting import ALL_VOICES, cast, with_voices
from bachbyte_desktop.generation.request import Part, Request, Task, Texture, check_length
from bachbyte_desktop.generation.spans import Spans, at_least, span, spans_of, within, without
from bachbyte_desktop.generation.tasks.room import (
    clear,
    fermatas_around,
    freed,
    inside,
    notes_of,
    with_context,
)
from bachbyte_desktop.score.edits import notes_with
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.notes import NoteIds, Notes, end_ticks, join, pitched, where
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.key_finding import key_at


def fill(
    score: Score,
    start_tick: int,
    end_tick: int,
    *,
    voices: Collection[int] | None = None,
    voices_in_silence: Collection[int] = ALL_VOICES,
    texture: Texture = Texture.BACH,
    key: Key | None = None,
) -> Request:
    """Ask for new notes in a stretch: for the given voices, or for all that sound around it."""
    if start_tick >= end_tick:
        raise BachByteError("Choose the bars to fill first.")
    check_length(score, start_tick, end_tick)
    parts = cast(score, *with_context(score, start_tick, end_tick))
    voices = voices or {part.voice for part in parts} or voices_in_silence
    score, parts = with_voices(score, parts, voices)
    stretch = span(start_tick, end_tick)
    lead = parts[0]
    if lead.voice not in voices or score.tracks[lead.track_index].locked:
        # Under a melody that stays, the others breathe where it does.
        rests = without(stretch, spans_of(lead.line))
        breaths = without(rests, at_least(rests, score.bars.at(start_tick).length_ticks))
        stretch = without(stretch, breaths)

    def room(part: Part, notes: Notes) -> tuple[Notes, Spans]:
        if part.voice not in voices:
            return notes[:0], stretch[:0]
        return inside(notes, start_tick, end_tick), stretch

    return _request(score, parts, room, start_tick, end_tick, texture, key)


def fill_notes(
    score: Score, ids: NoteIds, *, texture: Texture = Texture.BACH, key: Key | None = None
) -> Request:
    """Ask for new notes in place of just the named ones."""
    named = pitched(join(notes_with(score, ids)))
    if not len(named):
        raise BachByteError("Select the notes or bars to fill first.")
    start_tick, end_tick = int(named["start_tick"].min()), int(end_ticks(named).max())
    check_length(score, start_tick, end_tick)
    context = with_context(score, start_tick, end_tick)
    parts = cast(score, *context)
    if not np.isin(named["id"], join(part.line for part in parts)["id"]).all():
        parts = cast(score, *context, ids)

    def room(part: Part, notes: Notes) -> tuple[Notes, Spans]:
        heard = where(part.line, np.isin(part.line["id"], ids))
        return where(notes, np.isin(notes["id"], heard["id"])), spans_of(heard)

    return _request(score, parts, room, start_tick, end_tick, texture, key)


def _request(
    score: Score,
    parts: list[Part],
    room: Callable[[Part, Notes], tuple[Notes, Spans]],
    start_tick: int,
    end_tick: int,
    texture: Texture,
    key: Key | None,
) -> Request:
    """Build the request, given which notes each part loses and where it may have new ones."""
    heard_key = key or key_at(score, start_tick)
    phrase_ends = fermatas_around(score, start_tick, end_tick)
    ends_piece = 0 < score.end_tick <= end_tick
    for rank, part in enumerate(parts):
        leaving, wanted = room(part, notes_of(score, part, parts))
        score, part = clear(score, part, leaving)
        parts[rank] = freed(score, part, parts, within(wanted, span(start_tick, end_tick)))
    # Only a marked last chord is known to be an ending, and not where the user has got to.
    cadence = ends_piece and any(held_until == end_tick for _, held_until in phrase_ends)
    return Request(
        Task.FILL,
        score,
        start_tick,
        end_tick,
        heard_key,
        tuple(parts),
        key_is_given=key is not None,
        phrase_ends=phrase_ends,
        cadence=cadence,
        texture=texture,
    )
