"""Opening and saving each format, beside mido and music21, and as pieces grow."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import mido
import numpy as np

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats import limits
from bachbyte_desktop.formats.files import FORMATS, MIDI, PROJECT, read_file, write_file
from bachbyte_desktop.formats.midi import writer as midi_writer
from bachbyte_desktop.score.edits import add_notes
from bachbyte_desktop.score.notes import make_notes
from bachbyte_desktop.score.piece import Score
from benchmarks.figures import Figure, median_ms, public_files

_VOICE_PITCHES = (72, 65, 58, 48)


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield from _projects(folder)
        yield from _growth(folder)
        yield from _refusals(folder)
        yield _beside_music21(folder)
        yield from _beside_mido(folder)


def _piece(note_count: int) -> Score:
    """Four wandering voices in mixed note values, with varied velocities."""
    score, chance = Score(), np.random.default_rng(note_count)
    count = note_count // len(_VOICE_PITCHES)
    for index, centre in enumerate(_VOICE_PITCHES):
        lengths = chance.choice([1, 2, 2, 4, 4, 4, 6, 8], count) * score.ticks_per_quarter // 4
        pitches = centre + chance.integers(-6, 7, count)
        velocities = chance.integers(50, 110, count)
        notes = make_notes(np.cumsum(lengths) - lengths, lengths, pitches, velocity=velocities)
        score = add_notes(score, index, notes)
    return score


def _projects(folder: Path) -> Iterator[Figure]:
    path = folder / f"large{PROJECT.extensions[0]}"
    for verb, work in _saving_and_opening(_piece(100_000), path):
        yield Figure(f"{verb} a project of 100,000 notes", median_ms(work, 3), "ms", at_most=500)


def _saving_and_opening(score: Score, path: Path) -> list[tuple[str, Callable[[], object]]]:
    return [("Save", partial(write_file, score, path)), ("Open", partial(read_file, path))]


def _growth(folder: Path) -> Iterator[Figure]:
    for kind in FORMATS:
        count = 10_000 if kind in (PROJECT, MIDI) else 2_000
        small, large = (
            _saving_and_opening(_piece(notes), folder / f"{notes}{kind.extensions[0]}")
            for notes in (count, 10 * count)
        )
        for (verb, small_work), (_, large_work) in zip(small, large, strict=True):
            name = f"{verb} {kind.name}: time for {10 * count:,} notes over {count:,}"
            yield Figure(name, median_ms(large_work, 3) / median_ms(small_work), "×", at_most=12)


def _refusals(folder: Path) -> Iterator[Figure]:
    pitch = b"<note><pitch><step>C</step><octave>4</octave></pitch><duration>1</duration></note>"
    measures = (b"<measure>" + pitch * 8 + b"</measure>") * (limits.MOST_NOTES // 8 + 1)
    too_long = {
        "a.mid": midi_writer.write(_piece(limits.MOST_NOTES + 4)).data,
        "a.musicxml": b"<score-partwise><part>" + measures + b"</part></score-partwise>",
    }
    for name, data in too_long.items():
        path = folder / name
        path.write_bytes(data)
        start, seconds = time.perf_counter(), float("inf")
        try:
            read_file(path)
        except BachByteError:
            seconds = time.perf_counter() - start
        yield Figure(
            f"Refuse a {path.suffix} file past the limit of notes", seconds, "s", at_most=2
        )


def _beside_music21(folder: Path) -> Figure:
    from music21 import note, stream

    score, path = _piece(5_000), folder / "written.musicxml"
    theirs = stream.Score()
    for track in score.tracks:
        part = stream.Part()
        for length, pitch in track.notes[["length_ticks", "pitch"]].tolist():
            part.append(note.Note(pitch, quarterLength=length / score.ticks_per_quarter))
        theirs.insert(0, part)
    start = time.perf_counter()
    theirs.write("musicxml", path)
    their_ms = 1000 * (time.perf_counter() - start)
    speed = their_ms / median_ms(partial(write_file, score, path), 3)
    return Figure("Write 5,000 notes of MusicXML: speed over music21's", speed, "×", at_least=3)


def _beside_mido(folder: Path) -> Iterator[Figure]:
    def share(paths: list[Path]) -> float:
        ours = median_ms(lambda: [read_file(path) for path in paths], 3)
        return ours / median_ms(lambda: [mido.MidiFile(path) for path in paths], 3)

    write_file(_piece(50_000), large := folder / "large.mid")
    yield Figure("Open 50,000 notes of MIDI: time over mido's", share([large]), "×", at_most=1.5)
    # The rest are conformance tests of a few notes each, some of which mido refuses.
    paths = [p for p in public_files("files", "midi").glob("*/*") if p.parent.name != "jazz-soft"]
    yield Figure(
        f"Open {len(paths)} real MIDI files: time over mido's", share(paths), "×", at_most=1.5
    )
