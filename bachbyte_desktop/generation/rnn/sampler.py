"""Drawing four voices from the network, for several sketches at once."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from bachbyte_desktop.generation.constraints import Constraints
from bachbyte_desktop.generation.rnn import facts as fact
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


class Sampler:
    """Each sketch gets some attempts. Those that run into the rules give way to the others."""

    def __init__(
        self,
        network: Network,
        sketches: Sequence[Sketch],
        chances: Sequence[Generator],
        temperature: float,
        attempts: int,
    ) -> None:
        self._network, self._temperature, self._attempts = network, temperature, attempts
        self._sketch_of_row = np.repeat(np.arange(len(sketches)), attempts)
        steps, rows = len(sketches[0]), len(self._sketch_of_row)

        def by_row(arrays: list[Ints]) -> Ints:
            return np.stack(arrays, 1).repeat(attempts, 1)

        self._fixed = by_row([each.pitches for each in sketches])  # (step, row, voice)
        self._rhythm = by_row([each.rhythm for each in sketches])
        self._choices = (self._fixed == FREE) & (self._rhythm != HELD)
        self._holds = (self._fixed == FREE) & (self._rhythm == HELD)
        self._outlooks = np.stack([outlook(each) for each in sketches], 1)
        self._foresight = network.foresee(self._outlooks)
        # (step, row, pitch and strike, voice)
        self._draws = np.hstack([each.random((steps, attempts, 2, VOICES)) for each in chances])

        self._constraints = Constraints(sketches, self._sketch_of_row)
        self._listener = Listener(rows)
        self._state = network.new_state(rows)
        self._log_weights = np.zeros(rows)
        self._unweighed: list[tuple[Floats, Floats, Floats, Flags]] = []
        self._pitches = np.zeros((steps, rows, VOICES), np.int64)
        # (step, row, soprano holds or strikes, voice)
        self._strike_logits = np.zeros((steps, rows, 2, VOICES), np.float32)
        self._parents = np.tile(np.arange(rows), (steps // STEPS_PER_BEAT, 1))

    def run(self, progress: Progress) -> list[Realization]:
        choosing = self._choices.any(1).tolist()
        last_choice = int(np.flatnonzero(self._choices.any((1, 2))).max(initial=-1))
        for step, voices in enumerate(choosing):
            if step % _STEPS_BETWEEN_REPORTS == 0:
                progress(step / len(choosing))
            if step % STEPS_PER_BEAT == 0 and self._unweighed:
                self._replace_failures(step)
            chord = self._fixed[step] + self._holds[step] * self._constraints.before
            if step <= last_choice:
                if step % 2 == 0 or any(voices):
                    self._step(step, chord, voices)
                self._listener.hear(_TOKENS.take(chord))
            self._constraints.hear(step, chord)
            self._pitches[step] = chord
        self._weigh()
        best = self._log_weights.reshape(-1, self._attempts).argmax(1)
        return [self._realization(sketch * self._attempts + row) for sketch, row in enumerate(best)]

    def _step(self, step: int, chord: Ints, voices: list[bool]) -> None:
        """Move the network on, and write what it draws into the chord."""
        network, rows = self._network, self._sketch_of_row
        facts = self._listener.facts(self._outlooks[step].take(rows, 0))
        inputs = network.inputs(facts, self._foresight[step].take(rows, 0))
        if step % 2 == 0:
            network.advance(self._state, inputs)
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

    def _draw(self, step: int, voice: int, logits: Floats, chord: Ints) -> None:
        given, chooses = chord[:, voice].copy(), self._choices[step, :, voice]
        chord[:, voice] = 0
        costs = self._constraints.voice_costs(voice, chord)[:, _PITCHES[voice]]
        scores = tempered(logits, costs, self._temperature)
        best = scores.max(1, keepdims=True)
        shares = np.exp(scores - best).cumsum(1)
        picks = (shares > shares[:, -1:] * self._draws[step, :, 0, voice, None]).argmax(1)
        chord[:, voice] = np.where(chooses, _PITCHES[voice].start + picks, given)
        if self._attempts > 1:
            self._unweighed.append((logits, best[:, 0], shares[:, -1], chooses))

    def _weigh(self) -> None:
        """Credit each attempt with what the rules and the cooling left of the network's wishes.

        So it falls behind if it is cornered, or if it strays to where the network is unsure.
        """
        if self._unweighed:
            logits, best, totals, chose = map(np.array, zip(*self._unweighed, strict=True))
            most = logits.max(2)
            whole = most + np.log(np.exp(logits - most[..., None]).sum(2))
            left = best + np.log(totals) - tempered(whole, np.float32(0), self._temperature)
            self._log_weights += (left * chose).sum(0)
            self._unweighed.clear()

    def _replace_failures(self, step: int) -> None:
        """Resample the attempts of each sketch whose weights have grown uneven."""
        self._weigh()
        attempts = self._attempts
        log_weights = self._log_weights.reshape(-1, attempts)
        weights = np.exp(log_weights - log_weights.max(1, keepdims=True))
        weights /= weights.sum(1, keepdims=True)
        # The effective number of attempts is one over the sum of squared weights.
        uneven = 1 / (weights**2).sum(1) < 0.75 * attempts
        if not uneven.any():
            return
        # Systematic resampling: evenly spaced marks along each sketch's summed weights.
        marks = (np.arange(attempts) + 0.5) / attempts
        chosen = (weights.cumsum(1)[:, None] < marks[:, None]).sum(2)
        chosen = np.where(uneven[:, None], chosen, np.arange(attempts)).ravel()
        parents = self._parents[step // STEPS_PER_BEAT] = self._sketch_of_row * attempts + chosen
        log_weights[uneven] = 0
        self._state = self._state[:, :, parents]
        self._listener.become(parents)
        self._constraints.become(parents)

    def _realization(self, row: int) -> Realization:
        """Trace an attempt back through its ancestors, and decide which repeats are struck."""
        ancestors = []
        for parents in self._parents[::-1]:
            ancestors.append(row)
            row = parents[row]
        path = np.arange(len(self._pitches)), np.repeat(ancestors[::-1], STEPS_PER_BEAT)
        pitches, rhythm, draws = self._pitches[path], self._rhythm[path], self._draws[path][:, 1]
        struck: Flags = (np.diff(pitches, axis=0, prepend=0) != 0) | (rhythm == STRUCK)
        # Repeats are either plain or doubtful, and a doubtful one is better left unstruck.
        thresholds = 0.5 * min(self._temperature, 1) * np.log((draws + 1e-9) / (1 - draws))
        repeats = (self._strike_logits[path] > thresholds[:, None]) & (rhythm == OPEN)[:, None]
        struck[:, SOPRANO] |= repeats[:, 0, SOPRANO]
        struck[:, 1:] |= np.where(struck[:, SOPRANO, None], repeats[:, 1, 1:], repeats[:, 0, 1:])
        return Realization(pitches, struck)
