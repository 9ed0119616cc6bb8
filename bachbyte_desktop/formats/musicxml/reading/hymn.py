"""Recognises four voices written on two staves, and gives each its own track."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.score.notes import DRUM_CHANNEL, Notes, changed, end_ticks, where
from bachbyte_desktop.score.piece import VOICE_NAMES, Score
from bachbyte_desktop.score.track import PIPE_ORGAN, Track

_SUNG_RANGES = (range(52, 85), range(33, 73))  # of the upper staff and the lower
_LEAST_SHARE_IN_TWO_PARTS = 0.6
_MOST_SHARE_IN_MORE_PARTS = 0.1


def as_four_voices(score: Score, is_known_hymn: bool) -> Score:
    """Return the score itself if it is anything but a two-stave hymn."""
    staves = [
        (track, where(track.notes, track.notes["staff"] == staff))
        for track in score.tracks
        for staff in np.unique(track.notes["staff"])
    ]
    if len(staves) != 2:
        return score
    if not is_known_hymn and not all(map(_is_two_singers, (n for _, n in staves), _SUNG_RANGES)):
        return score
    tracks: list[Track] = []
    for (track, notes), is_bass_staff in zip(staves, (False, True), strict=True):
        upper = notes["voice"] == 1 if is_known_hymn else _upper_voice(notes, is_bass_staff)
        notes = changed(notes, staff=1, voice=1)
        for wanted in (upper, ~upper):
            name = VOICE_NAMES[len(tracks)]
            program = track.program if is_known_hymn else track.program or PIPE_ORGAN
            tracks.append(replace(track, name=name, notes=where(notes, wanted), program=program))
    return replace(score, tracks=tuple(tracks))


def _sounding_with(notes: Notes) -> NDArray[np.intp]:
    """Count the notes that sound as each one starts, itself included."""
    starts = notes["start_tick"]
    ended = np.searchsorted(np.sort(end_ticks(notes)), starts, "right")
    return np.searchsorted(starts, starts, "right") - ended


def _is_two_singers(notes: Notes, sung_range: range) -> bool:
    counts = _sounding_with(notes)
    return bool(
        notes["pitch"].min() in sung_range
        and notes["pitch"].max() in sung_range
        and (notes["channel"] != DRUM_CHANNEL).all()
        and (counts == 2).mean() >= _LEAST_SHARE_IN_TWO_PARTS
        and (counts > 2).mean() <= _MOST_SHARE_IN_MORE_PARTS
    )


def _upper_voice(notes: Notes, is_bass_staff: bool) -> NDArray[np.bool_]:
    """Mark the upper singer's notes: by written voice where there are two, else by pitch."""
    starts, ends = notes["start_tick"].tolist(), end_ticks(notes).tolist()
    pitches, voices = notes["pitch"].tolist(), notes["voice"].tolist()
    numbers = sorted(set(voices), key=lambda v: -notes["pitch"][notes["voice"] == v].mean())
    heights = [(-numbers.index(voice), pitch) for voice, pitch in zip(voices, pitches, strict=True)]
    above, below = np.zeros((2, len(notes)), np.int64)
    sounding: list[int] = []
    for index, start in enumerate(starts):
        sounding = [other for other in sounding[-8:] if ends[other] > start]
        for other in sounding:
            higher, lower = (index, other) if heights[index] > heights[other] else (other, index)
            above[higher] += 1
            below[lower] += 1
        sounding.append(index)
    # A note on its own is a unison or a solo, and goes to the outer voice unless it says not.
    alone = (above == 0) & (below == 0)
    in_first_voice = notes["voice"] == numbers[0]
    mostly_chords = in_first_voice.mean() > 0.75
    upper_alone = in_first_voice & (not (is_bass_staff and mostly_chords))
    upper: NDArray[np.bool_] = np.where(alone, upper_alone, below == 0)
    return upper
