"""Putting the Model panel's two questions to a style: what comes next, and what was surprising."""

from collections.abc import Sequence
from dataclasses import replace
from math import log2
from typing import NamedTuple

import numpy as np

from bachbyte_desktop.generation.casting import cast, voices_by_track
from bachbyte_desktop.generation.insight.forecast import Forecast
from bachbyte_desktop.generation.request import Part, Request, Task
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.generation.sketch import SOPRANO
from bachbyte_desktop.generation.spans import span
from bachbyte_desktop.generation.styles import Style
from bachbyte_desktop.generation.tasks.room import fermatas_around
from bachbyte_desktop.progress import Progress, unwatched
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.notes import changed, end_ticks, where
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.key_finding import key_at

_HEARD_BARS = 4
_SURPRISE_BARS = 64


class Spot(NamedTuple):
    score: Score
    track_index: int
    tick: int
    key: Key | None = None  # if the user has named one


class Surprise(NamedTuple):
    note_id: int
    tick: int
    pitch: int
    chance: float
    order_used: int | None

    @property
    def bits(self) -> float:
        # Adding 0 turns a certain note's -0 into 0.
        return -log2(self.chance) + 0.0 if self.chance else float("inf")


def forecast_at(style: Style, spot: Spot, settings: Settings) -> Forecast:
    """Return what the model expects of a track at a tick, given the other voices there."""
    bars = spot.score.bars
    first_tick = bars.numbered(bars.at(spot.tick).number - _HEARD_BARS).start_tick
    request, part = _request(style, spot, first_tick, spot.tick, spot.tick)
    return _forecasts(style, request, part, settings, unwatched)[-1]


def surprises_near(
    style: Style, spot: Spot, settings: Settings, progress: Progress = unwatched
) -> list[Surprise]:
    """Return how likely the model found each note of a track, in the 64 bars around a tick."""
    track = spot.score.tracks[spot.track_index]
    first_tick, end_tick = surprise_stretch(spot)
    end_tick = min(end_tick, track.end_tick)
    if end_tick <= first_tick:
        return []
    request, part = _request(style, spot, first_tick, first_tick, end_tick)
    forecasts = {each.tick: each for each in _forecasts(style, request, part, settings, progress)}
    return [
        Surprise(note_id, tick, pitch, forecasts[tick].chance_of(pitch), forecasts[tick].order_used)
        for note_id, tick, pitch in part.line[["id", "start_tick", "pitch"]].tolist()
        if tick in forecasts
    ]


def surprise_stretch(spot: Spot) -> tuple[int, int]:
    bars = spot.score.bars
    tick = min(spot.tick, spot.score.tracks[spot.track_index].end_tick - 1)
    first = max(bars.at(tick).number - 1, 0) // _SURPRISE_BARS * _SURPRISE_BARS + 1
    start_tick = bars.numbered(first).start_tick if first > 1 else 0
    return start_tick, bars.numbered(first + _SURPRISE_BARS).start_tick


def _forecasts(
    style: Style, request: Request, part: Part, settings: Settings, progress: Progress
) -> list[Forecast]:
    forecasts = style.forecasts(request, part, settings, progress)
    return [each.as_textbook() for each in forecasts] if settings.textbook else forecasts


def _request(
    style: Style, spot: Spot, first_tick: int, start_tick: int, free_tick: int
) -> tuple[Request, Part]:
    """Ask for one more note in the track's highest line, which is cut off there."""
    score = spot.score
    end_tick = free_tick + score.bars.at(free_tick).beat_ticks
    parts = cast(score, first_tick, end_tick)
    if not any(part.track_index == spot.track_index for part in parts):
        parts = _with_track(spot, parts, first_tick, end_tick)
    rank = next(at for at, part in enumerate(parts) if part.track_index == spot.track_index)
    line = where(parts[rank].line, parts[rank].line["start_tick"] < free_tick)
    line = changed(line, length_ticks=np.minimum(end_ticks(line), free_tick) - line["start_tick"])
    parts[rank] = replace(parts[rank], line=line, free=span(free_tick, end_tick))
    request = Request(
        Task.FILL,
        score,
        start_tick,
        end_tick,
        spot.key or key_at(score, max(start_tick - 1, first_tick)),
        tuple(parts),
        key_is_given=spot.key is not None,
        phrase_ends=tuple(
            held for held in fermatas_around(score, start_tick, end_tick) if held[0] <= free_tick
        ),
    )
    return style.adapted(request), parts[rank]


def _with_track(spot: Spot, parts: Sequence[Part], first_tick: int, end_tick: int) -> list[Part]:
    """Add a track that is silent here. One that is none of the four voices is heard alone."""
    voice = voices_by_track(spot.score).get(spot.track_index)
    alone = cast(spot.score, first_tick, end_tick, spot.score.tracks[spot.track_index].notes["id"])
    if alone := [part for part in alone if part.track_index == spot.track_index]:
        return alone
    if voice is None or any(part.voice == voice for part in parts):
        return [Part(SOPRANO, spot.track_index)]
    return sorted([*parts, Part(voice, spot.track_index)], key=lambda part: part.voice)
