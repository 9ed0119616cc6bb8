"""Opens MusicXML, plain or zipped, as the notes that a performer would play."""

from lxml import etree
from lxml.etree import _Element as Element

from bachbyte_desktop.formats import limits
from bachbyte_desktop.formats.musicxml.container import score_tree
from bachbyte_desktop.formats.musicxml.reading.fermatas import fermata_ticks
from bachbyte_desktop.formats.musicxml.reading.header import header_of
from bachbyte_desktop.formats.musicxml.reading.instruments import instruments_of
from bachbyte_desktop.formats.musicxml.reading.measure import Measure
from bachbyte_desktop.formats.musicxml.reading.omissions import omissions
from bachbyte_desktop.formats.musicxml.reading.part import PartReader
from bachbyte_desktop.formats.musicxml.reading.playing import PlayedNote, played_notes
from bachbyte_desktop.formats.musicxml.reading.resolution import resolution_for
from bachbyte_desktop.formats.musicxml.reading.timing import Timing
from bachbyte_desktop.formats.musicxml.reading.tracks import arranged, with_tracks
from bachbyte_desktop.formats.outcome import FormatError, Opened, left_out
from bachbyte_desktop.progress import Progress, stage, unwatched
from bachbyte_desktop.score.key import KeyChange
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.tempo import DEFAULT_QUARTERS_PER_MINUTE, TempoChange


def read(data: bytes, progress: Progress = unwatched) -> Opened:
    root = score_tree(data, stage(progress, 0, 0.2))
    dropped = omissions(root)
    etree.strip_tags(root, etree.Entity)  # or the text after each would be lost too
    elements = root.findall("part")
    if not elements:
        raise FormatError("it has no parts")
    limits.check_count(len(elements), limits.MOST_TRACKS, "tracks")
    ticks_per_quarter = resolution_for(elements)
    instruments = instruments_of(root, elements)
    readers = [PartReader(ticks_per_quarter, each.drum_keys, dropped) for each in instruments]
    parts = _measures(readers, elements, stage(progress, 0.2, 0.8))
    timing = Timing(parts, ticks_per_quarter)
    _check_played_size(parts, timing, ticks_per_quarter)
    played: list[list[PlayedNote]] = []
    for measures in parts:
        progress(0.8 + 0.2 * len(played) / len(parts))
        played.append(played_notes(measures, timing, ticks_per_quarter))
    header = header_of(root)
    marked = Score(
        ticks_per_quarter=ticks_per_quarter,
        meters=timing.meter_changes(),
        tempos=_tempos(timing),
        keys=_keys(readers, parts, timing),
        fermatas=fermata_ticks(parts, played, timing),
        title=header.title,
        composer=header.composer,
    )
    by_part = with_tracks(marked, [each.track for each in instruments], played)
    score = arranged(by_part, header)
    guesses = _guesses(root, timing, is_split=not header.layout and score is not by_part)
    return Opened(score, (*guesses, *left_out(dropped)))


def _tempos(timing: Timing) -> tuple[TempoChange, ...]:
    tempos = {0: float(DEFAULT_QUARTERS_PER_MINUTE)}
    tempos.update(timing.changes(timing.measures, lambda each: each.tempos))
    return tuple(TempoChange.of(*each) for each in tempos.items())


def _keys(
    readers: list[PartReader], parts: list[list[Measure]], timing: Timing
) -> tuple[KeyChange, ...]:
    """A concert-pitch part has the piece's own key signature."""
    ranked = sorted(
        zip(readers, parts, strict=True), key=lambda pair: pair[0].pitches.is_transposing
    )
    keyed = next((part for _, part in ranked if any(m.keys and m.notes for m in part)), parts[0])
    return tuple(KeyChange(*each) for each in timing.changes(keyed, lambda each: each.keys))


def _guesses(root: Element, timing: Timing, is_split: bool) -> list[str]:
    guesses = {
        "Repeats are played out.": len(timing.visits) > len(timing.measures),
        "Grace notes became short notes.": next(root.iter("grace"), None) is not None,
        f"There is no time signature, so {timing.guessed_meter} is used.": timing.guessed_meter,
        "The two staves are split into four voices.": is_split,
    }
    return [text for text, is_made in guesses.items() if is_made]


def _measures(
    readers: list[PartReader], elements: list[Element], progress: Progress
) -> list[list[Measure]]:
    counts = [len(element) for element in elements]
    limits.check_count(max(counts), limits.MOST_BARS, "bars")
    limits.check_staff_bars(max(counts) * len(counts))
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
    limits.check_staff_bars(staff_bars)
    longest = max((n.length_ticks for part in parts for m in part for n in m.notes), default=0)
    limits.check_length(max(timing.start_ticks[-1], longest), ticks_per_quarter)
