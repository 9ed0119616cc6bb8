"""Renders a piece to WAV files, by the same transport that plays it."""

import io
import re
import wave
from dataclasses import replace
from pathlib import Path

import numpy as np

from bachbyte_desktop.atomic_file import write_atomically
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.playback.rack import Rack
from bachbyte_desktop.playback.synth import FRAMES_PER_SECOND
from bachbyte_desktop.playback.timing import Timing
from bachbyte_desktop.playback.transport import Transport
from bachbyte_desktop.progress import Progress, stage, unwatched
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import CENTRE_PAN, DEFAULT_VOLUME

LONGEST_HOURS = 3
_BLOCK_FRAMES = FRAMES_PER_SECOND // 4
_TAIL_MS = 2500  # for the last chord to die away
_PEAK = 0.89 * 32767  # a decibel under full scale
_BACKGROUND_VOLUME = DEFAULT_VOLUME // 2  # 12 dB down


def write_wav(score: Score, path: Path, progress: Progress = unwatched) -> list[str]:
    """Write the piece as it plays, and return any notices about its instruments."""
    with Rack() as rack:
        write_atomically(path, _render(score, rack, progress))
        return rack.notices + rack.notices_for(score)


def rehearsal_paths(score: Score, path: Path) -> dict[int, Path]:
    """Name a file after the path for each track that has notes: "Hymn - 2 Alto.wav"."""
    return {
        index: path.with_name(
            f"{path.stem} - {index + 1} {_file_safe(track.name)}".strip() + ".wav"
        )
        for index, track in enumerate(score.tracks)
        if len(track.notes)
    }


def write_rehearsal_files(score: Score, path: Path, progress: Progress = unwatched) -> list[Path]:
    """Write a file for each voice, in which it stands out from the others."""
    paths = rehearsal_paths(score, path)
    for done, (index, each) in enumerate(paths.items()):
        report = stage(progress, done / len(paths), (done + 1) / len(paths))
        write_wav(_featuring(score, index), each, report)
    return list(paths.values())


def _featuring(score: Score, track_index: int) -> Score:
    tracks = (
        replace(track, muted=False, solo=False, volume=DEFAULT_VOLUME, pan=CENTRE_PAN)
        if index == track_index
        else replace(track, muted=False, solo=False, volume=min(track.volume, _BACKGROUND_VOLUME))
        for index, track in enumerate(score.tracks)
    )
    return replace(score, tracks=tuple(tracks))


def _file_safe(name: str) -> str:
    return re.sub(r'[\x00-\x1f<>:"/\\|?*]+', " ", name)[:40].strip()


def _render(score: Score, rack: Rack, progress: Progress) -> bytes:
    length_ms = Timing(score).ms_at(score.end_tick)
    if not score.note_count:
        raise BachByteError("The piece has no notes, so there is no sound to save.")
    if length_ms > LONGEST_HOURS * 3_600_000:
        raise BachByteError(f"A sound file can be at most {LONGEST_HOURS} hours long.")
    block_count = int((length_ms + _TAIL_MS) / 1000 * FRAMES_PER_SECOND / _BLOCK_FRAMES) + 1
    transport = Transport(rack.synth, rack.voicing_of)
    transport.play(score)
    file, peaks = io.BytesIO(), []
    # The loudest moment is known only at the end. Until then each block is kept at its own full
    # scale, which takes no more memory than the file.
    with wave.open(file, "wb") as writer:
        writer.setparams((2, 2, FRAMES_PER_SECOND, block_count * _BLOCK_FRAMES, "NONE", ""))
        for index in range(block_count):
            progress(index / block_count)
            transport.advance()
            frames = rack.synth.render(_BLOCK_FRAMES)
            peaks.append(max(float(np.abs(frames).max()), 1e-9))
            writer.writeframesraw(np.rint(frames * (_PEAK / peaks[-1])).astype(np.int16).tobytes())
    loudest = max(peaks)
    if loudest < 1e-5:
        raise BachByteError("The piece is silent: check its tracks' mute, solo and volume.")
    _scale_blocks(file, [peak / loudest for peak in peaks])
    return file.getvalue()


def _scale_blocks(file: io.BytesIO, gains: list[float]) -> None:
    samples = np.frombuffer(file.getbuffer(), "<i2")[-2 * _BLOCK_FRAMES * len(gains) :]
    for block, gain in zip(samples.reshape(len(gains), -1), gains, strict=True):
        block[:] = np.rint(block * gain)
