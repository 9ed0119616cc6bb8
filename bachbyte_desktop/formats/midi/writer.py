"""Writes a type 1 MIDI file: a conductor track, then one for each of the piece's tracks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from bachbyte_desktop.formats.midi import maps, names
from bachbyte_desktop.formats.midi.channels import Allotment, allot_channels
from bachbyte_desktop.formats.midi.lyrics import lyric_events, lyrics_from, sung_events
from bachbyte_desktop.formats.midi.meters import (
    is_meter_event,
    meter_events,
    meters_from,
    signature_for,
)
from bachbyte_desktop.formats.midi.packing import chunk_bytes, file_bytes
from bachbyte_desktop.formats.midi.sound import first_note_tick, with_sound
from bachbyte_desktop.formats.outcome import Written, left_out
from bachbyte_desktop.progress import Progress, unwatched
from bachbyte_desktop.score import midi_messages as messages
from bachbyte_desktop.score.notes import DRUM_CHANNEL, NO_NOTES, Notes, changed
from bachbyte_desktop.score.piece import MOST_TICKS_PER_QUARTER, Score
from bachbyte_desktop.score.timeline import insert_time
from bachbyte_desktop.score.track import MidiEvent, Track

_FINE_TICKS_PER_QUARTER = 26_880  # divides by 256, 3, 5 and 7


def write(score: Score, progress: Progress = unwatched) -> Written:
    notices = []
    if (padded := _with_countable_pickup(score)) is not score:
        notices.append("The pickup starts with a rest, so that it fills a whole beat.")
    score = _with_current_lyrics(_with_current_maps(padded))
    ticks_per_quarter = score.ticks_per_quarter
    if ticks_per_quarter > MOST_TICKS_PER_QUARTER:
        ticks_per_quarter = _FINE_TICKS_PER_QUARTER
        notices.append("Timing is rounded to the finest that MIDI holds.")
    scale = Fraction(ticks_per_quarter, score.ticks_per_quarter)
    fermatas = [MidiEvent(tick, messages.own(messages.FERMATA)) for tick in score.fermatas]
    chunks = [chunk_bytes(NO_NOTES, [*names.named_score_events(score), *fermatas], scale)]
    allotments = allot_channels(score.tracks)
    for track, allotment in zip(score.tracks, allotments, strict=True):
        progress((len(chunks) - 1) / len(score.tracks))
        chunks.append(chunk_bytes(*_on_its_channel(track, allotment), scale))
    if any(each.is_crowded for each in allotments):
        notices.append("MIDI has 16 channels, so some tracks share an instrument.")
    later_verses = any(sung[-1].verse > 1 for sung in score.lyrics.values() if sung)
    data = file_bytes(chunks, ticks_per_quarter)
    return Written(data, (*notices, *left_out(["verses after the first"] * later_verses)))


def _with_countable_pickup(score: Score) -> Score:
    """Pad a pickup that no time signature can measure, such as one triplet eighth."""
    opening = score.meters[0]
    if signature_for(opening.first_bar_ticks, opening.meter, score.ticks_per_quarter):
        return score
    rest_ticks = -opening.first_bar_ticks % opening.meter.beat_ticks(score.ticks_per_quarter)
    if not rest_ticks:
        return score
    score = insert_time(score, 0, rest_ticks)
    opening = replace(opening, first_bar_ticks=opening.first_bar_ticks + rest_ticks)
    return replace(score, meters=(opening, *score.meters[1:]))


def _with_current_maps(score: Score) -> Score:
    """Replace the events of each map that no longer says what they say."""
    lists = [score.events, *(track.events for track in score.tracks)]
    kept = [event for events in lists for event in events if event.data[0] == messages.META]
    is_new = not messages.of_kind(score.events, messages.TRACK_END)
    if is_new or meters_from(kept, score) != score.meters:
        score = _swapped(score, lambda event: is_meter_event(event.data), meter_events(score))
    if maps.keys_from(kept) != score.keys:
        score = _swapped(score, _is_a(messages.KEY_SIGNATURE), maps.key_events(score.keys))
    if is_new or maps.tempos_from(kept) != score.tempos:
        score = _swapped(score, _is_a(messages.TEMPO), maps.tempo_events(score.tempos))
    return score


def _with_current_lyrics(score: Score) -> Score:
    if lyrics_from(score) == score.lyrics:
        return score
    by_track = lyric_events(score)
    stale = {event for events in sung_events(score) for event in events}
    score = _swapped(score, stale.__contains__, ())
    tracks = (
        replace(track, events=(*track.events, *events))
        for track, events in zip(score.tracks, by_track, strict=True)
    )
    return replace(score, tracks=tuple(tracks))


def _is_a(kind: bytes) -> Callable[[MidiEvent], bool]:
    return lambda event: event.data.startswith(kind)


def _swapped(
    score: Score, is_stale: Callable[[MidiEvent], bool], new: Iterable[MidiEvent]
) -> Score:
    def fresh(events: Iterable[MidiEvent]) -> tuple[MidiEvent, ...]:
        return tuple(event for event in events if not is_stale(event))

    tracks = tuple(replace(track, events=fresh(track.events)) for track in score.tracks)
    return replace(score, tracks=tracks, events=(*fresh(score.events), *new))


def _on_its_channel(track: Track, allotment: Allotment) -> tuple[Notes, Sequence[MidiEvent]]:
    channel, old_channel = allotment.channel, allotment.old_channel
    named = names.named_track_events(track, allotment.is_from_midi)
    # A crowded track must not change the instrument of the one that had the channel first.
    sound = {} if allotment.is_crowded else allotment.sound
    events = with_sound(named, sound, channel, first_note_tick(track.notes))
    events.sort(key=lambda event: not event.data.startswith(messages.TRACK_NAME))
    if old_channel not in (channel, None):
        events = [
            MidiEvent(tick, bytes([messages.status_of(data) | channel]) + data[1:])
            if messages.channel_of(data) == old_channel
            else MidiEvent(tick, data)
            for tick, data in events
        ]
    channels = np.where(track.notes["channel"] == DRUM_CHANNEL, DRUM_CHANNEL, channel)
    return changed(track.notes, channel=channels), events
