"""Answering a request with takes. The window and the command line both call `generate`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.audition import Audition
from bachbyte_desktop.generation.catalogue import style_named
from bachbyte_desktop.generation.request import Part, Request
from bachbyte_desktop.generation.settings import HOTTEST, MOST_TAKES, Settings
from bachbyte_desktop.generation.styles import Draft, Style
from bachbyte_desktop.progress import Progress, unwatched
from bachbyte_desktop.score.edits import add_notes, ids_added
from bachbyte_desktop.score.notes import DEFAULT_VELOCITY, NoteIds, Notes, changed, join
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track_edits import at_home_in

_ROUNDS, _BOLDER = 6, 1.1


@dataclass(frozen=True, eq=False)
class Take:
    request: Request
    draft: Draft
    score: Score  # the whole piece, old notes and new
    ids: NoteIds  # of the new notes
    notices: tuple[str, ...]


def generate(
    request: Request,
    settings: Settings,
    progress: Progress = unwatched,
    earlier: Sequence[Take] = (),
) -> list[Take]:
    """Return takes that differ from each other and from earlier ones, as far as there is room to.

    The same request, settings and number of earlier takes always give the same notes.
    """
    style = style_named(settings.style)
    if reason := style.cannot(request.task):
        raise BachByteError(reason)
    request = style.adapted(request)
    seeds = np.random.SeedSequence([settings.seed, len(earlier)])
    audition = Audition(request, [take.draft for take in earlier], settings.takes)
    # The products are tiny: more threads only get in each other's way, and in playback's.
    with _thread_pools().limit(limits=1):
        for attempt in range(_ROUNDS if settings.temperature else 1):
            if not audition.vacancies:
                break
            # Takes that came out alike are tried again, with more candidates and bolder ones.
            count = min(audition.vacancies + attempt, MOST_TAKES)
            chances = [np.random.default_rng(seed) for seed in seeds.spawn(count)]
            bolder = replace(
                settings, temperature=min(settings.temperature * _BOLDER**attempt, HOTTEST)
            )
            report = progress if attempt == 0 else lambda _: progress(1.0)
            audition.hear(_drafts(style, request, bolder, chances, report))

    drafts, notices = audition.best(), request.notices
    if len(drafts) < settings.takes:
        notices += ("There are no more different takes; free more notes or raise the temperature.",)
    return [take_of(request, draft, notices) for draft in drafts]


def take_of(request: Request, draft: Draft, notices: tuple[str, ...]) -> Take:
    score = request.score
    lyrics = dict(score.lyrics)
    for part in request.parts:
        if part.voice in draft.lines:
            notes = _played_like(draft.lines[part.voice], part, request)
            for note_id, tick in enumerate(notes["start_tick"].tolist(), score.next_note_id):
                if tick in part.syllables:
                    lyrics[note_id] = part.syllables[tick]
            score = add_notes(score, part.track_index, notes)
    fermatas = tuple(sorted({*score.fermatas, *draft.fermatas}))
    score = replace(score, fermatas=fermatas, lyrics=lyrics)
    return Take(request, draft, score, ids_added(request.score, score), notices + draft.notices)


def _drafts(
    style: Style,
    request: Request,
    settings: Settings,
    chances: Sequence[np.random.Generator],
    progress: Progress,
) -> list[Draft]:
    if settings.textbook and settings.model.order:
        from bachbyte_desktop.generation.insight.textbook import textbook_drafts

        return textbook_drafts(style, request, settings, chances, progress)
    return style.answer(request, settings, chances, progress)


def _played_like(notes: Notes, part: Part, request: Request) -> Notes:
    """Give new notes the channel of their track and the loudness of the music around them."""
    around = part.line if len(part.line) else join(each.line for each in request.parts)
    velocity = int(np.median(around["velocity"])) if len(around) else DEFAULT_VELOCITY
    notes = at_home_in(request.score.tracks[part.track_index], changed(notes, velocity=velocity))
    if len(part.line):
        notes = changed(notes, voice=part.line["voice"][-1], staff=part.line["staff"][-1])
    return notes


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()
