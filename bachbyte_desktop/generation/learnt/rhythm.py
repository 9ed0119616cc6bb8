"""A chain over note lengths that knows its place in the bar, and so keeps in step with it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from numpy.random import Generator

from bachbyte_desktop.generation.learnt.counts import at_temperature, picked
from bachbyte_desktop.generation.learnt.phrases import LENGTH, QUARTER_TICKS, Phrase
from bachbyte_desktop.score.meter import Meter
from bachbyte_desktop.score.notes import Notes
from bachbyte_desktop.score.piece import Score

_Situation = tuple[int, ...]
_FINEST_TICKS = QUARTER_TICKS // 24  # what lies between these is loose playing, not rhythm
_LEEWAY_TICKS = 2  # for tuplets that the resolution does not divide


class Rhythms:
    def __init__(self, phrases: Sequence[Phrase]) -> None:
        self._lengths: dict[_Situation, Counter[int]] = defaultdict(Counter)
        for phrase in phrases:
            before = (0, 0)
            bar, beat = _ticks_of(phrase.meter)
            # A phrase's last note is long because it is the last, which says nothing of the rest.
            for offset, length in phrase.rows[:-1, : LENGTH + 1].tolist():
                is_written = not (offset % _FINEST_TICKS or length % _FINEST_TICKS)
                for situation in _situations(bar, beat, offset, before) if is_written else ():
                    self._lengths[situation][length] += 1
                before = (before[1], length)

    def onsets(
        self,
        score: Score,
        stretch: Sequence[int],
        around: Notes,
        is_greedy: bool,
        chance: Generator,
    ) -> list[int]:
        """Return where the notes start that fill a stretch, favouring the lengths around it."""
        start_tick, end_tick = stretch
        scale = QUARTER_TICKS / score.ticks_per_quarter
        usual = Counter(round(ticks * scale) for ticks in around["length_ticks"].tolist())
        ticks, before = [start_tick], (0, 0)
        while True:
            bar = score.bars.at(ticks[-1])
            offset = round((ticks[-1] - bar.downbeat_tick) * scale)
            room = round((end_tick - ticks[-1]) * scale)
            lengths = self._choices(bar.meter, offset, before, room)
            weights = [times * (usual[each] + 0.5) for each, times in lengths.items()]
            chances = at_temperature(weights, 0 if is_greedy else 1)
            length = list(lengths)[picked(chances, chance.random())]
            if length >= room - _LEEWAY_TICKS:
                return ticks
            before = (before[1], length)
            ticks.append(max(bar.downbeat_tick + round((offset + length) / scale), ticks[-1] + 1))

    def _choices(
        self, meter: Meter, offset: int, before: tuple[int, int], room: int
    ) -> dict[int, int]:
        bar, beat = _ticks_of(meter)
        for situation in _situations(bar, beat, offset, before):
            # What was learnt in another metre may not be held over this one's bar line.
            longest = room if situation[0] == bar else min(room, bar - offset % bar)
            seen = self._lengths.get(situation, Counter())
            if fitting := {each: times for each, times in seen.items() if each <= longest}:
                return fitting
        if offset % beat:
            return {beat - offset % beat: 1}
        return {beat: 1, beat * 2 // 3: 2} if meter.is_compound else {beat: 3, beat // 2: 1}


def _ticks_of(meter: Meter) -> tuple[int, int]:
    return meter.bar_ticks(QUARTER_TICKS), meter.beat_ticks(QUARTER_TICKS)


def _situations(bar: int, beat: int, offset: int, before: tuple[int, int]) -> list[_Situation]:
    """From the most exact to the loosest. A bar of 0 stands for any metre with this beat."""
    place = (bar, beat, offset)
    return [(*place, *before), (*place, before[1]), place, (0, beat, offset % beat)]
