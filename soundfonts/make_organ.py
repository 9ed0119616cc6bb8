"""Builds BachByteOrgan.sf2: an additive principal chorus, and two wood blocks for the metronome.

Run it as `python soundfonts/make_organ.py`.
"""

import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np

# Each rank: its pitch as a harmonic of the 8' stop, its strength, how steeply its overtones fall,
# and how many cycles a loop it is out of step, which makes the slow beating of real pipes.
RANKS = [
    (1, 1.00, 1.5, 0),  # Principal 8'
    (2, 0.42, 1.9, 1),  # Octave 4'
    (3, 0.13, 2.6, 0),  # Twelfth 2 2/3'
    (4, 0.20, 2.1, -1),  # Fifteenth 2'
    (6, 0.07, 2.6, 1),  # Mixture
    (8, 0.07, 2.6, 2),
]
ROOTS = range(26, 123, 6)
ATTACK_SECONDS, LOOP_SECONDS = 0.16, 1.0
GUARD_FRAMES = 8  # the interpolator reads this far past the end of a loop
GAP_FRAMES = 46  # the silence that the format wants after each sample

# Generators, as the SoundFont specification numbers them.
RELEASE, INSTRUMENT, KEY_RANGE, SAMPLE, SAMPLE_MODES = 38, 41, 43, 53, 54


@dataclass(frozen=True)
class Sample:
    name: str
    wave: np.ndarray
    frames_per_second: int
    root: int
    keys: tuple[int, int]
    loop: tuple[int, int] | None = None
    release_seconds: float = 0.35


def pipes(root: int) -> Sample:
    """Every partial fits a whole number of cycles in the loop, so that it has no seam."""
    hertz = 440 * 2 ** ((root - 69) / 12)
    nominal_rate = 11_025 if root < 42 else 22_050 if root < 60 else 32_000
    cycles = round(hertz * LOOP_SECONDS)
    loop_frames = round(cycles * nominal_rate / hertz)
    rate = round(hertz * loop_frames / cycles)
    attack_frames = round(ATTACK_SECONDS * rate)
    frames = np.arange(attack_frames + loop_frames + GUARD_FRAMES)
    seconds = frames / rate
    random = np.random.default_rng(root)
    wave = np.zeros(len(frames))
    for multiple, strength, steepness, drift in RANKS:
        # Small pipes speak sooner, and upper ranks fade in the treble where they would shriek.
        speech_seconds = np.clip(9 / (hertz * multiple), 0.018, ATTACK_SECONDS * 0.7)
        speech = np.sin(np.pi / 2 * np.minimum(seconds / speech_seconds, 1)) ** 2
        for harmonic in range(1, 25):
            partial_hertz = hertz * multiple * harmonic
            if partial_hertz > 0.4 * rate:
                break
            level = strength / harmonic**steepness / (1 + (partial_hertz / 4500) ** 2)
            turns = (cycles * multiple + drift * (hertz > 120)) * harmonic * frames / loop_frames
            wave += level * speech * np.sin(2 * np.pi * (turns + random.random()))
    wave += chiff(hertz, rate, len(frames), random)
    wave *= 0.3 / wave[attack_frames:].std()
    keys = (0 if root == ROOTS[0] else root - 2, 127 if root == ROOTS[-1] else root + 3)
    loop = (attack_frames, attack_frames + loop_frames)
    return Sample(f"Pipes {root}", wave, rate, root, keys, loop)


def chiff(hertz: float, rate: int, frame_count: int, random: np.random.Generator) -> np.ndarray:
    """The breath at a pipe's mouth before its tone settles. It is over before the loop."""
    spectrum = np.fft.rfft(random.standard_normal(frame_count))
    centre_hertz = np.clip(5 * hertz, 600, 5000)
    spectrum *= np.exp(-((np.fft.rfftfreq(frame_count, 1 / rate) / centre_hertz - 1) ** 2) / 0.1)
    noise = np.fft.irfft(spectrum, frame_count)
    progress = np.minimum(np.arange(frame_count) / rate / 0.07, 1)
    return 0.07 * noise / noise.std() * np.sin(np.pi * np.sqrt(progress)) ** 2


