"""Opens a MIDI file of any type, keeping every event at its own tick."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bachbyte_desktop.formats.midi import maps, names
from bachbyte_desktop.formats.midi.chunks import Chunk, MidiFile, parse
from bachbyte_desktop.formats.midi.lyrics import lyrics_from
from bachbyte_desktop.formats.midi.meters import meter_in, meters_from
from bachbyte_desktop.formats.midi.pairing import notes_of
from bachbyte_desktop.formats.midi.tracks import score_of
from bachbyte_desktop.formats.outcome import Opened, left_out
from bachbyte_desktop.progress import Progress, stage, unwatched
from bachbyte_desktop.score import midi_messages as messages
from bachbyte_desktop.score.notes import Notes
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.tempo import TempoChange
from bachbyte_desktop.score.track import MidiEvent

# How to read each kind of mark, and what to call one that cannot be read.
_MARKS: dict[bytes, tuple[Callable[[bytes], object], str]] = {
    messages.KEY_SIGNATURE: (maps.key_in, "an impossible key signature"),
    messages.TIME_SIGNATURE: (meter_in, "an impossible time signature"),
    messages.TEMPO: (maps.tempo_in, "an impossible tempo"),
}
_FERMATA = messages.own(messages.FERMATA)


def read(data: bytes, progress: Progress = unwatched) -> Opened:
    midi = parse(data, stage(progress, 0, 0.7))
    notices = []
    if midi.kind == 2 and len(midi.chunks) > 1:
        _put_end_to_end(midi.chunks)
        notices.append("The file's separate sequences are placed one after another.")
    ticks_per_quarter = midi.division
    if midi.division < 0:
        ticks_per_quarter = _count_frames_as_beats(midi)
        notices.append("The file is timed in film frames, so its bar lines are a guess.")
    notes, unended = zip(*map(notes_of, midi.chunks), strict=True)
    if any(unended):
        notices.append("Notes with no end stop where they are struck again or their track ends.")
    progress(0.85)
    score = _with_text(_marked_score(midi, notes, ticks_per_quarter))
    return Opened(score, (*notices, *left_out(midi.dropped)))


def _marked_score(midi: MidiFile, notes: Sequence[Notes], ticks_per_quarter: int) -> Score:
    fermatas = {tick for chunk in midi.chunks for tick, data in chunk.events if data == _FERMATA}
    for chunk in midi.chunks:
        chunk.events = [event for event in chunk.events if _is_kept(event.data, midi.dropped)]
    marks = [e for chunk in midi.chunks for e in chunk.events if e.data[0] == messages.META]
    score = replace(score_of(midi.chunks, notes), ticks_per_quarter=ticks_per_quarter)
    return replace(
        score,
        meters=meters_from(marks, score),
        tempos=maps.tempos_from(marks),
        keys=maps.keys_from(marks),
        fermatas=tuple(sorted(fermatas)),
    )


def _with_text(score: Score) -> Score:
    title, composer = names.title_of(score), names.composer_of(score)
    return replace(score, lyrics=lyrics_from(score), title=title, composer=composer)


def _is_kept(data: bytes, dropped: set[str]) -> bool:
    mark = _MARKS.get(data[:2])
    if mark and mark[0](data) is None:
        dropped.add(mark[1])
        return False
    return data != _FERMATA and messages.own_contents(data, messages.PARKED) is None


def _put_end_to_end(chunks: list[Chunk]) -> None:
    start_tick = 0
    for chunk in chunks:
        chunk.note_messages[::4] = [tick + start_tick for tick in chunk.note_messages[::4]]
        chunk.events = [MidiEvent(tick + start_tick, data) for tick, data in chunk.events]
        start_tick = chunk.end_tick = chunk.end_tick + start_tick


def _count_frames_as_beats(midi: MidiFile) -> int:
    """Give a file that counts real time a steady tempo, and return its ticks per quarter."""
    frames, ticks_per_frame = -(midi.division >> 8), midi.division & 0xFF
    ticks_per_second = (30_000 / 1001 if frames == 29 else frames) * ticks_per_frame
    ticks_per_quarter = max(1, round(ticks_per_second / 2))
    for chunk in midi.chunks:
        chunk.events = [each for each in chunk.events if not each.data.startswith(messages.TEMPO)]
    tempo = TempoChange.of(0, 60 * ticks_per_second / ticks_per_quarter)
    midi.chunks[0].events[:0] = maps.tempo_events([tempo])
    return ticks_per_quarter
