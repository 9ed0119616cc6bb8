"""Drawing four voices from the network, for several sketches at once."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation.constraints import Constraints
from bachbyte_desktop.generation.rnn import facts as fact
from bachbyte_desktop.generation.rnn.attempts import Attempts
from bachbyte_desktop.generation.rnn.features import CANDIDATES, DRAWING_ORDER
from bachbyte_desktop.generation.rnn.listener import Listener
from bachbyte_desktop.generation.rnn.network import Network
from bachbyte_desktop.generation.rnn.outlook import outlook
from bachbyte_desktop.generation.sketch import (
    FREE,
    HELD,
    OPEN,
    SOPRANO,
    STEPS_PER_BEAT,
    STRUCK,
    VOICES,
    Flags,
    Floats,
    Ints,
    Realization,
    Sketch,
)
from bachbyte_desktop.generation.temperature import tempered
from bachbyte_desktop.progress import Progress

# Each voice's candidates but silence, which is never drawn.
_PITCHES = [slice(low, high + 1) for low, high in CANDIDATES[:, [1, -1]] + fact.TOKEN_OFFSET]
_TOKENS = fact.tokens_of(np.arange(128))
_STEPS_BETWEEN_REPORTS = 32
_STEPS_BETWEEN_TRIALS = 2 * STEPS_PER_BEAT
_DRAWS_AT_ONCE = 64
_TINY = np.float32(1e-30)


class Sampler:
    def __init__(
        self,
        network: Network,
        sketches: Sequence[Sketch],
        chances: Sequence[Generator],
        temperature: float,
        attempts: int,
    ) -> None:
        self._network, self._temperature = network, temperature
        self._attempts = Attempts(len(sketches), attempts, temperature)
        self._sketch_of_row = self._attempts.sketch_of_row
        steps, rows = len(sketches[0]), len(self._sketch_of_row)

        def by_row(arrays: list[Ints]) -> Ints:
            return np.stack(arrays, 1).repeat(attempts, 1)

        self._fixed = by_row([each.pitches for each in sketches])  # (step, row, voice)
        self._rhythm = by_row([each.rhythm for each in sketches])
        self._choices = (self._fixed == FREE) & (self._rhythm != HELD)
        self._holds = (self._fixed == FREE) & (self._rhythm == HELD)
        self._outlooks = np.stack([outlook(each) for each in sketches], 1)
        self._foresight = network.foresee(self._outlooks)
        self._noise = self._gumbel_noise(chances)
        self._all_choose = self._choices.all(1).tolist()
        self._strike_draws = np.hstack([each.random((steps, attempts, VOICES)) for each in chances])

        self._constraints = Constraints(sketches, self._sketch_of_row)
        # Until the first choice a sketch's attempts are all alike, so one row hears for them.
        self._listener = Listener(len(sketches))
        self._state = network.new_state(len(sketches))
        self._pitches = np.zeros((steps, rows, VOICES), np.int64)
        # (step, row, soprano holds or strikes, voice)
        self._strike_logits = np.zeros((steps, rows, 2, VOICES), np.float32)

    def run(self, progress: Progress) -> list[Realization]:
        choosing, is_still = self._choices.any(1).tolist(), self._still_steps()
        choice_steps = np.flatnonzero(self._choices.any((1, 2))).tolist() or [len(choosing)]
        for step, voices in enumerate(choosing):
            if step % _STEPS_BETWEEN_REPORTS == 0:
                progress(step / len(choosing))
            if is_still[step]:
                self._listener.hold()
                self._pitches[step] = self._pitches[step - 1]
                continue
            if step == choice_steps[0]:
                self._become(self._sketch_of_row)
            is_trial = step % _STEPS_BETWEEN_TRIALS == 0
            if is_trial and (parents := self._attempts.replace_failures(step)) is not None:
                self._become(parents)
                self._constraints.become(parents)
            chord = self._fixed[step] + self._holds[step] * self._constraints.before
            if step < choice_steps[0]:
                self._advance(step, self._outlooks[step], self._foresight[step])
                self._listener.hear(_TOKENS.take(chord[:: self._attempts.each]))
            elif step <= choice_steps[-1]:
                self._step(step, chord, voices)
                self._listener.hear(_TOKENS.take(chord))
            self._constraints.hear(step, chord)
            self._pitches[step] = chord
        return list(map(self._realization, self._attempts.best_paths(len(choosing))))

    def _still_steps(self) -> list[bool]:
        """Say of each step whether it lies between eighths, and nothing moves in any row."""
        is_fixed_as_before = (np.diff(self._fixed, axis=0, prepend=0) == 0) & (self._fixed != FREE)
        is_still = (self._holds | is_fixed_as_before).all((1, 2))
        is_still[::2] = False
        return list(is_still.tolist())

    def _advance(self, step: int, outlooks: Ints, foresight: Floats) -> tuple[Ints, Floats]:
        """Return the step's facts and the network's inputs. Its memory moves on each eighth."""
        facts = self._listener.facts(outlooks)
        inputs = self._network.inputs(facts, foresight)
        if step % 2 == 0:
            self._network.advance(self._state, inputs)
        return facts, inputs

    def _step(self, step: int, chord: Ints, voices: list[bool]) -> None:
        """Move the network on, and write what it draws into the chord."""
        network, rows = self._network, self._sketch_of_row
        facts, inputs = self._advance(
            step, self._outlooks[step].take(rows, 0), self._foresight[step].take(rows, 0)
        )
        if not any(voices):
            return
        trunk = network.trunk(self._state, inputs)
        self._constraints.begin(step)
        to_draw = sum(voices)
        for turn, voice in enumerate(DRAWING_ORDER):
            if voices[voice]:
                logits, self._strike_logits[step, :, :, voice] = network.logits(turn, trunk, facts)
                self._draw(step, voice, logits[:, 1:], chord)
                facts[:, fact.NOW[voice]] = _TOKENS.take(chord[:, voice])
                to_draw -= 1
            if not to_draw:
                return
            network.note_drawn(turn, trunk, facts)

    def _gumbel_noise(self, chances: Sequence[Generator]) -> Iterator[Floats]:
        """Yield (row, pitch) for each draw. The best of log-weights less this is a fair pick."""
        shape = _DRAWS_AT_ONCE, self._attempts.each, CANDIDATES.shape[1] - 1
        while True:
            waits = [each.standard_exponential(shape, np.float32) for each in chances]
            yield from np.log(np.hstack(waits) + _TINY)

    def _draw(self, step: int, voice: int, logits: Floats, chord: Ints) -> None:
        chooses = self._choices[step, :, voice]
        given = None if self._all_choose[step][voice] else chord[:, voice].copy()
        chord[:, voice] = 0
        costs = self._constraints.voice_costs(voice, chord, _PITCHES[voice])
        scores = tempered(logits, costs, self._temperature)
        pitches = (scores - next(self._noise)).argmax(1) + _PITCHES[voice].start
        chord[:, voice] = pitches if given is None else np.where(chooses, pitches, given)
        self._attempts.note(logits, scores, chooses)

    def _become(self, rows: Ints) -> None:
        self._state = self._state[:, :, rows]
        self._listener.become(rows)

    def _realization(self, rows: Ints) -> Realization:
        """Read an attempt from its row at each step, and decide which repeats are struck."""
        path = np.arange(len(rows)), rows
        pitches, rhythm, draws = self._pitches[path], self._rhythm[path], self._strike_draws[path]
        struck: Flags = (np.diff(pitches, axis=0, prepend=0) != 0) | (rhythm == STRUCK)
        # Repeats are either plain or doubtful, and a doubtful one is better left unstruck.
        thresholds = 0.5 * min(self._temperature, 1) * np.log((draws + 1e-9) / (1 - draws))
        repeats = (self._strike_logits[path] > thresholds[:, None]) & (rhythm == OPEN)[:, None]
        struck[:, SOPRANO] |= repeats[:, 0, SOPRANO]
        struck[:, 1:] |= np.where(struck[:, SOPRANO, None], repeats[:, 1, 1:], repeats[:, 0, 1:])
        return Realization(pitches, struck)