def wood_block(key: int, hertz: float) -> Sample:
    rate = 32_000
    seconds = np.arange(round(0.08 * rate)) / rate
    wave = sum(
        level * np.sin(2 * np.pi * hertz * ratio * seconds) * np.exp(-seconds * ratio / 0.011)
        for ratio, level in [(1, 0.75), (2.57, 0.3)]
    )
    return Sample(f"Wood block {key}", wave, rate, key, (key, key))


def chunk(name: bytes, *parts: bytes) -> bytes:
    body = b"".join(parts)
    return name + struct.pack("<I", len(body)) + body


def text(name: bytes, words: str) -> bytes:
    return chunk(name, words.encode().ljust(len(words) // 2 * 2 + 2, b"\0"))


def zone_chunks(prefix: bytes, zones: list[list[tuple[int, int]]]) -> bytes:
    firsts = np.cumsum([0, *map(len, zones)])
    generators = [generator for zone in zones for generator in zone] + [(0, 0)]
    return (
        chunk(prefix + b"bag", *(struct.pack("<HH", first, 0) for first in firsts))
        + chunk(prefix + b"mod", bytes(10))
        + chunk(prefix + b"gen", *(struct.pack("<Hh", *generator) for generator in generators))
    )


def soundfont(presets: list[tuple[str, int, int, list[Sample]]]) -> bytes:
    """Lay out presets, each a name, a bank, a program and samples, as a SoundFont 2 file."""
    sound, sample_headers, zones, preset_headers, instruments = b"", [], [], [], []
    for index, (name, bank, program, samples) in enumerate([*presets, ("End", 0, 0, [])]):
        preset_headers.append(struct.pack("<20s3H12x", name.encode(), program, bank, index))
        instruments.append(struct.pack("<20sH", name.encode(), len(zones)))
        for sample in samples:
            start = len(sound) // 2
            places = (0, len(sample.wave), *(sample.loop or (0, len(sample.wave))))
            header = (*(start + place for place in places), sample.frames_per_second, sample.root)
            zones.append(
                [
                    (KEY_RANGE, sample.keys[0] | sample.keys[1] << 8),
                    (RELEASE, round(1200 * np.log2(sample.release_seconds))),
                    (SAMPLE_MODES, int(sample.loop is not None)),
                    (SAMPLE, len(sample_headers)),
                ]
            )
            sample_headers.append(struct.pack("<20s5IB3xH", sample.name.encode(), *header, 1))
            assert np.abs(sample.wave).max() < 1, f"{sample.name} would clip"
            sound += np.round(sample.wave * 32767).astype("<i2").tobytes() + bytes(2 * GAP_FRAMES)
    about = [
        chunk(b"ifil", struct.pack("<HH", 2, 1)),
        text(b"isng", "EMU8000"),
        text(b"INAM", "BachByte Organ"),
        text(b"ICOP", "MIT licence"),
    ]
    layout = [
        chunk(b"phdr", *preset_headers),
        zone_chunks(b"p", [[(INSTRUMENT, index)] for index in range(len(presets))]),
        chunk(b"inst", *instruments),
        zone_chunks(b"i", zones),
        chunk(b"shdr", *sample_headers, struct.pack("<20s26x", b"End")),
    ]
    return chunk(
        b"RIFF",
        b"sfbk",
        chunk(b"LIST", b"INFO", *about),
        chunk(b"LIST", b"sdta", chunk(b"smpl", sound)),
        chunk(b"LIST", b"pdta", *layout),
    )


if __name__ == "__main__":
    organ = ("Pipe organ", 0, 19, [pipes(root) for root in ROOTS])
    blocks = ("Wood blocks", 128, 0, [wood_block(76, 1760), wood_block(77, 1320)])
    Path(__file__).with_name("BachByteOrgan.sf2").write_bytes(soundfont([organ, blocks]))
