"""Compose: a whole piece, after whatever is already there."""

from collections.abc import Collection
from dataclasses import replace

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.casting import ALL_VOICES, with_voices
from bachbyte_desktop.generation.request import Form, Request, Task, check_bars, check_length
from bachbyte_desktop.generation.spans import span
from bachbyte_desktop.generation.tasks.room import freed
from bachbyte_desktop.score.key import Key, KeyChange
from bachbyte_desktop.score.meter import Meter, MeterChange
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.key_finding import key_at

SHORTEST_SECTION_BARS = 2


def compose(
    score: Score,
    bars: int,
    *,
    key: Key | None = None,
    meter: Meter | None = None,
    form: Form = Form.FREE,
    voices: Collection[int] = ALL_VOICES,
) -> Request:
    """Ask for a piece. Without a key or a metre, it has the score's."""
    check_bars(bars)
    if form is not Form.FREE and bars < (fewest := SHORTEST_SECTION_BARS * len(form)):
        raise BachByteError(f"The form {form} needs at least {fewest} bars.")
    start_tick = score.bars.line_from(score.end_tick)
    if meter and meter != score.bars.at(start_tick).meter:
        earlier_meters = (change for change in score.meters if change.tick < start_tick)
        score = replace(score, meters=(*earlier_meters, MeterChange(start_tick, meter)))
    if key or not (score.keys or score.note_count):
        earlier_keys = (change for change in score.keys if change.tick < start_tick)
        change = KeyChange(start_tick, key or Key(), chosen=bool(key))
        score = replace(score, keys=(*earlier_keys, change))
    end_tick = score.bars.numbered(max(1, score.bars.at(start_tick).number) + bars).start_tick
    check_length(score, start_tick, end_tick)

    score, parts = with_voices(score, [], voices)
    return Request(
        Task.COMPOSE,
        replace(score, fermatas=tuple(tick for tick in score.fermatas if tick < start_tick)),
        start_tick,
        end_tick,
        key_at(score, start_tick),
        tuple(freed(score, part, parts, span(start_tick, end_tick)) for part in parts),
        key_is_given=key is not None,
        cadence=True,
        form=form,
    )
