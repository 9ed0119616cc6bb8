"""Opens MusicXML, plain or zipped, as the notes that a performer would play."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import lcm

import numpy as np
from lxml.etree import _Element as Element

from bachbyte_desktop.formats import limits
from bachbyte_desktop.formats.musicxml.container import score_tree
from bachbyte_desktop.formats.musicxml.reading.fermatas import fermata_ticks
from bachbyte_desktop.formats.musicxml.reading.header import Header, header_of
from bachbyte_desktop.formats.musicxml.reading.hymn import as_four_voices
from bachbyte_desktop.formats.musicxml.reading.instruments import instruments_of
from bachbyte_desktop.formats.musicxml.reading.measure import Measure
from bachbyte_desktop.formats.musicxml.reading.part import PartReader
from bachbyte_desktop.formats.musicxml.reading.playing import PlayedNote, played_notes
from bachbyte_desktop.formats.musicxml.reading.timing import Timing
from bachbyte_desktop.formats.musicxml.reading.values import number
from bachbyte_desktop.formats.outcome import FormatError, Opened, left_out
from bachbyte_desktop.formats.stages import stage
from bachbyte_desktop.progress import Progress, unwatched
from bachbyte_desktop.score.key import KeyChange
from bachbyte_desktop.score.lyrics import Syllable
from bachbyte_desktop.score.notes import DRUM_CHANNEL, NO_NOTES, make_notes
from bachbyte_desktop.score.piece import DEFAULT_TICKS_PER_QUARTER, Score
from bachbyte_desktop.score.tempo import DEFAULT_QUARTERS_PER_MINUTE, TempoChange
from bachbyte_desktop.score.track import Track

_FINEST_TICKS_PER_QUARTER = 30_240  # divides by 2 to 10, and fits in a MIDI file
_NOT_KEPT = {
    "harmony": "chord symbols",
    "figured-bass": "figured bass",
    "slur": "slurs",
    "articulations": "articulation",
    "ornaments": "ornaments",
    "wedge": "hairpins",
    "pedal": "pedal marks",
    "words": "text directions",
}


def read(data: bytes, progress: Progress = unwatched) -> Opened:
    root = score_tree(data, stage(progress, 0, 0.2))
    elements = root.findall("part")
    if not elements:
        raise FormatError("it has no parts")
    limits.check_count(len(elements), limits.MOST_TRACKS, "tracks")
    ticks_per_quarter = _resolution(elements)
    instruments = instruments_of(root, elements)
    dropped = {name for tag, name in _NOT_KEPT.items() if next(root.iter(tag), None) is not None}
    readers = [PartReader(ticks_per_quarter, each.drum_keys, dropped) for each in instruments]
    parts = _measures(readers, elements, stage(progress, 0.2, 0.8))
    timing = Timing(parts, ticks_per_quarter)
    _check_played_size(parts, timing, ticks_per_quarter)
    played: list[list[PlayedNote]] = []
    for measures in parts:
        progress(0.8 + 0.2 * len(played) / len(parts))
        played.append(played_notes(measures, timing, ticks_per_quarter))

    # A concert-pitch part has the piece's own key signature.
    ranked = sorted(zip(readers, parts, strict=True), key=lambda pair: pair[0].is_transposing)
    keyed = next((part for _, part in ranked if any(m.keys and m.notes for m in part)), parts[0])
    tempos = {0: float(DEFAULT_QUARTERS_PER_MINUTE)}
    tempos.update(timing.changes(timing.measures, lambda each: each.tempos))
    header = header_of(root)
    score = Score(
        ticks_per_quarter=ticks_per_quarter,
        meters=timing.meter_changes(),
        tempos=tuple(TempoChange.of(*each) for each in tempos.items()),
        keys=tuple(KeyChange(*each) for each in timing.changes(keyed, lambda each: each.keys)),
        fermatas=fermata_ticks(parts, played, timing),
        title=header.title,
        composer=header.composer,
    )
    score = _with_tracks(score, [each.track for each in instruments], played)
    arranged = _arranged(score, header)
    guesses = {
        "Repeats are played out.": len(timing.visits) > len(timing.measures),
        "Grace notes became short notes.": next(root.iter("grace"), None) is not None,
        f"There is no time signature, so {timing.guessed_meter} is used.": timing.guessed_meter,
        "The two staves are split into four voices.": not header.layout and arranged is not score,
    }
    return Opened(arranged, (*(text for text, made in guesses.items() if made), *left_out(dropped)))


def _resolution(parts: Sequence[Element]) -> int:
    """Return the ticks in a quarter note that hold every duration exactly, within reason."""
    ticks_per_quarter = DEFAULT_TICKS_PER_QUARTER
    for part in parts:
        divisions = {round(number(each.text)) for each in part.iter("divisions")} - {0}
        if all(ticks_per_quarter % each == 0 for each in divisions):
            continue
        durations = {round(number(text)) for text in {e.text for e in part.iter("duration")}}
        step = int(np.gcd.reduce([0, *durations]))
        for each in divisions:
            ticks_per_quarter = lcm(ticks_per_quarter, Fraction(step, each).denominator)
            if ticks_per_quarter > _FINEST_TICKS_PER_QUARTER:
                return _FINEST_TICKS_PER_QUARTER
    return ticks_per_quarter


def _measures(
    readers: list[PartReader], elements: list[Element], progress: Progress
) -> list[list[Measure]]:
    counts = [len(element) for element in elements]
    limits.check_count(max(counts), limits.MOST_BARS, "bars")
    limits.check_count(max(counts) * len(counts), limits.MOST_STAFF_BARS, "bars in all its parts")
    parts: list[list[Measure]] = []
    for reader, element, count in zip(readers, elements, counts, strict=True):
        parts.append([])
        for measure in reader.measures(element):
            progress((len(parts) - 1 + len(parts[-1]) / count) / len(elements))
            parts[-1].append(measure)
    return parts


def _check_played_size(parts: list[list[Measure]], timing: Timing, ticks_per_quarter: int) -> None:
    counts = [0] * len(timing.measures)
    for measures in parts:
        for index, measure in enumerate(measures):
            counts[index] += len(measure.notes)
    limits.check_count(
        sum(counts[each.measure_index] for each in timing.visits), limits.MOST_NOTES, "notes"
    )
    staff_bars = len(timing.visits) * len(parts)
    limits.check_count(staff_bars, limits.MOST_STAFF_BARS, "bars in all its parts")
    longest = max((n.length_ticks for part in parts for m in part for n in m.notes), default=0)
    limits.check_length(max(timing.start_ticks[-1], longest), ticks_per_quarter)


def _with_tracks(score: Score, empty: list[Track], played: list[list[PlayedNote]]) -> Score:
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


def _arranged(score: Score, header: Header) -> Score:
    if header.layout != "open":
        return as_four_voices(score, is_known_hymn=header.layout == "hymn")
    tracks = list(score.tracks)
    for index, name in header.empty_tracks:
        tracks.insert(index, Track(name))
    return replace(score, tracks=tuple(tracks))
