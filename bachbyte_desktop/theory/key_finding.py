"""Which key the music is in, weighing its notes against what its signature claims."""

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.key import MODES, Key
from bachbyte_desktop.score.notes import Notes, end_ticks, join, pitched
from bachbyte_desktop.score.piece import Score


def _by_key(major: list[float], minor: list[float]) -> NDArray[np.float64]:
    """Turn shares by semitone above the tonic into chances by (key, pitch class).

    The twelve major keys from C come first, and then the twelve minor.
    """
    return np.array([np.roll(row, at) / sum(row) for row in (major, minor) for at in range(12)])


# How tonal music spends its time, and where it starts, pauses and ends.
KEY_FITS = np.log(
    _by_key(
        [21, 0.4, 14, 0.4, 16, 9.5, 1.4, 20, 0.6, 9.5, 0.8, 7],
        [21, 0.6, 13, 14, 0.9, 11.5, 0.6, 19, 5.5, 2.5, 7, 4.5],
    )
)
_STARTS = _by_key([45, 0, 1, 0, 20, 1, 0, 32, 0, 1, 0, 1], [50, 0, 1, 8, 0, 1, 0, 38, 0, 0, 1, 1])
_PAUSES = _by_key(
    [30, 0, 18, 0, 16, 3, 0, 24, 0, 4, 0, 4], [32, 0, 18, 12, 0, 4, 0, 26, 1, 0, 3, 4]
)
_ENDS = _by_key([90, 0, 0, 0, 3, 0, 0, 6, 0, 0, 0, 0], [86, 0, 1, 2, 1, 0, 0, 10, 0, 0, 0, 0])
_ANY_NOTE = 0.003  # the chance of starting or ending where those do not

_NEARBY_NOTES = 600  # of each track; enough for a whole hymn, and cheap on a symphony
_MOST_EVIDENCE = 40  # notes; a long tune repeats itself, and should not outvote its own ending
# What each clue is worth, in nats.
_SIGNATURE, _MARKED_MODE, _MODAL_SIGNATURE = 4.0, 1.0, 2.0
_EACH_ACCIDENTAL, _MINOR_KEY, _NO_MINOR_THIRD = 0.4, 0.5, 3.0
_ACCIDENTALS = np.abs(
    [[Key.on(at, mode).sharps for at in range(12)] for mode in ("major", "minor")]
)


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
        nearby.append(
            track.notes[max(first, here - _NEARBY_NOTES) : min(last, here + _NEARBY_NOTES)]
        )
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
    # A few bars may pause anywhere, but a whole tune comes home.
    is_whole = 0.9 * (evidence / _MOST_EVIDENCE) ** 2
    stops = is_whole * _ENDS[:, last % 12] + (1 - is_whole) * _PAUSES[:, last % 12]
    fits += np.log((_STARTS[:, first % 12] + _ANY_NOTE) * (stops + _ANY_NOTE)).reshape(2, 12)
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
    else:
        # A few notes fit many keys, and then the plainest is meant: major, with few accidentals.
        fits -= _EACH_ACCIDENTAL * _ACCIDENTALS
        # A key is only minor on the evidence of its third.
        fits[1] -= _MINOR_KEY + _NO_MINOR_THIRD * (np.roll(shares, -3) == 0)
    is_minor, tonic = divmod(int(fits.argmax()), 12)
    return _named(tonic, bool(is_minor), np.roll(shares, -tonic), marked)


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
