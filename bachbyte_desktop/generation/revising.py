"""New takes from one that the user half likes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.request import Form, Request
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.generation.spans import Spans, covers, merged, span, spans_of, within, without
from bachbyte_desktop.generation.styles import Draft
from bachbyte_desktop.generation.takes import Take, generate, take_of
from bachbyte_desktop.progress import Progress, unwatched
from bachbyte_desktop.score.notes import Notes, in_order, join, where

_SHARE_VARIED = 0.4


def more_like(
    take: Take, settings: Settings, progress: Progress = unwatched, earlier: Sequence[Take] = ()
) -> list[Take]:
    """Return takes that keep most of one take's bars and write the others again."""
    request = take.request
    bars = list(request.score.bars.between(request.start_tick, request.end_tick))
    free = merged(np.concatenate([part.free for part in request.parts]))
    bars = [bar for bar in bars if len(within(span(bar.start_tick, bar.end_tick), free))]
    chance = np.random.default_rng([settings.seed, len(earlier)])
    varied = chance.permutation(len(bars))[: max(1, round(_SHARE_VARIED * len(bars)))]
    stretches = merged(np.array([(bars[row].start_tick, bars[row].end_tick) for row in varied]))
    return _redo(take, stretches, settings, progress, earlier)


def redo_from(
    take: Take,
    tick: int,
    settings: Settings,
    progress: Progress = unwatched,
    earlier: Sequence[Take] = (),
) -> list[Take]:
    """Return takes that keep one take up to a tick and write the rest again."""
    return _redo(take, span(tick, take.request.end_tick), settings, progress, earlier)


def _redo(
    take: Take, stretches: Spans, settings: Settings, progress: Progress, earlier: Sequence[Take]
) -> list[Take]:
    """Ask again with the notes that start outside the stretches fixed."""
    kept = {
        voice: where(line, ~covers(stretches, line["start_tick"]))
        for voice, line in take.draft.lines.items()
    }
    if all(len(kept[voice]) == len(line) for voice, line in take.draft.lines.items()):
        raise BachByteError("No note of the take starts there, so there is nothing to redo.")

    def whole(new: Take) -> Take:
        lines: dict[int, Notes] = {
            voice: in_order(join([line, new.draft.lines.get(voice, line[:0])]))
            for voice, line in kept.items()
        }
        orders = {**take.draft.orders, **new.draft.orders}
        draft = Draft(lines, take.draft.phrase_ends, take.draft.fermatas, orders)
        return take_of(take.request, draft, new.notices)

    # What the first take had in those stretches counts as heard already.
    before = {
        voice: where(line, covers(stretches, line["start_tick"]))
        for voice, line in take.draft.lines.items()
    }
    heard = [replace(take, draft=Draft(before)), *earlier]
    return [whole(new) for new in generate(_narrowed(take, kept), settings, progress, heard)]


def _narrowed(take: Take, kept: dict[int, Notes]) -> Request:
    """Return the take's request with the kept notes fixed, and only the others' time free."""
    request, parts = take.request, []
    for part in request.parts:
        if part.voice in kept:
            line = in_order(join([part.line, kept[part.voice]]))
            redone = without(spans_of(take.draft.lines[part.voice]), spans_of(kept[part.voice]))
            part = replace(part, line=line, free=redone)
        parts.append(part)
    phrase_ends = tuple(sorted({*request.phrase_ends, *take.draft.phrase_ends}))
    return replace(request, parts=tuple(parts), phrase_ends=phrase_ends, form=Form.FREE)
