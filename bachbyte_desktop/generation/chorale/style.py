"""Bach's chorales as a style: plan each take, sketch it, and have a model work the sketch out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation.casting import ALL_VOICES
from bachbyte_desktop.generation.chorale.novelty import recites
from bachbyte_desktop.generation.chorale.review import fault_notices
from bachbyte_desktop.generation.chorale.stage import Stage
from bachbyte_desktop.generation.chorale.worksheet import Worksheet
from bachbyte_desktop.generation.development import develop_apart
from bachbyte_desktop.generation.markov.chain import shipped_chain
from bachbyte_desktop.generation.markov.walker import walk
from bachbyte_desktop.generation.phrasing import lay_out
from bachbyte_desktop.generation.plan import Plan
from bachbyte_desktop.generation.request import Part, Request, Task, Texture
from bachbyte_desktop.generation.rnn.network import shipped_network
from bachbyte_desktop.generation.rnn.sampler import Sampler
from bachbyte_desktop.generation.settings import Model, Settings, Step
from bachbyte_desktop.generation.sketch import HELD, NO_GOAL, SOPRANO, STRUCK, Realization, Sketch
from bachbyte_desktop.generation.styles import Draft
from bachbyte_desktop.progress import Progress, unwatched

if TYPE_CHECKING:
    from bachbyte_desktop.generation.insight.forecast import Forecast

# One attempt may find no clean way on, so the network makes several: most among fixed notes.
_ATTEMPTS = {Task.COMPOSE: 4, Task.CONTINUE: 4, Task.HARMONIZE: 12, Task.FILL: 12}


class BachStyle:
    name = "bach"
    title = "Bach chorales"
    voices = ALL_VOICES

    def cannot(self, task: Task) -> str | None:
        return None

    def adapted(self, request: Request) -> Request:
        return request

    def forecasts(
        self, request: Request, part: Part, settings: Settings, progress: Progress
    ) -> list["Forecast"]:
        # Imported late, since it brings in the learnt styles, which writing a chorale can spare.
        from bachbyte_desktop.generation.insight.in_bach import bach_forecasts

        return list(bach_forecasts(request, part, settings, progress))

    def warm(self, settings: Settings) -> None:
        if settings.model is Model.RNN:
            shipped_network()
        else:
            for is_minor in (False, True):
                shipped_chain(settings.step, is_minor)

    def answer(
        self, request: Request, settings: Settings, chances: Sequence[Generator], progress: Progress
    ) -> list[Draft]:
        if settings.model is Model.RNN:
            settings = replace(settings, step=Step.EIGHTH)
        if request.texture is Texture.PLAIN:
            settings = replace(settings, step=Step.QUARTER)
        stage = Stage(request, settings.step.sixteenths)
        plans = zip(_plans(request, chances), chances, strict=True)
        sheets = [Worksheet(stage, plan, chance) for plan, chance in plans]

        def work_out(sketches: list[Sketch], report: Progress) -> list[Realization]:
            if settings.model is not Model.RNN:
                return walk(sketches, chances, settings, report)
            attempts = _ATTEMPTS[request.task] if len(request.parts) > 1 else 1
            network = shipped_network()
            return Sampler(network, sketches, chances, settings.temperature, attempts).run(report)

        if sheets[0].plan.returns:
            length = int(stage.grid.steps_at(np.array(sheets[0].plan.opening_end_tick)))
            openings = work_out([sheet.sketch.part(0, length) for sheet in sheets], unwatched)
            for sheet, opening in zip(sheets, openings, strict=True):
                _bring_back(sheet, opening)
        realizations = work_out([sheet.sketch for sheet in sheets], progress)
        return [
            _draft(stage, sheet, realization, settings)
            for sheet, realization in zip(sheets, realizations, strict=True)
        ]


def _plans(request: Request, chances: Sequence[Generator]) -> list[Plan]:
    if request.task is Task.CONTINUE:
        return develop_apart(request, chances)
    needs_phrases = request.task is Task.COMPOSE and not request.phrase_ends
    return [lay_out(request, chance) if needs_phrases else Plan() for chance in chances]


def _bring_back(sheet: Worksheet, opening: Realization) -> None:
    """Fix the opening section, and its melody wherever it returns, to be harmonized afresh."""
    sketch, length = sheet.sketch, len(opening.pitches)
    rhythm = np.where(opening.struck, STRUCK, HELD)
    sketch.pitches[:length], sketch.rhythm[:length] = opening.pitches, rhythm
    for step in sheet.grid.steps_at(np.array(sheet.plan.returns)).tolist():
        room = min(length, len(sketch) - step)
        sketch.pitches[step : step + room, SOPRANO] = opening.pitches[:room, SOPRANO]
        sketch.rhythm[step : step + room, SOPRANO] = rhythm[:room, SOPRANO]
        # The same cadences, but the last one stays, for it may be the piece's.
        inner = np.flatnonzero(sketch.goals[:room] != NO_GOAL)[:-1]
        sketch.goals[step + inner] = sketch.goals[inner]


def _draft(stage: Stage, sheet: Worksheet, realization: Realization, settings: Settings) -> Draft:
    ticks = sheet.grid.ticks[:-1]
    sounding = np.where(sheet.sounds, realization.pitches - stage.shifts, 0).clip(0, 127)
    notices = fault_notices(stage, ticks, sounding, sheet.writes)
    orders = {}
    if realization.orders is not None:
        drawn = (realization.orders >= 0) & sheet.writes.any(1)
        orders = dict(zip(ticks[drawn].tolist(), realization.orders[drawn].tolist(), strict=True))
    is_recited = recites(realization.pitches, sheet.writes)
    lines = sheet.lines(realization, settings.smoothing)
    return Draft(lines, sheet.phrase_ends, sheet.plan.fermatas, orders, notices, is_recited)
