"""The chorale models' forecasts. Voices that the piece lacks are imagined at their likeliest."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from bachbyte_desktop.generation.chorale.stage import Stage
from bachbyte_desktop.generation.chorale.worksheet import Worksheet
from bachbyte_desktop.generation.insight.forecast import (
    UNSEEN,
    ChainState,
    Forecast,
    onsets_to_forecast,
)
from bachbyte_desktop.generation.learnt.costs import disagreement
from bachbyte_desktop.generation.learnt.counts import OPENING, Context, Counts, Reals
from bachbyte_desktop.generation.learnt.network import softmax
from bachbyte_desktop.generation.learnt.phrases import on_keyboard
from bachbyte_desktop.generation.markov import chain as markov
from bachbyte_desktop.generation.markov.places import chain_steps, common_key_shift, places_of
from bachbyte_desktop.generation.plan import Plan
from bachbyte_desktop.generation.request import Part, Request
from bachbyte_desktop.generation.rnn import facts as fact
from bachbyte_desktop.generation.rnn.features import CANDIDATES, DRAWING_ORDER
from bachbyte_desktop.generation.rnn.listener import Listener
from bachbyte_desktop.generation.rnn.network import shipped_network
from bachbyte_desktop.generation.rnn.outlook import outlook
from bachbyte_desktop.generation.settings import Model, Settings, Step
from bachbyte_desktop.generation.sketch import FREE, HELD, STRUCK, VOICES, Flags, Floats, Ints
from bachbyte_desktop.progress import Progress


def bach_forecasts(
    request: Request, part: Part, settings: Settings, progress: Progress
) -> Iterator[Forecast]:
    is_network = settings.model is Model.RNN
    hearing = _Hearing(request, part, (Step.EIGHTH if is_network else settings.step).sixteenths)
    return hearing.by_network(progress) if is_network else hearing.by_chain(settings, progress)


@cache
def bach_counts(step: Step, is_minor: bool) -> Counts:
    """Return a shipped chain's counts as the textbook has them: wherever in the bar."""
    counts = Counts()
    for row in markov.shipped_chain(step, is_minor).counts.tolist():
        counts.add(_context(row[: markov.HIGHEST_ORDER]), row[markov.FOLLOWER], row[markov.COUNT])
    return counts


def _context(states: list[int]) -> Context:
    heard = [UNSEEN if each == markov.UNKNOWN else each for each in states if each != markov.START]
    return (OPENING, *heard)[-len(states) :]


