"""How well each symbol suits a slot, whatever a model says: fixed notes, register and rules."""

import numpy as np

from bachbyte_desktop.generation.learnt.counts import Reals
from bachbyte_desktop.generation.learnt.idiom import KEYBOARD, Idiom, Stress, leaps_between
from bachbyte_desktop.generation.learnt.material import Rules
from bachbyte_desktop.generation.learnt.seating import Seating
from bachbyte_desktop.generation.learnt.slots import Slots
from bachbyte_desktop.generation.sketch import Flags, Ints
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.theory.voice_leading import RANGES

# Costs are in nats.
_FORBIDDEN, _AVOIDED = 1000.0, 7.0
_OTHER_OCTAVE, _OTHER_NOTE, _CROSSING = 4.0, 14.0, 3.0
_FOREIGN, _NOT_HOME, _LEANING, _UNHEARD_LEAP = 6.0, 12.0, 0.3, 3.0
_REGISTER_MARGIN, _NARROWEST_REACH = 3, 7
_WISHED = 0.5  # of what it costs to miss a fixed note
_LOOPING, _LONGEST_LOOP, _SHORTEST_LOOPING = 4.0, 4, 4
_LOOSE_SHARE = 0.05  # of the moves ahead, which the phrases never made
_COMMON = 10  # times that a harmony was heard
_COMPASS, _COMPASS_NOTES = 16, 48  # the semitones that a tune spans, over so many notes
_DEGREES = np.array([0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6, 6])  # by semitones, in major and minor alike
_USUAL_RESTS = np.array([4, 1.5, 2, 0.3, 3, 0.3, 0.2])  # by degree, until the phrases say otherwise
_CLASHES = np.array([0.5, 3, 2, 0, 0, 0.7, 2.5, 0, 0, 0, 2, 3])  # by interval to another part


def disagreement(chords: Ints, pitches: Ints) -> Reals:
    """Return what it costs to take each chord for one with these pitches, of which 0 is any."""
    known = pitches > 0
    distances = abs(chords[:, known] - pitches[known])
    costs = np.where(distances % 12 == 0, _OTHER_OCTAVE, _OTHER_NOTE) * (distances > 0)
    total: Reals = (costs + 0.1 * distances).sum(1)
    return total


def likeliest_match(idiom: Idiom, pitches: Ints, chances: Reals) -> int:
    """Return the symbol that stands for given notes, imagining the voices that are not given."""
    costs = disagreement(idiom.chords, pitches)
    return int(np.where(costs <= costs.min() + 1e-6, chances, -1).argmax())


