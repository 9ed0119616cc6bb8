"""A note as it will be engraved: spelled, and with its syllables and place on the staff."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bachbyte_desktop.formats.musicxml.writing.clefs import PERCUSSION
from bachbyte_desktop.score.key import KeyChange
from bachbyte_desktop.score.lyrics import Lyrics, Syllable
from bachbyte_desktop.score.notes import DRUM_CHANNEL, Notes, end_ticks
from bachbyte_desktop.theory.spelling import alter_of, octave_of, spell

LETTERS = "CDEFGAB"
# Where drummers expect each General MIDI key, in steps above C0. Any other goes on the middle line.
_DRUM_STEPS = {35: 30, 36: 31, 37: 35, 38: 35, 39: 35, 40: 35, 41: 32, 42: 39, 43: 33, 44: 29}
_DRUM_STEPS |= {45: 34, 46: 39, 47: 36, 48: 37, 49: 40, 50: 38, 51: 38, 52: 41, 53: 38, 55: 41}
_DRUM_STEPS |= {57: 41, 59: 38}


@dataclass(slots=True, eq=False)
class Tone:
    id: int
    start_tick: int
    end_tick: int
    pitch: int
    step: int  # lines and spaces above C0
    alter: int
    velocity: int
    voice: int
    staff: int
    is_drum: bool
    # Each with whether it carries on a word.
    syllables: tuple[tuple[Syllable, bool], ...] = ()
    ends_melismas: tuple[int, ...] = ()  # the verses whose extender lines stop here


def tones_of(notes: Notes, spelling_keys: Sequence[KeyChange], lyrics: Lyrics) -> list[Tone]:
    """Return one track's tones in order. The first key is at tick 0."""
    edges = np.searchsorted(notes["start_tick"], [each.tick for each in spelling_keys[1:]])
    sections = zip(np.split(notes, edges), spelling_keys, strict=True)
    fifths = np.concatenate([spell(section, change.key) for section, change in sections])
    pitches = notes["pitch"].astype(np.int64)
    steps = 7 * octave_of(pitches, fifths) + fifths * 4 % 7
    is_drum = notes["channel"] == DRUM_CHANNEL
    drum_keys = pitches[is_drum].tolist()
    steps[is_drum] = [_DRUM_STEPS.get(key, PERCUSSION.middle_step) for key in drum_keys]
    columns = (
        *(notes["id"], notes["start_tick"], end_ticks(notes), pitches, steps, alter_of(fifths)),
        *(notes["velocity"], notes["voice"], notes["staff"], is_drum),
    )
    tones = list(map(Tone, *(column.tolist() for column in columns)))
    if lyrics:
        _add_syllables(tones, lyrics)
    return tones


def _add_syllables(tones: list[Tone], lyrics: Lyrics) -> None:
    open_words: dict[int, bool] = {}  # by verse
    melismas: dict[int, Tone] = {}  # by verse, the last tone so far over an extender line
    for tone in tones:
        sung = [each for each in lyrics.get(tone.id, ()) if each.text.strip()]
        tone.syllables = tuple((each, open_words.get(each.verse, False)) for each in sung)
        for verse, last in list(melismas.items()):
            if tone.start_tick > last.end_tick or any(each.verse == verse for each in sung):
                melismas.pop(verse).ends_melismas += (verse,)
            elif tone.start_tick == last.end_tick:
                melismas[verse] = tone
        open_words.update((each.verse, each.hyphen) for each in sung)
        melismas.update((each.verse, tone) for each in sung if each.extended)
    for verse, last in melismas.items():
        last.ends_melismas += (verse,)
