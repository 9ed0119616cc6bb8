"""Several attempts at each sketch, a row each. Those that do badly give way to the others."""

import numpy as np

from bachbyte_desktop.generation.sketch import Flags, Floats, Ints
from bachbyte_desktop.generation.temperature import tempered

_LEAST_EFFECTIVE_SHARE = 0.75


class Attempts:
    def __init__(self, sketch_count: int, each: int, temperature: float) -> None:
        self.each, self._temperature = each, temperature
        self.sketch_of_row = np.repeat(np.arange(sketch_count), each)
        self._log_weights = np.zeros((sketch_count, each))
        self._unweighed: list[tuple[Floats, Floats, Flags]] = []
        self._parents_at: dict[int, Ints] = {}

    def note(self, logits: Floats, scores: Floats, chooses: Flags) -> None:
        """Take a draw's (row, pitch), before and after the rules and the cooling."""
        if self.each > 1:
            self._unweighed.append((logits, scores, chooses))

    def replace_failures(self, step: int) -> Ints | None:
        """Return the row that each goes on from, if any sketch's weights have grown uneven."""
        if not self._unweighed:
            return None
        self._weigh()
        weights = np.exp(self._log_weights - self._log_weights.max(1, keepdims=True))
        weights /= weights.sum(1, keepdims=True)
        # The effective number of attempts is one over the sum of squared weights.
        uneven = 1 / (weights**2).sum(1) < _LEAST_EFFECTIVE_SHARE * self.each
        if not uneven.any():
            return None
        # Systematic resampling: evenly spaced marks along each sketch's summed weights.
        marks = (np.arange(self.each) + 0.5) / self.each
        chosen = (weights.cumsum(1)[:, None] < marks[:, None]).sum(2)
        chosen = np.where(uneven[:, None], chosen, np.arange(self.each)).ravel()
        self._log_weights[uneven] = 0
        self._parents_at[step] = self.sketch_of_row * self.each + chosen
        return self._parents_at[step]

    def best_paths(self, steps: int) -> Ints:
        """Return (sketch, step): the row that each sketch's best attempt was in at that step."""
        if self._unweighed:
            self._weigh()
        rows = self._log_weights.argmax(1) + self.each * np.arange(len(self._log_weights))
        paths, end = np.empty((len(rows), steps), np.int64), steps
        for step, parents in reversed(self._parents_at.items()):
            paths[:, step:end] = rows[:, None]
            rows, end = parents[rows], step
        paths[:, :end] = rows[:, None]
        return paths

    def _weigh(self) -> None:
        """Credit each attempt with what the rules and the cooling left of the network's wishes.

        So it falls behind if it is cornered, or if it strays to where the network is unsure.
        """
        logits, scores, chose = zip(*self._unweighed, strict=True)
        # (pitch, before and after, draw, row), since numpy is slow to sum along a short last axis
        both = np.array([logits, scores]).transpose(3, 0, 1, 2).copy()
        most = both.max(0)
        whole, kept = most + np.log(np.exp(both - most).sum(0))
        left = kept - tempered(whole, np.float32(0), self._temperature)
        self._log_weights += (left * chose).sum(0).reshape(-1, self.each)
        self._unweighed.clear()
