"""A style as one versioned JSON file: its phrases, its typed text and its networks' weights."""

import base64
import json
from pathlib import Path
from typing import Any

import numpy as np

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.learnt.counts import Reals
from bachbyte_desktop.generation.learnt.idiom import Idiom
from bachbyte_desktop.generation.learnt.material import Material, Rules, Source
from bachbyte_desktop.generation.learnt.network import Network
from bachbyte_desktop.generation.learnt.phrases import LENGTH, PITCHES, TUNE_MOVES, Phrase
from bachbyte_desktop.generation.sketch import VOICES
from bachbyte_desktop.score.meter import Meter
from bachbyte_desktop.score.notes import HIGHEST_PITCH

VERSION = 1
MOST_BYTES = 30_000_000
_FORMAT = "bachbyte-style"
_HALF = "<f2"
_MOST_TICKS = 2**40


def dumps(material: Material) -> bytes:
    stored = {
        "format": _FORMAT,
        "version": VERSION,
        "name": material.name,
        "program": material.program,
        "sources": [_stored_source(source) for source in material.sources],
        "networks": {
            texture: {name: _stored_weights(each) for name, each in weights.items()}
            for texture, weights in material.networks.items()
        },
    }
    return json.dumps(stored, separators=(",", ":")).encode() + b"\n"


def read_style(path: Path) -> Material:
    def refusal(cause: str) -> BachByteError:
        return BachByteError(f'The style "{path.name}" could not be opened: {cause}.')

    try:
        if not path.is_file():
            raise refusal("there is no such file")
        if path.stat().st_size > MOST_BYTES:
            raise refusal(f"it is larger than the limit of {MOST_BYTES // 10**6} MB")
        stored = json.loads(path.read_bytes())
        _require(stored["format"] == _FORMAT)
        version = stored["version"]
        if version <= VERSION:
            return _material(stored)
    except OSError as error:
        raise refusal((error.strerror or str(error)).lower()) from error
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
        raise refusal("it is damaged, or is not a BachByte style") from None
    raise refusal("it was made by a newer BachByte")


def _stored_source(source: Source) -> dict[str, Any]:
    return {
        "title": source.title,
        "text": source.text,
        "is_sargam": source.is_sargam,
        "rules": vars(source.rules),
        "phrases": [
            {"metre": str(phrase.meter), "tonic": phrase.tonic, "rows": phrase.rows.tolist()}
            for phrase in source.phrases
        ],
    }


def _stored_weights(weights: Reals) -> dict[str, Any]:
    data = base64.b64encode(weights.astype(_HALF).tobytes()).decode()
    return {"shape": weights.shape, "float16": data}


def _material(stored: Any) -> Material:
    networks = {
        texture: {name: _weights(each) for name, each in weights.items()}
        for texture, weights in stored["networks"].items()
    }
    program = stored["program"]
    _require(program is None or _are_below([program], HIGHEST_PITCH + 1))
    sources = tuple(map(_source, stored["sources"]))
    material = Material(_text(stored["name"]), sources, program, networks)
    try:
        material.check_size()
    except BachByteError as refusal:
        raise ValueError from refusal
    for texture in material.textures:
        shapes = {name: each.shape for name, each in networks[texture].items()}
        network = Network(Idiom(material.phrases_in(texture)))
        _require(shapes == network.shapes(shapes["output_bias"][0]))
    return material


def _source(stored: Any) -> Source:
    rules = stored["rules"]
    never, avoid = (tuple(map(tuple, rules[name])) for name in ("never", "avoid"))
    _require(all(_are_below(run, 12) for run in (*never, *avoid, rules["rest_on"])))
    _require(all(len(pair) == 2 for pair in never) and all(len(run) > 1 for run in avoid))
    return Source(
        _text(stored["title"]),
        tuple(map(_phrase, stored["phrases"])),
        _text(stored["text"]),
        stored["is_sargam"] is True,
        Rules(never, avoid, tuple(rules["rest_on"])),
    )


def _phrase(stored: Any) -> Phrase:
    rows = np.array(stored["rows"])
    _require(rows.dtype.kind == "i" and rows.ndim == 2 and 0 < rows.shape[1] - PITCHES <= VOICES)
    pitches, moves = rows[:, PITCHES:], rows[:, TUNE_MOVES]
    _require(rows.min() >= 0 and rows.max() < _MOST_TICKS and rows[:, LENGTH].min() > 0)
    _require(pitches.min() > 0 and pitches.max() <= HIGHEST_PITCH and moves[0] == moves.max() == 1)
    _require(_are_below([stored["tonic"]], 12))
    try:
        return Phrase(rows, Meter.parse(stored["metre"]), stored["tonic"])
    except BachByteError as refusal:
        raise ValueError from refusal


def _weights(stored: Any) -> Reals:
    weights = np.frombuffer(base64.b64decode(stored["float16"]), _HALF).reshape(stored["shape"])
    _require(np.isfinite(weights).all())
    return weights.astype(np.float32)


def _text(stored: Any) -> str:
    _require(isinstance(stored, str))
    return str(stored)


def _are_below(numbers: Any, limit: int) -> bool:
    return all(type(each) is int and 0 <= each < limit for each in numbers)


def _require(holds: object) -> None:
    if not holds:
        raise ValueError
