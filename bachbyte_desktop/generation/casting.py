"""Deciding which of the four voices each line of the user's music is, and where new ones go."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.lines import lines_of
from bachbyte_desktop.generation.request import Part
from bachbyte_desktop.generation.sketch import BASS, SOPRANO, VOICES
from bachbyte_desktop.score.notes import DRUM_CHANNEL, NoteIds, Notes, pitched, sounding, where
from bachbyte_desktop.score.piece import VOICE_NAMES, Score
from bachbyte_desktop.score.track import Track
from bachbyte_desktop.theory.choir import voices_named
from bachbyte_desktop.theory.quantising import tidy_timing

ALL_VOICES = frozenset(range(VOICES))
LOWEST_TUNE = 59  # a line that centres below this is not taken for a soprano
_CENTRES = (70, 64, 58, 49)
_LETTERS = "SATB"


def parse_voices(text: str) -> frozenset[int]:
    """Read voices from their names or initials, such as "alto, tenor", "ATB" or "s, b"."""
    if named := voices_named(text):  # first, since "bass" is also four initials
        return frozenset(named)
    letters = re.sub(r"[\s,]", "", text.upper())
    if not letters or set(letters) - set(_LETTERS):
        raise BachByteError(f'"{text}" does not name voices; write them like ATB or alto.')
    return frozenset(_LETTERS.index(letter) for letter in letters)


def voice_tracks(score: Score) -> dict[int, int]:
    """Return the index of the first track named after each voice, for those that have one."""
    found: dict[int, int] = {}
    for index, track in enumerate(score.tracks):
        named = voices_named(track.name)
        if len(named) == 1 and DRUM_CHANNEL not in track.notes["channel"][:1]:
            found.setdefault(named[0], index)
    return found


def voices_by_track(score: Score) -> dict[int, int]:
    return {index: voice for voice, index in voice_tracks(score).items()}


def cast(score: Score, start_tick: int, end_tick: int, ids: NoteIds | None = None) -> list[Part]:
    """Return the parts that sound in a stretch, highest first, with nothing free yet.

    With ids, only their tracks are cast, along with those named after the remaining voices.
    """
    lines = _tidy_lines(score, start_tick, end_tick)
    chosen = [
        (index, line) for index, line in lines if ids is None or np.isin(line["id"], ids).any()
    ]
    if not chosen:
        return []
    named = voices_by_track(score)
    indexes = [index for index, _ in chosen]
    if len(set(indexes)) == len(indexes) and all(index in named for index in indexes):
        voices: Sequence[int] = [named[index] for index in indexes]
    else:
        chosen = _outer_and_busiest(chosen)
        voices = _by_register([float(np.median(line["pitch"])) for _, line in chosen])
    parts = {voice: Part(voice, *each) for voice, each in zip(voices, chosen, strict=True)}
    if all(named.get(part.track_index) == voice for voice, part in parts.items()):
        for index, line in lines:
            if index in named:
                parts.setdefault(named[index], Part(named[index], index, line))
    return [parts[voice] for voice in sorted(parts)]


def with_voices(
    score: Score, parts: list[Part], voices: Collection[int]
) -> tuple[Score, list[Part]]:
    """Add a part for each voice that has none, in that voice's track or else in a new one."""
    for voice in sorted(set(voices) - {part.voice for part in parts}):
        index = voice_tracks(score).get(voice)
        if index is None or any(part.track_index == index for part in parts):
            index = _place_for(voice, parts, score)
            neighbour = score.tracks[parts[0].track_index] if parts else Track("")
            added = Track(VOICE_NAMES[voice], program=neighbour.program, bank=neighbour.bank)
            score = replace(score, tracks=(*score.tracks[:index], added, *score.tracks[index:]))
            parts = [
                replace(part, track_index=part.track_index + (part.track_index >= index))
                for part in parts
            ]
        parts = sorted([*parts, Part(voice, index)], key=lambda part: part.voice)
    return score, parts


def _place_for(voice: int, parts: list[Part], score: Score) -> int:
    above = [part.track_index + 1 for part in parts if part.voice < voice]
    return max(above) if above else min((p.track_index for p in parts), default=len(score.tracks))


def _tidy_lines(score: Score, start_tick: int, end_tick: int) -> list[tuple[int, Notes]]:
    tracks = []
    for track in score.tracks:
        wanted = sounding(track.notes, start_tick, end_tick) & (track.notes["length_ticks"] > 0)
        tracks.append(Track(track.name, pitched(where(track.notes, wanted))))
    tidy = tidy_timing(replace(score, tracks=tuple(tracks)))
    return [(i, line) for i, track in enumerate(tidy.tracks) for line in lines_of(track.notes)]


def _outer_and_busiest(lines: list[tuple[int, Notes]]) -> list[tuple[int, Notes]]:
    """Return at most four lines, highest first."""
    lines = sorted(lines, key=lambda each: -each[1]["pitch"].mean())
    inner = sorted(range(1, len(lines) - 1), key=lambda rank: -len(lines[rank][1]))
    return [lines[rank] for rank in sorted({0, *inner[: VOICES - 2], len(lines) - 1})]


def _by_register(centres: list[float]) -> tuple[int, ...]:
    """Return the voices that suit lines with these median pitches, which are highest first."""

    def misfit(voices: tuple[int, ...]) -> float:
        distance = sum(abs(centre - _CENTRES[v]) for centre, v in zip(centres, voices, strict=True))
        carries_tune = voices[0] == SOPRANO and (centres[0] >= LOWEST_TUNE or len(centres) > 1)
        return distance - 100 * carries_tune - 3 * (voices[-1] == BASS)

    return min(combinations(range(VOICES), len(centres)), key=misfit)
