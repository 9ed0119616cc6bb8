"""Seating a piece's parts in a style: which voice each is, and how far it lies from the phrases."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bachbyte_desktop.generation.learnt.idiom import KEYBOARD, Idiom
from bachbyte_desktop.generation.learnt.phrases import on_keyboard, pitches_at, white_key_shift
from bachbyte_desktop.generation.request import Part
from bachbyte_desktop.generation.sketch import ALTO, BASS, SOPRANO, TENOR, Ints
from bachbyte_desktop.score.key import MODES, Key
from bachbyte_desktop.score.notes import pitched, sounding
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.sargam import MIDDLE_SA, middle_sa
from bachbyte_desktop.theory.voice_leading import RANGES

# The voices of a style that has so many.
VOICES_OF = {
    1: (SOPRANO,),
    2: (SOPRANO, BASS),
    3: (SOPRANO, ALTO, BASS),
    4: (SOPRANO, ALTO, TENOR, BASS),
}
_SARGAM_OCTAVES = {SOPRANO: 0, ALTO: 0, TENOR: -1, BASS: -1}
# By how much a note another octave must fit better to be preferred. Swaras name their own octave.
_HOME_OCTAVE_NATS, _SARGAM_OCTAVE_NATS = 0.6, 2.5
_SIGNATURE_NATS, _NOTES_WEIGHED, _NEARBY_BARS = 6.0, 40, 32


@dataclass(frozen=True, eq=False)
class Seating:
    idiom: Idiom
    parts: dict[int, Part]  # by the idiom's voice; the others are only imagined
    shift: int  # semitones from the idiom's pitches to the piece's
    tonic: int  # the piece's, among the idiom's pitch classes
    is_sung: bool  # new voices keep to a choir's ranges, where a raga keeps to its own octaves

    def given_at(self, ticks: Ints) -> Ints:
        """Return (tick, voice): the fixed notes as the idiom's pitches, or else 0."""
        given = np.zeros((len(ticks), self.idiom.chords.shape[1]), np.int64)
        for voice, part in self.parts.items():
            given[:, voice] = self.moved_in(pitches_at(part.line, ticks))
        return given

    def moved_in(self, pitches: Ints) -> Ints:
        return np.where(pitches > 0, on_keyboard(pitches - self.shift), 0)

    def moved_out(self, pitches: Ints) -> Ints:
        return on_keyboard(pitches + self.shift)


def seats_for(parts: Sequence[Part], voice_count: int) -> dict[int, Part]:
    """Give a polyphonic style's voices to the parts. Where it has too few, the outer ones win."""
    voices = VOICES_OF[voice_count]
    if all(part.voice in voices for part in parts):
        return {voices.index(part.voice): part for part in parts}
    inner = sorted(parts[1:-1], key=lambda part: not len(part.line))[: voice_count - 2]
    upper = sorted([parts[0], *inner], key=lambda part: part.voice)
    return dict(enumerate(upper)) | {voice_count - 1: parts[-1]}


def seat(idiom: Idiom, parts: dict[int, Part], key: Key, is_sargam: bool) -> Seating:
    """Move the idiom to the key, and to the octave in which it knows the parts' notes best."""
    home = middle_sa(key.tonic) - MIDDLE_SA if is_sargam else white_key_shift(key)
    shifts = home + 12 * np.arange(-5, 6)
    fits = np.where(shifts == home, _SARGAM_OCTAVE_NATS if is_sargam else _HOME_OCTAVE_NATS, 0.0)
    heard = {voice: part.line["pitch"] for voice, part in parts.items() if len(part.line)}
    for voice, pitches in heard.items():
        shares = np.bincount(idiom.chords[:, voice], idiom.totals, KEYBOARD) / idiom.totals.sum()
        moved = (pitches - shifts[:, None]).clip(0, KEYBOARD - 1)
        distances = abs(moved - shares @ np.arange(KEYBOARD))
        fits += (np.log(shares[moved] + 1e-3) - 0.05 * distances).mean(1) / len(heard)
    tonic = (key.tonic - home) % 12
    if not heard and is_sargam:
        fits = shifts == home + 12 * _SARGAM_OCTAVES[parts[min(parts)].voice]
    elif not heard:
        in_mode = idiom.symbols[idiom.tonics == tonic]
        usual = np.median(idiom.chords[in_mode if len(in_mode) else idiom.symbols], axis=0)
        distances = [usual[voice] - RANGES[part.voice].mean() for voice, part in parts.items()]
        fits = -abs(shifts + np.mean(distances))
    return Seating(idiom, parts, int(shifts[fits.argmax()]), tonic, not is_sargam)


def key_of_sa(idiom: Idiom, score: Score, tick: int, given: Key | None) -> Key:
    """Return the key on Sa whose signature is nearest to the style's scale.

    Unless the user has chosen it, Sa is where the style best explains the notes. An ordinary key
    finder would hear Yaman on C as G major.
    """
    shares = np.bincount(idiom.tunes % 12, idiom.totals, 12) / idiom.totals.sum()
    change = score.key_change_at(tick)
    if given or (change and change.chosen):
        sa = (given or score.signature_at(tick)).tonic
    else:
        number = score.bars.at(min(tick, score.end_tick)).number
        near = [score.bars.numbered(number + by).start_tick for by in (-_NEARBY_BARS, _NEARBY_BARS)]
        heard = np.zeros(12)
        for track in score.tracks:
            notes = pitched(track.notes[sounding(track.notes, *near)])
            heard += np.bincount(notes["pitch"] % 12, minlength=12)
        heard *= min(1, _NOTES_WEIGHED / max(heard.sum(), 1))
        # Only which notes belong is weighed: a phrase may dwell on any of them.
        fits = np.array([heard @ np.roll(np.where(shares > 0, 0, -4), sa) for sa in range(12)])
        fits[score.signature_at(tick).tonic] += _SIGNATURE_NATS
        sa = int(fits.argmax())
    mode = max(MODES, key=lambda mode: shares[list(Key.on(0, mode).scale)].sum())
    return Key.on(sa, mode)
