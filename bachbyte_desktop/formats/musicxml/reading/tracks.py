"""Puts the played notes into tracks: one for each part, or for each singer of a hymn."""

from dataclasses import replace

import numpy as np

from bachbyte_desktop.formats.musicxml.reading.header import Header
from bachbyte_desktop.formats.musicxml.reading.hymn import as_four_voices
from bachbyte_desktop.formats.musicxml.reading.playing import PlayedNote
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.notes import DRUM_CHANNEL, NO_NOTES, make_notes
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import Track


def with_tracks(score: Score, empty: list[Track], played: list[list[PlayedNote]]) -> Score:
    tracks, first_id = [], 0
    lyrics: dict[int, tuple[Syllable, ...]] = {}
    for track, notes in zip(empty, played, strict=True):
        written = [note.written for note in notes]
        rows = make_notes(
            [note.start_tick for note in notes],
            [max(note.end_tick - note.start_tick, 1) for note in notes],
            [note.pitch for note in written],
            id=np.arange(first_id, first_id + len(notes)),
            velocity=[note.velocity for note in notes],
            alter=[note.alter for note in written],
            staff=[note.staff for note in written],
            voice=_voices_by_staff([(note.staff, note.voice) for note in written]),
            channel=[DRUM_CHANNEL * note.is_drum for note in written],
        )
        tracks.append(replace(track, notes=rows if notes else NO_NOTES))
        lyrics |= {first_id + i: note.syllables for i, note in enumerate(notes) if note.syllables}
        first_id += len(notes)
    return replace(score, tracks=tuple(tracks), lyrics=lyrics, next_note_id=first_id)


def _voices_by_staff(places: list[tuple[int, int]]) -> list[int]:
    """Number each staff's voices from 1, where a file numbers them through the part."""
    numbers: dict[tuple[int, int], int] = {}
    counts: dict[int, int] = {}
    for staff, voice in sorted(set(places)):
        numbers[staff, voice] = counts[staff] = counts.get(staff, 0) + 1
    return [numbers[place] for place in places]


def arranged(score: Score, header: Header) -> Score:
    if header.layout != "open":
        return as_four_voices(score, is_known_hymn=header.layout == "hymn")
    tracks = list(score.tracks)
    for index, name in header.empty_tracks:
        tracks.insert(index, Track(name))
    return replace(score, tracks=tuple(tracks))
