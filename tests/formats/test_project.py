import json
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats.files import read_file
from bachbyte_desktop.formats.project import dumps, loads
from bachbyte_desktop.score.notes import NOTE
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.score.track import Track
from tests.formats.samples import everything, scores


def test_a_version_1_file_opens_whole():
    assert read_file(Path(__file__).with_name("version-1.bachbyte")).score == everything()


def test_every_field_is_saved():
    saved = json.loads(dumps(everything()))
    assert {each.name for each in fields(Score)} <= set(saved)
    assert {each.name for each in fields(Track)} == set(saved["tracks"][0])
    assert set(NOTE.names) == set(saved["tracks"][0]["notes"])
    assert loads(dumps(everything())) == everything()


@given(scores())
def test_any_score_comes_back(score):
    assert loads(dumps(score)) == score


def test_odd_text_and_numpy_numbers_come_back():
    score = replace(Score(), title='\udce9 "\n\0', fermatas=(np.int64(5),))
    assert loads(dumps(score)) == score


def test_a_newer_version_is_refused_by_name(tmp_path):
    path = tmp_path / "next.bachbyte"
    path.write_bytes(dumps(Score()).replace(b'"version": 1', b'"version": 2'))
    with pytest.raises(BachByteError, match=r"next\.bachbyte.*newer BachByte.*version 2"):
        read_file(path)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ticks_per_quarter", 0),
        ("meters", []),
        ("meters", [[0, 4, 5, 0]]),
        ("tempos", [[0, 1], [9, 1], [5, 1]]),
        ("keys", [[0, 0, "sad", False]]),
        ("fermatas", [[1]]),
        ("lyrics", [[0, 1, 5, False, False]]),
        ("events", [[0, "b0"]]),
        ("events", [[0, "zz"]]),
        ("title", None),
        ("pitch", [60]),
        ("pitch", 128),
        ("start_tick", 1.5),
        ("length_ticks", -1),
        ("id", [0] * 8),
    ],
)
def test_a_damaged_field_is_named(name, value):
    saved = json.loads(dumps(everything()))
    (saved if name in saved else saved["tracks"][0]["notes"])[name] = value
    with pytest.raises(BachByteError, match=f'"{name}" field is missing or damaged'):
        loads(json.dumps(saved).encode())