class SymbolCosts:
    def __init__(self, seating: Seating, rules: Rules, slots: Slots, knows_stress: bool) -> None:
        self._idiom = idiom = seating.idiom
        self._slots, self._rules = slots, rules
        self._classes = idiom.tunes % 12
        self._never = np.zeros((12, 12), np.bool_)
        for before, after in rules.never:
            self._never[before, after] = True
        is_chordal = idiom.chords.shape[1] > 1
        always = -np.log(idiom.tonic_fits[seating.tonic])
        if is_chordal:  # a harmony that was heard once was passing, and should not be dwelt on
            times = np.bincount(idiom.harmonies, idiom.totals)[idiom.harmonies]
            always += np.log1p(_COMMON / times)
        self._by_voice = _strangeness(seating) + _register_costs(seating)
        self._by_stress = -np.log(idiom.stress_fits) * (2 if is_chordal else not knows_stress)
        self._by_stress[Stress.LAST] = _rest_costs(idiom, seating.tonic)
        self._after_class = _FORBIDDEN * self._never[:, self._classes]
        self._by_leap = _UNHEARD_LEAP * (idiom.leap_totals == 0)
        self._closing = _closing_costs(idiom, seating.tonic)
        if rules.rest_on:
            self._closing = _FORBIDDEN * ~np.isin(self._classes, rules.rest_on)
            self._by_stress[Stress.LAST] = self._closing
        self._by_stress += always

    def at(self, slot: int) -> Reals:
        """Return what each symbol costs in a slot, whatever comes before it."""
        slots, chords = self._slots, self._idiom.chords
        given, writes, stress = slots.given[slot], slots.writes[slot], slots.stresses[slot]
        if not writes.any():
            return disagreement(chords, given)
        costs: Reals = self._by_voice @ writes + self._by_stress[stress]
        if slots.closes[slot]:
            costs += self._closing
        if slots.wished[slot].any():
            costs += _WISHED * disagreement(chords, slots.wished[slot])
        if given.any():
            costs += disagreement(chords, given)
            for voice in np.flatnonzero(given):
                above = np.sign(voice - np.flatnonzero(writes))
                costs += _CROSSING * ((chords[:, writes] - given[voice]) * above < 0).sum(1)
        if (company := slots.company[slot]).any():
            intervals = abs(chords[:, writes, None] - company[company > 0]) % 12
            costs += _CLASHES[intervals].sum((1, 2)) * (0.4 if stress == Stress.OFF_BEAT else 1)
        if slot + 1 < len(slots) and (next_pitch := slots.given[slot + 1, 0]):
            costs += _FORBIDDEN * self._never[self._classes, next_pitch % 12]
        return costs

    def after(self, played: list[list[int]]) -> Reals:
        """Return what each symbol costs after the chords that have really sounded."""
        chords, tunes = self._idiom.chords, self._idiom.tunes
        if not played:
            return np.zeros(len(chords))
        tune = [chord[0] for chord in played[-_COMPASS_NOTES:]]
        costs: Reals = self._after_class[tune[-1] % 12].copy()
        if chords.shape[1] > 1:
            costs += 0.15 * np.maximum(abs(chords[:, 1:] - played[-1][1:]) - 2, 0).sum(1)
        if (leaning := self._slots.leanings.get(len(played))) is not None:
            # A third is a third, major or minor.
            costs += _LEANING * (abs(tunes - tune[-1] - leaning) - 1).clip(0, 3)
        costs += self._by_leap[leaps_between(tune[-1], tunes)]
        if self._slots.opens[len(played)] or self._slots.closes[len(played)]:
            # Between phrases, and into the last note, the model has little say in the interval.
            costs += 0.5 * np.maximum(abs(tunes - tune[-1]) - 4, 0)
        for *run, last in self._rules.avoid:
            if [pitch % 12 for pitch in tune[-len(run) :]] == run:
                costs += _AVOIDED * (self._classes == last)
        lowest, highest = sorted([max(tune) - _COMPASS, min(tune) + _COMPASS])
        costs += 0.7 * np.maximum(np.maximum(lowest - tunes, tunes - highest), 0)
        for period in range(1, _LONGEST_LOOP + 1):
            length = max(2 * period, _SHORTEST_LOOPING)
            if len(played) >= length and played[period - length :] == played[-length:-period]:
                costs += _LOOPING * (chords == played[-period]).all(1)
        return costs

    def looking_ahead(self, first: int, end: int) -> Reals:
        """Return (slot, symbol): its own costs, and those that it leads to in an order-1 chain."""
        idiom = self._idiom
        before, after = idiom.pairs
        allowed: Flags = ~self._never[self._classes[before], self._classes[after]]
        shares = allowed / np.bincount(before)[before]
        pitches = np.arange(KEYBOARD) % 12
        loose = idiom.tune_moves * ~self._never[pitches[:, None], pitches]
        costs = np.array([self.at(slot) for slot in range(first, end)])
        for row in range(len(costs) - 1, 0, -1):
            ahead = np.exp(costs[row].min() - costs[row])
            by_tune = np.bincount(idiom.tunes, idiom.shares_of_tune * ahead, KEYBOARD)
            reach = (loose @ by_tune)[idiom.tunes]
            if not self._slots.opens[first + row]:
                reach = _LOOSE_SHARE * reach + np.bincount(
                    before, shares * ahead[after], len(idiom)
                )
            costs[row - 1] -= np.log(reach + 1e-12)
        return costs


def _strangeness(seating: Seating) -> Reals:
    """(symbol, voice): notes outside the key that the style uses only in its other modes."""
    idiom = seating.idiom
    in_mode = idiom.chords[idiom.symbols[idiom.tonics == seating.tonic]]
    known = np.isin(idiom.chords % 12, [*Key().scale, *np.unique(in_mode % 12)])
    return _FOREIGN * ~known


def _register_costs(seating: Seating) -> Reals:
    """(symbol, voice): a line stays near where it has been, or else in its voice's range."""
    chords = seating.idiom.chords
    costs = np.zeros(chords.shape)
    for voice, part in seating.parts.items():
        if len(part.line):
            pitches = part.line["pitch"].astype(np.int64)
            centre = np.median(pitches)
            lowest = min(pitches.min() - _REGISTER_MARGIN, centre - _NARROWEST_REACH)
            highest = max(pitches.max() + _REGISTER_MARGIN, centre + _NARROWEST_REACH)
        elif seating.is_sung:
            lowest, highest = RANGES[part.voice]
        else:
            continue
        real = chords[:, voice] + seating.shift
        costs[:, voice] = abs(real - real.clip(lowest, highest))
    return costs


def _rest_costs(idiom: Idiom, tonic: int) -> Reals:
    """Phrases rest on the degrees of the scale, and on the chords, on which the style's do."""
    lasts = idiom.ends - 1
    degrees = _DEGREES[(idiom.tunes[idiom.symbols[lasts]] - idiom.tonics[lasts]) % 12]
    rests = np.bincount(degrees, minlength=7) + _USUAL_RESTS
    costs: Reals = -np.log(rests / rests.max())[_DEGREES[(idiom.tunes - tonic) % 12]]
    if idiom.chords.shape[1] > 1:
        costs -= 2 * np.log(idiom.stress_fits[Stress.LAST])
    return costs


def _closing_costs(idiom: Idiom, tonic: int) -> Reals:
    semitones = (idiom.chords - tonic) % 12
    strays = ~np.isin(semitones, (0, 3, 4, 7))
    costs: Reals = _NOT_HOME * ((semitones[:, -1] != 0) + 0.3 * (semitones[:, 0] != 0))
    costs += _NOT_HOME / 2 * strays.sum(1)
    return costs
