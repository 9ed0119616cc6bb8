"""Ways to hear what FluidSynth makes: offline, or recorded from a sound server of our own."""

import os
import shutil
import subprocess
import tempfile
import time
import wave
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np

from bachbyte_desktop.playback.synth import FRAMES_PER_SECOND as RATE
from bachbyte_desktop.playback.transport import Transport

NEEDS_SERVER = "recording real playback needs pulseaudio and parec"


def hear(rack, score, seconds, **options):
    transport = Transport(rack.synth, rack.voicing_of)
    transport.play(score, **options)
    blocks = []
    for _ in range(round(seconds * 10)):
        transport.advance()
        blocks.append(rack.synth.render(RATE // 10))
    transport.stop()
    return np.concatenate(blocks)


def hertz_of(pitch):
    return 440 * 2 ** ((pitch - 69) / 12)


def stretch(frames, start_seconds, end_seconds):
    return frames[round(start_seconds * RATE) : round(end_seconds * RATE)]


def level(frames):
    return float(np.sqrt(np.mean(np.square(frames))))


def strength(frames, pitch):
    """Return the amplitude of one pitch's fundamental."""
    window = np.hanning(len(frames))
    turns = np.arange(len(frames)) * hertz_of(pitch) / RATE
    return 2 * abs(np.sum(frames.mean(axis=1) * window * np.exp(2j * np.pi * turns))) / window.sum()


def strongest(frames, pitches):
    return max(pitches, key=lambda pitch: strength(frames, pitch))


def onset_seconds(frames, pitch, after_seconds=0.0):
    """Return when a pitch first reaches a quarter of its greatest strength."""
    times = np.arange(after_seconds, len(frames) / RATE - 0.04, 0.005)
    strengths = np.array([strength(stretch(frames, at, at + 0.04), pitch) for at in times])
    return times[np.argmax(strengths > strengths.max() / 4)] + 0.02


def read_wav(path):
    with wave.open(str(path)) as file:
        assert (file.getnchannels(), file.getframerate()) == (2, RATE)
        return _as_frames(file.readframes(file.getnframes()))


def _as_frames(data):
    return np.frombuffer(data[: len(data) // 4 * 4], "<i2").reshape(-1, 2) / 32768


def has_sound_server():
    return bool(shutil.which("pulseaudio") and shutil.which("parec"))


class Recorder:
    def __init__(self, path):
        self._path = path

    def frames(self, from_seconds=0):
        with self._path.open("rb") as file:
            file.seek(4 * max(round(from_seconds * RATE), 0))
            return _as_frames(file.read())

    @property
    def seconds(self):
        return self._path.stat().st_size / 4 / RATE


@contextmanager
def null_sink():
    """Send BachByte's sound to a private PulseAudio server, and yield a recorder of it."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        socket, recording = folder / "socket", folder / "recording"
        ours = {"PULSE_SERVER": f"unix:{socket}", "BACHBYTE_AUDIO": "pulseaudio"}
        ours["PULSE_COOKIE"] = str(folder / "cookie")
        no_bus = f"unix:path={folder}/no-bus"
        private = os.environ | ours | {"HOME": name, "XDG_RUNTIME_DIR": name}
        private |= {"DBUS_SESSION_BUS_ADDRESS": no_bus, "DBUS_SYSTEM_BUS_ADDRESS": no_bus}
        server = [
            *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"),
            f"--load=module-null-sink sink_name=out rate={RATE} norewinds=1",
            f"--load=module-native-protocol-unix socket={socket} auth-anonymous=1",
        ]
        recorder = ["parec", "-d", "out.monitor", "--latency-msec=20", f"--rate={RATE}"]
        with _running(server, private, subprocess.DEVNULL), recording.open("wb") as file:
            _wait_for(socket.exists)
            with _running(recorder, private, file), patch.dict(os.environ, ours):
                _wait_for(lambda: recording.stat().st_size)
                yield Recorder(recording)


@contextmanager
def _running(command, environment, output):
    with subprocess.Popen(command, env=environment, stdout=output, stderr=subprocess.DEVNULL) as it:
        try:
            yield
        finally:
            it.terminate()


def _wait_for(happened):
    deadline = time.monotonic() + 20
    while not happened():
        assert time.monotonic() < deadline, "the sound server did not start"
        time.sleep(0.02)
