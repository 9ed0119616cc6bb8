"""Short ways to ask for music and to look at the answer."""

from itertools import combinations

import numpy as np

from bachbyte_desktop.generation.settings import Model, Settings
from bachbyte_desktop.generation.takes import generate
from bachbyte_desktop.score.notes import end_ticks, sounding, where
from bachbyte_desktop.theory.voice_leading import parallel

BOTH_KINDS = [Model.MARKOV2, Model.RNN]
TUNE = "C5 G4 A4:1/2 B4:1/2 C5 D5:3/2 E5:1/2 D5:2 E5 C5 A4:1/2 B4:1/2 C5 B4 A4 G4:2"
HYMN = (
    "E4 G4 C5 C5 A4 B4 C5:2",
    "C4 D4 E4 G4 F4 F4 E4:2",
    "G3 G3 G3 C4 D4 D4 C4:2",
    "C3 B2 C3 E3 F3 G3 C3:2",
)


def take(request, model=Model.RNN, **settings):
    return generate(request, Settings(model=model, takes=1, **settings))[0]


def ids_of(score, track=None, start_tick=0, end_tick=2**40):
    notes = score.all_notes() if track is None else score.tracks[track].notes
    return np.array(
        notes["id"][(notes["start_tick"] >= start_tick) & (notes["start_tick"] < end_tick)]
    )


def new_notes(take, track):
    notes = take.score.tracks[track].notes
    return where(notes, np.isin(notes["id"], take.ids))


def tracks_written(take):
    return [index for index in range(len(take.score.tracks)) if len(new_notes(take, index))]


def chord_at(score, tick):
    """Return the pitches sounding at a tick, track by track."""
    notes = score.all_notes()
    return notes["pitch"][sounding(notes, tick, tick + 1)].tolist()


def pitch_classes_at(score, tick):
    return {pitch % 12 for pitch in chord_at(score, tick)}


def overlaps_itself(notes):
    return bool((notes["start_tick"][1:] < end_ticks(notes)[:-1]).any())


def parallel_count(score):
    chords = [chord_at(score, tick) for tick in np.unique(score.all_notes()["start_tick"])]
    voices = np.array([chord if len(chord) == 4 else [0] * 4 for chord in chords]).T
    return sum(parallel(a[:-1], b[:-1], a[1:], b[1:]).sum() for a, b in combinations(voices, 2))
