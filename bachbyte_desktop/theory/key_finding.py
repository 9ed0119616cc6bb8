"""Which key the music is in, weighing its notes against what its signature claims."""

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.key import MODES, Key
from bachbyte_desktop.score.notes import Notes, end_ticks, join, pitched
from bachbyte_desktop.score.piece import Score

# The share of the time that tonal music spends on each semitone above its tonic.
_MAJOR = [21, 0.4, 14, 0.4, 16, 9.5, 1.4, 20, 0.6, 9.5, 0.8, 7]
_MINOR = [21, 0.6, 13, 14, 0.9, 11.5, 0.6, 19, 5.5, 2.5, 7, 4.5]
# Log-likelihoods as (key, pitch class): the twelve major keys from C, then the twelve minor.
KEY_FITS: NDArray[np.float64] = np.log(
    [np.roll(shares, tonic) / sum(shares) for shares in (_MAJOR, _MINOR) for tonic in range(12)]
)

_NEARBY_NOTES = 600  # of each track; enough for a whole hymn, and cheap on a symphony
_MOST_EVIDENCE = 40  # notes; a long tune repeats itself, and should not outvote its own ending
# What each clue is worth, in nats.
_SIGNATURE, _MARKED_MODE, _MODAL_SIGNATURE = 4.0, 1.5, 2.0
_ENDS_ON_TONIC, _ENDS_IN_TRIAD, _STARTS_ON_TONIC, _STARTS_IN_TRIAD = 2.0, 1.0, 1.0, 1.0


def key_at(score: Score, tick: int) -> Key:
    """Return the key that the user chose, or else the one that the notes around a tick are in."""
    change = score.key_change_at(tick)
    if change and change.chosen:
        return change.key
    start_tick = change.tick if change else 0
    end_tick = next((later.tick for later in score.keys if later.tick > tick), np.iinfo(int).max)
    nearby = []
    for track in score.tracks:
        first, here, last = np.searchsorted(track.notes["start_tick"], [start_tick, tick, end_tick])
        nearby.append(track.notes[max(first, here - _NEARBY_NOTES) : min(last, here + _NEARBY_NOTES)])
    return key_of(join(nearby), change.key if change else None)


def key_of(notes: Notes, marked: Key | None = None) -> Key:
    notes = pitched(notes)
    if not len(notes):
        return marked or Key()
    lengths = np.minimum(notes["length_ticks"], 3 * np.median(notes["length_ticks"])) + 1
    shares = np.bincount(notes["pitch"] % 12, lengths, minlength=12) / lengths.sum()
    evidence = min(len(notes), _MOST_EVIDENCE)
    fits = (evidence * KEY_FITS @ shares).reshape(2, 12)

    starts = notes["start_tick"]
    first = notes["pitch"][starts == starts.min()].min()
    last = notes["pitch"][end_ticks(notes) > starts.max()].min(initial=127)
    # A few bars may stop anywhere, but a whole tune comes home.
    finality = 0.5 + 1.5 * evidence / _MOST_EVIDENCE
    _favour_home(fits, last, finality * _ENDS_ON_TONIC, finality * _ENDS_IN_TRIAD)
    _favour_home(fits, first, _STARTS_ON_TONIC, _STARTS_IN_TRIAD)
    if marked:
        fits[int(marked.is_minor), marked.tonic] += _MARKED_MODE
        for mode, worth in [
            ("major", _SIGNATURE),
            ("minor", _SIGNATURE),
            ("dorian", _MODAL_SIGNATURE),
            ("mixolydian", _MODAL_SIGNATURE),
        ]:
            key = Key(marked.sharps, mode)
            fits[int(key.is_minor), key.tonic] += worth
    is_minor, tonic = divmod(int(fits.argmax()), 12)
    return _named(tonic, bool(is_minor), np.roll(shares, -tonic), marked)


def _favour_home(fits: NDArray[np.float64], pitch: int, as_tonic: float, in_triad: float) -> None:
    fits[:, pitch % 12] += as_tonic
    for is_minor, triad in enumerate([(0, 4, 7), (0, 3, 7)]):
        fits[is_minor, (pitch - np.array(triad)) % 12] += in_triad


def _named(tonic: int, is_minor: bool, shares: NDArray[np.float64], marked: Key | None) -> Key:
    """Pick the mode from the degrees in use, and the spelling from the signature."""
    if marked and (marked.tonic, marked.is_minor) == (tonic, is_minor):
        return marked
    if is_minor:
        mode = "dorian" if shares[9] > 0 and shares[8] == 0 and shares[10] > shares[11] else "minor"
    else:
        mode = "mixolydian" if shares[10] > 0.02 and shares[11] == 0 else "major"
    if marked and (marked.sharps + MODES[mode]) * 7 % 12 == tonic:
        return Key(marked.sharps, mode)
    return Key.on(tonic, mode)
