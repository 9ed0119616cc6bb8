"""Answering a request with takes. The window and the command line both call `generate`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.catalogue import style_named
from bachbyte_desktop.generation.request import Part, Request, Task
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.generation.styles import Draft
from bachbyte_desktop.progress import Progress, unwatched
from bachbyte_desktop.score.edits import add_notes, ids_added
from bachbyte_desktop.score.notes import DEFAULT_VELOCITY, NoteIds, Notes, changed, join
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track_edits import at_home_in

_ROUNDS = 4
# The share of their notes in which two takes must differ to be worth hearing both.
_DIFFERENT = {Task.COMPOSE: 0.36, Task.CONTINUE: 0.36, Task.HARMONIZE: 0.15, Task.FILL: 0.15}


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
    seeds = np.random.SeedSequence([settings.seed, len(earlier)])
    heard = [_fingerprint(take.draft) for take in earlier]
    drafts: list[Draft] = []
    spares: list[Draft] = []

    def consider(draft: Draft, share: float) -> bool:
        notes = _fingerprint(draft)
        if is_new := all(_differ(notes, other, share) for other in heard):
            heard.append(notes)
            drafts.append(draft)
        return is_new

    # The products are tiny: more threads only get in each other's way, and in playback's.
    with _thread_pools().limit(limits=1):
        for attempt in range(_ROUNDS):
            if not (missing := settings.takes - len(drafts)):
                break
            chances = [np.random.default_rng(seed) for seed in seeds.spawn(missing)]
            report = progress if attempt == 0 else lambda _: progress(1.0)
            for draft in style.answer(request, settings, chances, report):
                if not consider(draft, _DIFFERENT[request.task]):
                    spares.append(draft)
    for draft in spares:
        if len(drafts) < settings.takes:
            consider(draft, 0)

    notices = request.notices
    if len(drafts) < settings.takes:
        notices += ("There are no more different takes; free more notes or raise the temperature.",)
    return [take_of(request, draft, notices) for draft in drafts or spares[:1]]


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


def _played_like(notes: Notes, part: Part, request: Request) -> Notes:
    """Give new notes the channel of their track and the loudness of the music around them."""
    around = part.line if len(part.line) else join(each.line for each in request.parts)
    velocity = int(np.median(around["velocity"])) if len(around) else DEFAULT_VELOCITY
    notes = at_home_in(request.score.tracks[part.track_index], changed(notes, velocity=velocity))
    if len(part.line):
        notes = changed(notes, voice=part.line["voice"][-1], staff=part.line["staff"][-1])
    return notes


def _fingerprint(draft: Draft) -> set[tuple[int, int, int]]:
    return {
        (voice, tick, pitch)
        for voice, line in draft.lines.items()
        for tick, pitch in line[["start_tick", "pitch"]].tolist()
    }


def _differ(
    these: set[tuple[int, int, int]], those: set[tuple[int, int, int]], share: float
) -> bool:
    return these != those and len(these & those) <= (1 - share) * min(len(these), len(those))


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()
