"""A learnt style's forecasts, from the same predictors that its sampler draws from."""

from collections.abc import Iterator

import numpy as np

from bachbyte_desktop.generation.insight.forecast import (
    UNSEEN,
    ChainState,
    Forecast,
    onsets_to_forecast,
)
from bachbyte_desktop.generation.learnt.costs import disagreement, likeliest_match
from bachbyte_desktop.generation.learnt.counts import OPENING, Context
from bachbyte_desktop.generation.learnt.idiom import Stress
from bachbyte_desktop.generation.learnt.knowledge import Knowledge
from bachbyte_desktop.generation.learnt.seating import Seating
from bachbyte_desktop.generation.learnt.slots import HEARD_BEFORE, openings
from bachbyte_desktop.generation.request import Part, Request
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.generation.sketch import Flags, Ints
from bachbyte_desktop.generation.spans import merged, spans_of
from bachbyte_desktop.progress import Progress
from bachbyte_desktop.score.notes import join


def learnt_forecasts(
    knowledge: Knowledge, request: Request, part: Part, settings: Settings, progress: Progress
) -> Iterator[Forecast]:
    seating = knowledge.seat_together(request.parts, request.key)
    if seating is None or part not in seating.parts.values():
        seating = knowledge.seat_line(part, request.key)
    idiom, order = seating.idiom, settings.model.order
    columns = {each.voice: column for column, each in seating.parts.items()}
    column, chords = columns[part.voice], seating.moved_out(idiom.chords)
    wanted = onsets_to_forecast(
        part.line["start_tick"], part.free, request.start_tick, request.end_tick
    )
    ticks, opens = _slots_heard(request, part, seating, wanted)

    predictor = knowledge.predictor(seating, settings.model)
    context: Context = ()
    for slot, (tick, given) in enumerate(zip(ticks.tolist(), seating.given_at(ticks), strict=True)):
        progress(slot / len(ticks))
        if opens[slot]:
            predictor.open_phrase()
            context = (OPENING,)
        chances = predictor.chances(Stress.UNKNOWN)
        if tick in wanted:
            others = np.where(np.arange(len(given)) == column, 0, given)
            weights = chances * np.exp(-disagreement(idiom.chords, others))
            beat_ticks = request.score.bars.at(tick).beat_ticks
            chain = ChainState(
                idiom.counts, order, context, chords, columns, beat_ticks, len(idiom)
            )
            used = predictor.order_used
            yield Forecast(
                tick, part.voice, chords[:, column], weights, used, chain if order else None
            )
        symbol = likeliest_match(idiom, given, chances)
        predictor.hear(symbol)
        # A chain that backs off hears the nearest symbol that it knows; the textbook's is lost.
        is_lost = settings.textbook and disagreement(idiom.chords[[symbol]], given)[0] > 0
        context = (*context, UNSEEN if is_lost else symbol)[-max(order, 1) :]


def _slots_heard(
    request: Request, part: Part, seating: Seating, wanted: Ints
) -> tuple[Ints, Flags]:
    """Return the ticks to listen at, up to the last wanted one, and which of them open a phrase."""
    notes = join(each.line for each in seating.parts.values())
    ticks = np.union1d(notes["start_tick"][notes["start_tick"] < wanted[-1]], wanted)
    ticks = ticks[max(ticks.searchsorted(wanted[0]) - HEARD_BEFORE, 0) :]
    phrase_ends = np.array([end_tick for _, end_tick in request.phrase_ends], np.int64)
    sound = merged(np.vstack([spans_of(notes), part.free]))
    return ticks, openings(request.score, ticks, phrase_ends, sound)
