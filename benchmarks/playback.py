"""How soon playback starts, whether it stays whole beside generation, and how it is balanced."""

import itertools
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from bachbyte_desktop.generation.settings import Model, Settings
from bachbyte_desktop.generation.takes import generate
from bachbyte_desktop.generation.tasks.composing import compose
from bachbyte_desktop.playback.fonts import catalogue
from bachbyte_desktop.playback.mixing import with_instrument
from bachbyte_desktop.playback.rack import Rack
from bachbyte_desktop.playback.timing import Timing
from bachbyte_desktop.playback.transport import Transport
from bachbyte_desktop.playback.voicing import loudness_db
from bachbyte_desktop.score.notes import make_notes
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import Track
from benchmarks.figures import Figure, UnavailableError, median_ms
from tests.playback.listening import (
    NEEDS_SERVER,
    RATE,
    Recorder,
    has_sound_server,
    hear,
    null_sink,
)

_FRAME_SECONDS = 0.016  # the window advances the transport once a frame
_AUDIBLE = 0.003
_SILENT = 2 / 32768  # silence is dithered
_SHORTEST_DROPOUT_FRAMES = 16


def unbroken(note_count: int, track_count: int, length_ticks: int) -> Score:
    """Return random lines without a rest, so that any silence in them is a dropout."""
    random = np.random.default_rng(1)
    starts = np.arange(note_count // track_count) * length_ticks
    tracks = (
        Track("", make_notes(starts, length_ticks, random.integers(43, 80, len(starts))))
        for _ in range(track_count)
    )
    return Score(tuple(tracks))


def run() -> Iterator[Figure]:
    chorale, huge = unbroken(400, 4, 480), unbroken(100_000, 16, 120)
    with Rack() as rack:
        levels = []
        for program in filter(rack.has, catalogue().values()):
            levels.append(loudness_db(hear(rack, with_instrument(chorale, program), 12)))
            rack.synth.silence()
        yield Figure(f"Loudness spread of {len(levels)} instruments", np.ptp(levels), "dB", 3)
    if not has_sound_server():
        raise UnavailableError(NEEDS_SERVER)
    with null_sink() as recorder, Rack() as rack:
        rack.synth.open_device()
        for instrument in rack.unloaded(chorale):
            rack.voicing_of(*instrument)
        transport = Transport(rack.synth, rack.voicing_of)
        for name, score in [("400 notes", chorale), ("100,000 notes", huge)]:
            delay_ms = statistics.median(_start_ms(transport, score, recorder) for _ in range(3))
            yield Figure(f"Play to recorded sound, {name}", delay_ms, "ms", at_most=100)
        transport.play(huge, huge.end_tick // 2)
        edit_ms = median_ms(lambda: transport.change(replace(huge)))
        yield Figure("Taking up an edit while playing 100,000 notes", edit_ms, "ms", at_most=16)
        for name, work, seconds in [("generating takes", _generate, 60), ("pure Python", _spin, 8)]:
            dropouts = _dropouts(transport, chorale, recorder, work, seconds)
            yield Figure(f"Dropouts in {seconds} s beside a thread of {name}", dropouts, at_most=0)


def _start_ms(transport: Transport, score: Score, recorder: Recorder) -> float:
    """The time includes the sound server's own delay and the recorder's."""
    transport.stop()
    while _latest_peak(recorder) > _AUDIBLE / 10:
        time.sleep(0.05)
    started = time.perf_counter()
    transport.play(score, score.end_tick // 2)
    while _latest_peak(recorder) < _AUDIBLE:
        time.sleep(0.001)
    return 1000 * (time.perf_counter() - started)


def _latest_peak(recorder: Recorder) -> float:
    return float(np.abs(recorder.frames(recorder.seconds - 0.05)).max(initial=0))


def _dropouts(
    transport: Transport,
    score: Score,
    recorder: Recorder,
    work: Callable[[int], None],
    seconds: int,
) -> int:
    """Count the silences in a recording, or one if the music fell behind without any."""
    done = threading.Event()

    def keep_working() -> None:
        for round_number in itertools.takewhile(lambda _: not done.is_set(), itertools.count()):
            work(round_number)

    transport.play(score)
    time.sleep(0.3)
    first_second, first_tick = recorder.seconds, transport.position_tick
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(keep_working)
        while recorder.seconds < first_second + seconds and not working.done():
            time.sleep(_FRAME_SECONDS)
            transport.advance()
        done.set()
        frames, last_tick = recorder.frames(first_second), transport.position_tick
        working.result()
    timing = Timing(score)
    played_seconds = (timing.ms_at(last_tick) - timing.ms_at(first_tick)) / 1000
    edges = np.flatnonzero(np.diff(np.r_[False, np.abs(frames).max(axis=1) <= _SILENT, False]))
    silences = int(np.sum(edges[1::2] - edges[::2] >= _SHORTEST_DROPOUT_FRAMES))
    return max(silences, int(len(frames) / RATE - played_seconds > 0.1))


def _generate(seed: int) -> None:
    model = (Model.RNN, Model.MARKOV2)[seed % 2]
    generate(compose(Score(), 16), Settings(model=model, seed=seed, takes=4))


def _spin(_: int) -> None:
    sum(number * number for number in range(100_000))
