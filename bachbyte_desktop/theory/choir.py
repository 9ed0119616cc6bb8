"""Which voices a piece is written for, if it is part writing at all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from bachbyte_desktop.score.notes import Notes, end_ticks, pitched, where
from bachbyte_desktop.score.piece import VOICE_NAMES, Score
from bachbyte_desktop.score.track import SITAR, Track
from bachbyte_desktop.theory.voice_leading import RANGES

SOPRANO, ALTO, TENOR, BASS = range(4)

_VOICE_WORDS = (r"s|sop|sopran[oi]?s?", r"a|alt[oi]?s?", r"t|ten|tenor[eis]?", r"b|bass(es|o|i)?")
_OTHER_WORDS = {"i", "ii", "and", "voice", "voices", "solo"}
_MOST_VOICES = 8
_NOTES_SAMPLED = 200  # of each track, so that a long piece costs no more than a hymn
_COMMON_ENOUGH = 0.3  # of the onsets: a rare chord does not make another voice
# What tells singers from a keyboard or a band, in tracks whose names do not.
_MOST_THICKER_CHORDS, _MOST_WIDE_LEAPS, _MOST_QUICK_NOTES = 0.04, 0.15, 0.3
_FEWEST_NOTES_JUDGED = 24
_LEAST_IN_RANGE = 0.8


@dataclass(frozen=True)
class Voice:
    name: str
    track_index: int
    rank: int  # from the top, among the voices that share its track
    sharers: int
    part: int | None  # SOPRANO to BASS, or None for a line that is none of them


@dataclass(frozen=True)
class Lines:
    """What one track holds."""

    track: Track
    samples: tuple[Notes, ...]  # of each line, highest first
    is_singable: bool

    @classmethod
    def of(cls, track: Track, ticks_per_quarter: int) -> "Lines":
        sample = track.notes[:_NOTES_SAMPLED]
        notes = pitched(where(sample, sample["length_ticks"] > 0))
        if not len(notes):
            return cls(track, (), not len(sample))
        starts = notes["start_tick"]
        # A played note may linger a little into the next one.
        ends = end_ticks(notes) - notes["length_ticks"] // 4
        onsets = np.unique(starts)
        is_sounding = (starts <= onsets[:, None]) & (ends > onsets[:, None])  # (onset, note)
        depths = is_sounding.sum(1)
        count = sum((depths > depth).mean() >= _COMMON_ENOUGH for depth in range(_MOST_VOICES))
        # (chord, line): the notes at those onsets at which every line sounds
        chords = np.nonzero(is_sounding[depths == count])[1].reshape(-1, count)
        order = np.argsort(-notes["pitch"][chords], axis=1, kind="stable")
        lines = tuple(notes[rows] for rows in np.take_along_axis(chords, order, 1).T)

        def share(found: Sequence[bool] | np.ndarray) -> float:
            return float(np.sum(found)) / max(len(found), _FEWEST_NOTES_JUDGED)

        is_singable = (
            len(chords) > 0
            and share(depths > count) <= _MOST_THICKER_CHORDS
            and share(np.diff(onsets) * 3 < ticks_per_quarter) <= _MOST_QUICK_NOTES
            and all(share(abs(np.diff(line["pitch"])) > 7) <= _MOST_WIDE_LEAPS for line in lines)
            and all(_lies_in(line, RANGES.min(), RANGES.max()) for line in lines)
        )
        return cls(track, lines, is_singable)


def voices_named(track_name: str) -> tuple[int, ...]:
    """Return the parts in a name such as "Alto", "Soprano 2" or "T/B", and none for "Bass drum"."""
    parts = []
    for word in re.findall(r"[^\W\d_]+", track_name.lower()):
        named = [part for part, words in enumerate(_VOICE_WORDS) if re.fullmatch(words, word)]
        if not named and word not in _OTHER_WORDS:
            return ()
        parts += named
    return tuple(sorted(parts))


def choir_of(score: Score) -> tuple[Voice, ...]:
    return choir_from([Lines.of(track, score.ticks_per_quarter) for track in score.tracks])


def choir_from(tracks: Sequence[Lines]) -> tuple[Voice, ...]:
    """Return the voices, highest first, or none for music that the rules were not made for.

    Tracks named after voices are taken at their word. Any others count only if all of them could
    be sung, and together they make up no more than four parts.
    """
    named = {
        index: parts
        for index, lines in enumerate(tracks)
        if 0 < len(lines.samples) <= len(parts := voices_named(lines.track.name))
        and lines.track.program != SITAR  # a raga is held to no singer’s range
    }
    in_use = [index for index, lines in enumerate(tracks) if len(lines.track.notes)]
    taken = {part for parts in named.values() for part in parts}
    voices = [
        Voice(
            VOICE_NAMES[part] if len(parts) > 1 else tracks[i].track.name, i, rank, len(parts), part
        )
        for i, parts in named.items()
        for rank, part in enumerate(parts)
    ]
    guests = _unnamed_voices(tracks, [index for index in in_use if index not in named], taken)
    if not guests and len(taken) < 2 and len(named) < len(in_use):
        return ()  # a band's "Bass" is no singer
    places = sorted(
        [*((voice.part, voice) for voice in voices), *guests], key=lambda at: at[0] or 0
    )
    return tuple(voice for _, voice in places) if len(places) <= _MOST_VOICES else ()


def _unnamed_voices(
    tracks: Sequence[Lines], indexes: list[int], taken: set[int]
) -> list[tuple[int, Voice]]:
    """Return each line with the place, from SOPRANO to BASS, that its register gives it."""
    lines = [(i, rank, line) for i in indexes for rank, line in enumerate(tracks[i].samples)]
    vacant = [part for part in range(len(RANGES)) if part not in taken]
    if len(lines) > len(vacant) or not all(tracks[index].is_singable for index in indexes):
        return []
    lines.sort(key=lambda each: -each[2]["pitch"].mean())
    centres = [line["pitch"].mean() for _, _, line in lines]
    places = min(
        combinations(vacant, len(lines)),
        key=lambda parts: abs(RANGES[list(parts)].mean(1) - centres).sum(),
    )
    # Four men or a string quartet are not a mixed choir, and a lone tune is in no part.
    is_choir = len(lines) + len(taken) > 2 and all(
        _lies_in(line, *RANGES[place]) for place, (_, _, line) in zip(places, lines, strict=True)
    )
    voices = []
    for place, (index, rank, _) in zip(places, lines, strict=True):
        sharers = len(tracks[index].samples)
        name = tracks[index].track.name or f"Track {index + 1}"
        if is_choir and tracks[index].track.program != SITAR:
            voice = Voice(VOICE_NAMES[place], index, rank, sharers, place)
        else:
            voice = Voice(f"{name} {rank + 1}" if sharers > 1 else name, index, rank, sharers, None)
        voices.append((place, voice))
    return voices


def _lies_in(line: Notes, lowest: int, highest: int) -> bool:
    return bool(((line["pitch"] >= lowest) & (line["pitch"] <= highest)).mean() >= _LEAST_IN_RANGE)
