"""Deals a piece's tracks onto parts and staves: an open score, or a hymn on two staves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest
from typing import Literal

from bachbyte_desktop.formats.musicxml.writing import clefs
from bachbyte_desktop.formats.musicxml.writing.tones import Tone, tones_of
from bachbyte_desktop.formats.musicxml.writing.voices import MOST_VOICES, Voice, voices_of
from bachbyte_desktop.score.bars import Bars
from bachbyte_desktop.score.key import KeyChange
from bachbyte_desktop.score.notes import DRUM_CHANNEL
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import Track

Layout = Literal["open", "hymn"]

_PIANOS = range(8)  # General MIDI's programs, the harpsichord among them
_MIDDLE_C = 60
_LOWEST_SUNG_PITCH = 21
# Beyond these, a note needs several ledger lines in the treble clef or the bass.
_BELOW_TREBLE_PITCH, _ABOVE_BASS_PITCH = 53, 67
_FAR_NOTES_SHARE = 0.03


@dataclass(frozen=True)
class Staff:
    clef: clefs.Clef
    voices: list[Voice]
    may_change_clef: bool = False
    has_fermatas_below: bool = False


@dataclass(frozen=True)
class Part:
    name: str
    track: Track  # whose sound it has
    staves: list[Staff]
    drum_keys: tuple[int, ...] = ()
    written_octaves_up: int = 0  # MusicXML has no octave below 0, though MIDI has


def suits_hymn_layout(score: Score) -> bool:
    sung = [track for track in score.tracks if len(track.notes)]
    notes = score.all_notes()
    can_be_sung = (notes["channel"] != DRUM_CHANNEL) & (notes["pitch"] >= _LOWEST_SUNG_PITCH)
    return len(sung) in (3, 4) and bool(can_be_sung.all())


def open_score_parts(score: Score, keys: Sequence[KeyChange]) -> Iterator[Part]:
    """Yield a part for each track with notes, or for every track of an empty piece."""
    hands = _hands(score)
    for index, track in enumerate(score.tracks or (Track("Melody"),)):
        tones = tones_of(track.notes, keys, score.lyrics)
        drums = [tone for tone in tones if tone.is_drum]
        pitched = [tone for tone in tones if not tone.is_drum]
        if pitched or not score.note_count:
            octaves_up = -min([0, *(tone.step // 7 for tone in pitched)])
            for tone in pitched if octaves_up else ():
                tone.step += 7 * octaves_up
            staves = _with_spare_staves(_staves(track.name, pitched, score.bars, index in hands))
            yield Part(track.name, track, staves, (), octaves_up)
        if drums:
            staves = _with_spare_staves([Staff(clefs.PERCUSSION, voices_of(drums, score.bars))])
            yield Part(track.name, track, staves, tuple(sorted({tone.pitch for tone in drums})))


def hymn_parts(score: Score, keys: Sequence[KeyChange]) -> Iterator[Part]:
    """Yield two staves. Only the highest voice that has words shows them, under the first."""
    tracks = [track for track in score.tracks if len(track.notes)]
    words = next((t for t in tracks if not score.lyrics.keys().isdisjoint(t.notes["id"])), None)
    for pair, clef in ((tracks[:2], clefs.TREBLE), (tracks[2:], clefs.BASS)):
        by_track = [
            voices_of(tones_of(t.notes, keys, score.lyrics if t is words else {}), score.bars, 1)
            for t in pair
        ]
        voices = [voice for rank in zip_longest(*by_track) for voice in rank if voice]
        staff = Staff(clef, voices, has_fermatas_below=clef == clefs.BASS)
        yield Part(" and ".join(track.name for track in pair), pair[0], [staff])


def _with_spare_staves(staves: list[Staff]) -> list[Staff]:
    """Notation programs drop a staff's fifth voice, so notes doubled that often spill over."""
    return [
        replace(staff, voices=staff.voices[first : first + MOST_VOICES])
        for staff in staves
        for first in range(0, len(staff.voices) or 1, MOST_VOICES)
    ]


def _hands(score: Score) -> list[int]:
    """Return the two tracks on one channel that are a piano's staves, as MIDI exports have them."""
    pianos = {
        index: (track.program, int(track.notes["channel"][0]))
        for index, track in enumerate(score.tracks)
        if len(track.notes) and track.program in _PIANOS and not track.notes["staff"][0]
    }
    counts = Counter(pianos.values())
    return [index for index, sound in pianos.items() if counts[sound] == 2]


def _staves(name: str, tones: list[Tone], bars: Bars, is_one_hand: bool) -> list[Staff]:
    groups = [tones] if is_one_hand else _by_staff(tones, bars)
    if len(groups) == 1:
        steps = [tone.step for tone in tones]
        usual = clefs.usual_clef(name, steps)
        keeps_clef = usual is not None or any(tone.syllables for tone in tones)
        clef = usual or clefs.fitting_clef(steps)
        return [Staff(clef, voices_of(tones, bars), may_change_clef=not keeps_clef)]
    return [
        Staff(clefs.BASS if index else clefs.TREBLE, voices_of(group, bars), True, index > 0)
        for index, group in enumerate(groups)
    ]


def _needs_two_hands(tones: list[Tone], bars: Bars) -> bool:
    """Whether there are chords, and bars for which neither clef would do."""
    few = _FAR_NOTES_SHARE * len(tones)
    if sum(later.start_tick < tone.end_tick for tone, later in pairwise(tones)) <= few:
        return False
    low = Counter(bars.line_from(t.start_tick + 1) for t in tones if t.pitch < _BELOW_TREBLE_PITCH)
    high = Counter(bars.line_from(t.start_tick + 1) for t in tones if t.pitch > _ABOVE_BASS_PITCH)
    return (low & high).total() > few


def _by_staff(tones: list[Tone], bars: Bars) -> list[list[Tone]]:
    written = sorted({tone.staff for tone in tones} - {0})
    if len(written) < 2:
        if written or not _needs_two_hands(tones, bars):
            return [tones]
        written = [1, 2]
    groups: dict[int, list[Tone]] = {staff: [] for staff in written}
    for tone in tones:
        groups[tone.staff or written[tone.pitch < _MIDDLE_C]].append(tone)
    return list(groups.values())
