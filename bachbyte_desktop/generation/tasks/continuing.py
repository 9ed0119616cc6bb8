"""Continue: go on from where a phrase ends."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.casting import ALL_VOICES, cast, with_voices
from bachbyte_desktop.generation.request import (
    DEFAULT_FOLLOW,
    Development,
    Part,
    Request,
    Task,
    check_bars,
    check_length,
)
from bachbyte_desktop.generation.spans import span
from bachbyte_desktop.generation.tasks.composing import compose
from bachbyte_desktop.generation.tasks.room import (
    fermatas_around,
    lines_among,
    rewritten,
    selected_notes,
)
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.notes import NoteIds, end_ticks, join, pitched, where
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.timeline import insert_time
from bachbyte_desktop.theory.key_finding import key_at

_LONGEST_PHRASE_BARS = 16  # of a longer selection, only the end is developed


def continue_phrase(
    score: Score,
    ids: NoteIds | None,
    bars: int,
    *,
    voices: Collection[int] | None = None,
    insert: bool = True,
    follow: float = DEFAULT_FOLLOW,
    development: Development = Development.FREE,
    cadence: bool = False,
    key: Key | None = None,
) -> Request:
    """Ask for more bars after the named notes, or after the whole piece if none are named.

    Without voices, those of the phrase go on. Notes in the way are pushed back, or else replaced.
    An empty piece is composed instead.
    """
    check_bars(bars)
    if not score.note_count:
        return compose(score, bars, key=key, voices=voices or ALL_VOICES)
    parts, used, first_tick, start_tick = _phrase(score, ids)
    heard_key = key or key_at(score, start_tick - 1)
    voices = voices or used
    score, parts = with_voices(score, parts, voices)
    writing = [part for part in parts if part.voice in voices]

    end_tick = _same_place_later(score, start_tick, bars)
    notices: tuple[str, ...] = ()
    if not _anything_follows(score, writing, start_tick):
        # An upbeat borrows from the last bar; otherwise that bar is finished.
        opens_bar = first_tick == score.bars.at(first_tick).downbeat_tick
        end_tick = score.bars.line_from(end_tick) if opens_bar else end_tick
    elif insert:
        length_ticks = bars * score.bars.at(start_tick - 1).meter.bar_ticks(score.ticks_per_quarter)
        end_tick = start_tick + length_ticks
        score = insert_time(score, _first_tick_to_move(score, parts, start_tick), length_ticks)
        notices = ("The music that followed was moved back to make room.",)
    else:
        kept = (tick for tick in score.fermatas if not start_tick <= tick < end_tick)
        score = replace(score, fermatas=tuple(kept))
    check_length(score, start_tick, end_tick)

    parts = _heard_through(score, parts, start_tick, end_tick)
    score, parts = rewritten(score, parts, voices, span(start_tick, end_tick))
    # The new music is no setting of the words that it replaces.
    parts = [replace(part, syllables={}) for part in parts]
    return Request(
        Task.CONTINUE,
        score,
        start_tick,
        end_tick,
        heard_key,
        tuple(parts),
        key_is_given=key is not None,
        phrase_ticks=(first_tick, start_tick),
        phrase_ends=fermatas_around(score, first_tick, end_tick),
        cadence=cadence or development is Development.ANSWER,
        follow=follow,
        development=development,
        notices=notices,
    )


def notes_follow(score: Score, ids: NoteIds | None, voices: Collection[int] | None = None) -> bool:
    """Say whether continuing would run into other notes, so that the user has a choice to make."""
    if not len(pitched(score.all_notes())):
        return False
    parts, used, _, start_tick = _phrase(score, ids)
    voices = voices or used
    score, parts = with_voices(score, parts, voices)
    return _anything_follows(score, [part for part in parts if part.voice in voices], start_tick)


def _phrase(score: Score, ids: NoteIds | None) -> tuple[list[Part], set[int], int, int]:
    """Return the parts up to the phrase's end, the voices that it uses, its start and its end."""
    notes = selected_notes(score, ids)
    if not len(notes):
        raise BachByteError("The phrase has no pitched notes to continue; drums do not count.")
    last_onset = int(notes["start_tick"].max())
    earliest = score.bars.numbered(score.bars.at(last_onset).number - _LONGEST_PHRASE_BARS + 1)
    ids = np.array(notes["id"][end_ticks(notes) > earliest.start_tick])
    # The note after the phrase shows where a loosely played last note was meant to end.
    reach_tick = score.bars.at(int(end_ticks(notes).max())).end_tick
    parts = cast(score, earliest.start_tick, reach_tick, ids)
    chosen = lines_among(parts, ids)
    phrase = join(chosen.values())
    if not len(phrase):
        raise BachByteError(
            "The selected notes are inner notes of chords; select the whole phrase."
        )
    start_tick = int(end_ticks(phrase).max())
    parts = [replace(p, line=where(p.line, p.line["start_tick"] < start_tick)) for p in parts]
    return parts, set(chosen), int(phrase["start_tick"].min()), start_tick


def _same_place_later(score: Score, tick: int, bars: int) -> int:
    bar = score.bars.at(tick)
    return score.bars.numbered(bar.number + bars).downbeat_tick + tick - bar.downbeat_tick


def _anything_follows(score: Score, parts: list[Part], start_tick: int) -> bool:
    tracks = (score.tracks[part.track_index] for part in parts)
    earliest = start_tick - score.ticks_per_quarter // 4
    heard = join(part.line for part in parts)["id"]
    return any(
        ((track.notes["start_tick"] >= earliest) & ~np.isin(track.notes["id"], heard)).any()
        and track.end_tick > start_tick + score.ticks_per_quarter // 4
        for track in tracks
    )


def _first_tick_to_move(score: Score, parts: list[Part], start_tick: int) -> int:
    """A note played a little early still belongs to what follows, and moves with it."""
    notes = score.all_notes()
    slack_ticks = score.ticks_per_quarter // 8
    starts = notes["start_tick"]
    early = (starts > start_tick - slack_ticks) & (end_ticks(notes) > start_tick + slack_ticks)
    early &= ~np.isin(notes["id"], join(part.line for part in parts)["id"])
    return int(starts[early].min(initial=start_tick))


def _heard_through(score: Score, parts: list[Part], start_tick: int, end_tick: int) -> list[Part]:
    """Extend each part's line with what its track holds in the stretch and just after it."""
    last_tick = score.bars.numbered(score.bars.at(end_tick).number + 2).start_tick
    tracks = [score.tracks[part.track_index] for part in parts]
    ids = join(where(t.notes, t.notes["start_tick"] >= start_tick) for t in tracks)["id"]
    if not len(ids):
        return parts
    later = {(p.voice, p.track_index): p.line for p in cast(score, start_tick, last_tick, ids)}
    heard = []
    for part in parts:
        line = later.get((part.voice, part.track_index), part.line[:0])
        heard.append(
            replace(part, line=join([part.line, where(line, line["start_tick"] >= start_tick)]))
        )
    return heard
