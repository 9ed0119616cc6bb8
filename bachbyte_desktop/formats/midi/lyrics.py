"""Syllables on notes, from and to lyric events, which belong to a tick and not to a note."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from bachbyte_desktop.formats.midi.text import text_of
from bachbyte_desktop.score.lyrics import Lyrics, Syllable
from bachbyte_desktop.score.midi_messages import LYRIC, TEXT, contents_of, meta, of_kind
from bachbyte_desktop.score.notes import Notes, pitched
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import MidiEvent, Track

_SPACES = " \t\r\n"
_LINE_BREAKS = "/\\"  # karaoke files start a line or a verse with these


def sung_events(score: Score) -> list[list[MidiEvent]]:
    """Return the score's own lyric events, then each track's. Karaoke files use plain text."""
    lists = [score.events, *(track.events for track in score.tracks)]
    texts = [of_kind(events, TEXT) for events in lists]
    lyrics = [of_kind(events, LYRIC) for events in lists]
    is_karaoke = any(
        contents_of(e.data).startswith((b"@K", b"@T")) for events in texts for e in events
    )
    if any(lyrics) or not is_karaoke:
        return lyrics
    longest = max(texts, key=len)
    words = [event for event in longest if not contents_of(event.data).startswith(b"@")]
    return [words if events is longest else [] for events in texts]


def lyrics_from(score: Score) -> Lyrics:
    lyrics: dict[int, tuple[Syllable, ...]] = {}
    for events, track in zip(sung_events(score), [None, *score.tracks], strict=True):
        sung = list(_syllables(events))
        if not sung:
            continue
        ticks = np.array([tick for tick, _ in sung])
        notes = _singer(score, track, ticks)
        if not len(notes):
            continue
        own: dict[int, list[Syllable]] = {}
        note_ids = notes["id"][_nearest(notes, ticks)].tolist()
        for note_id, (_, syllable) in zip(note_ids, sung, strict=True):
            own.setdefault(note_id, []).append(syllable)
        lyrics = {note_id: (_as_one(run),) for note_id, run in own.items()} | lyrics
    return lyrics


def lyric_events(score: Score) -> list[list[MidiEvent]]:
    """Return each track's first verse, in the bytes that it came in where it is unchanged."""
    old_bytes = {
        _bare(text_of(event.data)): _bare(contents_of(event.data).decode("latin-1"))
        for events in sung_events(score)
        for event in events
    }
    by_track = []
    for track in score.tracks:
        events = []
        for tick, note_id in track.notes[["start_tick", "id"]].tolist():
            for syllable in score.lyrics.get(note_id, ()):
                if syllable.verse == 1:
                    old = old_bytes.get(syllable.text)
                    text = old.encode("latin-1") if old else syllable.text.encode(errors="replace")
                    ending = b"-" if syllable.hyphen else b" "
                    events.append(MidiEvent(tick, meta(LYRIC, text + ending)))
        by_track.append(events)
    return by_track


def _bare(text: str) -> str:
    return text.lstrip(_SPACES + _LINE_BREAKS).rstrip(_SPACES).removesuffix("-").rstrip(_SPACES)


def _syllables(events: Sequence[MidiEvent]) -> Iterator[tuple[int, Syllable]]:
    """Some files end a word with a space, and others carry it on with a hyphen."""
    texts = [text_of(event.data) for event in events]
    hyphens = [text.rstrip().endswith("-") for text in texts]
    breaks = [
        text.endswith(tuple(_SPACES)) or following.startswith(tuple(_SPACES + _LINE_BREAKS))
        for text, following in zip(texts, [*texts[1:], " "], strict=False)
    ]
    runs_on = len(breaks) - sum(breaks)
    marks_words = 4 * sum(breaks[:-1]) > len(breaks) and 4 * sum(hyphens) < runs_on
    for event, text, hyphen, is_break in zip(events, texts, hyphens, breaks, strict=True):
        if _bare(text):
            yield event.tick, Syllable(_bare(text), hyphen=hyphen or (marks_words and not is_break))


def _as_one(run: list[Syllable]) -> Syllable:
    text = "".join(each.text + " " * (not each.hyphen) for each in run)
    return Syllable(text.rstrip(_SPACES), hyphen=run[-1].hyphen)


def _singer(score: Score, own_track: Track | None, ticks: NDArray[np.int64]) -> Notes:
    """Return the lyrics' own track's notes, or else those that start most nearly with them."""
    if own_track and len(own_track.notes):
        return own_track.notes

    def fit(notes: Notes) -> float:
        if not len(notes):
            return -1
        misses = np.abs(notes["start_tick"][_nearest(notes, ticks)] - ticks)
        hits = int((misses <= score.ticks_per_quarter // 8).sum())
        return hits / len(ticks) + 0.2 * hits / max(len(notes), len(ticks))

    return max((pitched(track.notes) for track in score.tracks), key=fit, default=score.all_notes())


def _nearest(notes: Notes, ticks: NDArray[np.int64]) -> NDArray[np.intp]:
    """Return the index of the top note that starts nearest to each tick."""
    starts = notes["start_tick"]
    tops = np.flatnonzero(np.r_[np.diff(starts) > 0, True])
    midpoints = (starts[tops][1:] + starts[tops][:-1]) / 2
    return tops[np.searchsorted(midpoints, ticks)]