class _Hearing:
    def __init__(self, request: Request, part: Part, stride: int) -> None:
        self._stage = stage = Stage(request, stride)
        self._part = part
        self._voice = next(voice for voice, each in stage.parts.items() if each is part)
        sheet = Worksheet(stage, Plan(), np.random.default_rng(0))
        self._sketch = sheet.sketch
        ticks = onsets_to_forecast(
            part.line["start_tick"], part.free, request.start_tick, request.end_tick
        )
        steps = sheet.grid.steps_at(ticks).clip(0, len(sheet.grid) - 1)
        self._wanted = dict(zip(steps.tolist(), ticks.tolist(), strict=True))  # ticks by step
        self._last_step = int(steps[-1])

    def by_network(self, progress: Progress) -> Iterator[Forecast]:
        network, sketch = shipped_network(), self._sketch
        # The network may see the part's rhythm and the other voices ahead, but not its pitches.
        unseen = replace(sketch, pitches=sketch.pitches.copy(), rhythm=sketch.rhythm.copy())
        unseen.pitches[:, self._voice] = FREE
        unseen.rhythm[list(self._wanted), self._voice] = STRUCK
        outlooks = outlook(unseen)[:, None]
        foresight, state, listener = network.foresee(outlooks), network.new_state(1), Listener(1)
        tokens = fact.tokens_of(sketch.pitches)
        chord = np.zeros(VOICES, np.int64)
        for step in range(self._last_step + 1):
            progress(step / len(sketch))
            is_held = (sketch.rhythm[step] == HELD) & (tokens[step] == 0)
            chord = np.where(is_held, chord, tokens[step])
            if step % 2 == 0 or step in self._wanted or not chord.all():
                facts = listener.facts(outlooks[step])
                inputs = network.inputs(facts, foresight[step])
                if step % 2 == 0:
                    network.advance(state, inputs)
                asked = (chord == 0) | ((np.arange(VOICES) == self._voice) & (step in self._wanted))
                yield from self._sing(step, chord, asked, network.trunk(state, inputs), facts)
            listener.hear(chord[None])

    def _sing(
        self, step: int, chord: Ints, asked: Flags, trunk: Floats, facts: Ints
    ) -> Iterator[Forecast]:
        """Ask the network about some voices in turn, filling the chord's gaps with its answers."""
        network = shipped_network()
        for turn, voice in enumerate(DRAWING_ORDER):
            if asked[voice]:
                logits = network.logits(turn, trunk, facts)[0][0, 1:]
                chord[voice] = chord[voice] or CANDIDATES[voice, 1 + logits.argmax()]
                if voice == self._voice and step in self._wanted:
                    pitches = CANDIDATES[voice, 1:] + fact.TOKEN_OFFSET
                    yield self._forecast(step, pitches, softmax(logits))
            if not asked[list(DRAWING_ORDER[turn + 1 :])].any():
                return
            facts[:, fact.NOW[voice]] = chord[voice]
            network.note_drawn(turn, trunk, facts)

    def by_chain(self, settings: Settings, progress: Progress) -> Iterator[Forecast]:
        sketch, order = self._sketch, settings.model.order
        key = int(sketch.keys[self._last_step])
        chain, shift = markov.shipped_chain(settings.step, key >= 12), common_key_shift(key)
        counts = bach_counts(settings.step, key >= 12)
        chords = on_keyboard(chain.chords - shift - self._stage.shifts)
        columns = {part.voice: voice for voice, part in self._stage.parts.items()}
        step_ticks = self._stage.request.score.ticks_per_quarter * settings.step.sixteenths // 4
        places, moves = places_of(sketch), chain_steps(sketch, settings.step.sixteenths)
        fixed = np.where(
            sketch.pitches > 0, (sketch.pitches + shift).clip(1, markov.PITCHES - 1), 0
        )
        states, before = [markov.START] * markov.HIGHEST_ORDER, np.zeros(VOICES, np.int64)
        for step in range(self._last_step + 1):
            if not (step in self._wanted or (moves[step] and fixed[step].any())):
                continue
            progress(step / len(sketch))
            place = places[[step]]
            starts, ends = followers = chain.followers(np.array([states]), place)
            weights = chain.chances(followers, place, before[None], order)[0].astype(np.float64)
            weights[markov.START] = 0
            if step in self._wanted:
                others = np.where(np.arange(VOICES) == self._voice, 0, fixed[step])
                agreeing = weights * np.exp(-disagreement(chain.chords, others))
                context = _context(states[-order:])
                yield replace(
                    self._forecast(step, chain.chords[1:, self._voice] - shift, agreeing[1:]),
                    order_used=int((starts < ends)[0, :order].sum()),
                    chain=ChainState(
                        counts, order, context, chords, columns, max(step_ticks, 1), len(chords) - 1
                    ),
                )
            if moves[step]:
                before = _imagined(chain.chords, weights, fixed[step])
                states = [*states[1:], int(chain.states_of(before[None])[0])]

    def _forecast(self, step: int, pitches: Ints, weights: Reals) -> Forecast:
        real = on_keyboard(pitches - self._stage.shifts[self._voice])
        return Forecast(self._wanted[step], self._part.voice, real, weights)


def _imagined(chords: Ints, weights: Reals, fixed: Ints) -> Ints:
    if fixed.all():
        return fixed
    scores = np.log(weights + 1e-300) - 3 * disagreement(chords, fixed)
    return np.where(fixed > 0, fixed, chords[scores.argmax()])
