"""Harmonize: write the other voices around the given ones."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.casting import ALL_VOICES, cast, with_voices
from bachbyte_desktop.generation.phrase_ends import infer_phrase_ends
from bachbyte_desktop.generation.request import Part, Request, Task, Texture, check_length
from bachbyte_desktop.generation.sketch import SOPRANO
from bachbyte_desktop.generation.spans import Spans, span, spans_of, within
from bachbyte_desktop.generation.tasks.room import (
    fermatas_around,
    freed,
    lines_among,
    rewritten,
    selected_notes,
    with_context,
)
from bachbyte_desktop.score.key import Key, KeyChange
from bachbyte_desktop.score.notes import NoteIds, end_ticks, join, pitched
from bachbyte_desktop.score.piece import VOICE_NAMES, Score
from bachbyte_desktop.theory.key_finding import key_at


class UnclearMelodyError(BachByteError):
    """The window and the command line have different ways to say which line is meant."""


def harmonize(
    score: Score,
    ids: NoteIds | None = None,
    *,
    texture: Texture = Texture.BACH,
    key: Key | None = None,
    voices: Collection[int] = ALL_VOICES,
) -> Request:
    """Ask for harmony around the named notes, or around the whole piece if none are named.

    What other voices already have there stays, unless they have no gap left to fill. A key that is
    passed becomes the piece's chosen key.
    """
    notes = selected_notes(score, ids)
    if not len(notes):
        raise BachByteError("There is no melody to harmonize; write or select one first.")
    first_tick, last_tick = int(notes["start_tick"].min()), int(end_ticks(notes).max())
    check_length(score, first_tick, last_tick)
    parts = cast(score, *with_context(score, first_tick, last_tick), np.array(notes["id"]))
    given = lines_among(parts, notes["id"])
    if not given:
        raise BachByteError("The selected notes are inner notes of chords; select a whole line.")
    lead_voice = min(given)
    lead, wanted = given[lead_voice], spans_of(join(given.values()))
    start_tick, end_tick = int(wanted[0, 0]), int(wanted[-1, 1])
    if 2 * last_tick > lead["start_tick"][-1] + end_tick:
        wanted = within(wanted, span(start_tick, last_tick))  # let go with a tune that was played

    notices = []
    if key:
        score = _in_key(score, key, start_tick)
    score, parts = with_voices(score, parts, voices)
    writing = set(voices) - {lead_voice}
    parts = [
        _accompanying(score, part, parts, wanted, part.voice in given)
        if part.voice in writing
        else part
        for part in parts
    ]
    if not any(len(part.free) for part in parts):
        if (ids is None or not len(ids)) and _has_other_parts(score, parts):
            raise UnclearMelodyError(
                "This piece has more than four parts; select the melody to harmonize."
            )
        score, parts = rewritten(score, parts, writing, spans_of(lead))
        notices.append("Every voice was written already, so those under the melody were rewritten.")
    elif len(given) > 1 and writing <= given.keys():
        notices.append("Every voice had notes already, so only their gaps were filled.")
    elif len(given) == 1 and lead_voice != SOPRANO and SOPRANO in writing:
        name = VOICE_NAMES[lead_voice].lower()
        notices.append(f"The given line is taken as the {name}, with the other voices around it.")

    ends_piece = last_tick >= end_ticks(pitched(score.all_notes())).max()
    phrase_ends = fermatas_around(score, start_tick, end_tick)
    return Request(
        Task.HARMONIZE,
        score,
        start_tick,
        end_tick,
        key_at(score, start_tick),
        tuple(parts),
        key_is_given=key is not None,
        phrase_ends=infer_phrase_ends(score, lead, phrase_ends, ends_piece),
        cadence=bool(ends_piece),
        texture=texture,
        notices=tuple(notices),
    )


def _in_key(score: Score, key: Key, tick: int) -> Score:
    current = score.key_change_at(tick)
    change = KeyChange(current.tick if current else 0, key, chosen=True)
    others = (other for other in score.keys if other is not current)
    return replace(score, keys=tuple(sorted([*others, change], key=lambda each: each.tick)))


def _accompanying(
    score: Score, part: Part, parts: list[Part], wanted: Spans, is_given: bool
) -> Part:
    """Free a part's gaps. In one that was given, only a gap of over a bar is not a written rest."""
    part = freed(score, part, parts, wanted)
    if not (is_given and len(part.free)):
        return part
    notes_before = part.line["start_tick"].searchsorted(part.free[:, 0])
    gap_starts = np.append(wanted[0, 0], end_ticks(part.line))[notes_before]
    gap_ends = np.append(part.line["start_tick"], wanted[-1, 1])[notes_before]
    bar_ticks = score.bars.at(wanted[0, 0]).meter.bar_ticks(score.ticks_per_quarter)
    return replace(part, free=part.free[gap_ends - gap_starts > bar_ticks])


def _has_other_parts(score: Score, parts: list[Part]) -> bool:
    cast_tracks = {part.track_index for part in parts}
    others = (track for index, track in enumerate(score.tracks) if index not in cast_tracks)
    return any(len(pitched(track.notes)) for track in others)
