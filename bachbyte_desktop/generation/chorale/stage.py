"""What all the takes of one request share: the steps, the keys, and how voices are transposed."""

import numpy as np

from bachbyte_desktop.generation.chorale.grid import lay_grid
from bachbyte_desktop.generation.chorale.registers import registers
from bachbyte_desktop.generation.request import Request, Task, Texture
from bachbyte_desktop.generation.sketch import SOPRANO, VOICES, Floats, Ints, key_number
from bachbyte_desktop.score.meter import Meter
from bachbyte_desktop.score.notes import end_ticks, join
from bachbyte_desktop.theory.key_finding import key_at

# A continuation's plan already carries the phrase, so its model needs to hear only the way in.
_QUARTERS_BEFORE, _LEAD_IN_QUARTERS, _QUARTERS_AFTER = 32, 6, 6
_OUT_OF_KEY, _MELODY_OUT_OF_KEY, _OUT_OF_MODE = 0.7, 5.0, 1.0  # in nats


class Stage:
    def __init__(self, request: Request, stride: int) -> None:
        """The stride is the number of steps from one choice of the model's to the next."""
        self.request, self.stride = request, stride
        # By model voice. A line on its own is a melody, whichever track it is in.
        is_alone = len(request.parts) == 1
        self.parts = {SOPRANO if is_alone else part.voice: part for part in request.parts}
        self.shifts, self.ranges = registers(self.parts, request.task)
        self._notes = join(part.line for part in request.parts)
        self.grid = lay_grid(request.score, *self._stretch(), self._quarters_per_beat())
        first_tick = self._notes["start_tick"].min(initial=request.start_tick)
        self.starts_piece = bool(first_tick >= self.grid.ticks[0])
        self.keys = self._keys()
        self.note_costs = self._note_costs()

    def syllable_ticks(self) -> Ints:
        """Return where every new voice must strike a note, so as to sing the words."""
        request, notes = self.request, self._notes
        sung = notes["start_tick"][np.isin(notes["id"], list(request.score.lyrics))]
        handed_on = [tick for part in request.parts for tick in part.syllables]
        ticks = np.append(sung, np.array(handed_on, np.int64))
        inside: Ints = ticks[(ticks >= request.start_tick) & (ticks < request.end_tick)]
        return inside

    def _stretch(self) -> tuple[int, int]:
        request, quarter = self.request, self.request.score.ticks_per_quarter
        starts, ends = self._notes["start_tick"], end_ticks(self._notes)
        before = quarter * (
            _LEAD_IN_QUARTERS if request.task is Task.CONTINUE else _QUARTERS_BEFORE
        )
        start_tick = starts[ends > request.start_tick - before].min(initial=request.start_tick)
        last_tick = request.end_tick + quarter * _QUARTERS_AFTER
        end_tick = ends[starts < last_tick].max(initial=request.end_tick)
        return int(max(start_tick, request.start_tick - before)), int(min(end_tick, last_tick))

    def _quarters_per_beat(self) -> int:
        """Music that moves in half notes is a chorale in half notes."""
        request, quarter = self.request, self.request.score.ticks_per_quarter
        bars = request.score.bars
        meters = {bars.at(request.start_tick).meter, bars.at(request.end_tick - 1).meter}
        if not all(map(_divides_into_halves, meters)):
            return 1
        onsets = np.unique(self._notes["start_tick"])
        if len(onsets) < 3:  # too few to show a pace, so the metre decides
            counts_halves = all(meter.denominator <= 2 and meter.numerator > 2 for meter in meters)
            return 2 if counts_halves else 1
        is_slow = np.quantile(np.diff(onsets), 0.3) >= 2 * quarter
        keeps_pace = request.task is not Task.CONTINUE or request.follow > 0
        return 2 if is_slow and keeps_pace else 1

    def _note_costs(self) -> Floats:
        """Keep new notes near those that the user's music has, and a modal tune in its mode."""
        request, key = self.request, self.request.key
        used = {*key.scale, *(self._notes["pitch"] % 12).tolist()}
        raised = {(key.tonic + degree) % 12 for degree in (9, 11)} if key.mode == "minor" else set()
        is_foreign = ~np.isin(np.arange(12), list(used | raised))
        costs = np.zeros((VOICES, 12), np.float32)
        if key.mode not in ("major", "minor"):
            costs += _OUT_OF_MODE * is_foreign
        if request.task is Task.HARMONIZE:
            costs += _OUT_OF_KEY * (3 if request.texture is Texture.PLAIN else 1) * is_foreign
        if request.task is Task.CONTINUE:
            costs += _OUT_OF_KEY * is_foreign
            costs[min(self.parts)] += _MELODY_OUT_OF_KEY * request.follow * is_foreign
        return costs

    def _keys(self) -> Ints:
        request = self.request
        keys = np.full(len(self.grid), key_number(request.key))
        if request.task in (Task.HARMONIZE, Task.FILL):
            for change in request.score.keys:
                if request.start_tick < change.tick < request.end_tick:
                    key = key_at(request.score, change.tick)
                    keys[self.grid.ticks[:-1] >= change.tick] = key_number(key)
        return keys


def _divides_into_halves(meter: Meter) -> bool:
    quarters = meter.bar_ticks(ticks_per_quarter=1)
    return not meter.is_compound and quarters % 2 == 0 and quarters >= 4
