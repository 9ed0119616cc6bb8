"""Style files, the user's folder of them, and bachbyte learn."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bachbyte_desktop.cli import main
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.formats.files import write_file
from bachbyte_desktop.generation.catalogue import all_styles, style_named
from bachbyte_desktop.generation.insight.asking import Spot, forecast_at
from bachbyte_desktop.generation.learnt.library import styles_folder
from bachbyte_desktop.generation.learnt.saving import delete_style, import_style, save_style
from bachbyte_desktop.generation.learnt.style_file import dumps, read_style
from bachbyte_desktop.generation.request import Task
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.generation.tasks.composing import compose
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.piece import Score
from tests.generation.learnt.styles_made import HYMN, TUNES, hymn, take, typed
from tests.pieces import QUARTER, piece

VERSION_1 = Path(__file__).with_name("version_1.bachstyle")


def own_names():
    return [style.name for style in all_styles()[2:]]


@pytest.mark.parametrize("made", [typed, hymn])
def test_a_style_comes_back_whole(made, tmp_path):
    (tmp_path / "x").write_bytes(dumps(made()))
    read = read_style(tmp_path / "x")
    assert dumps(read) == dumps(made())
    assert read.sources[0].text == made().sources[0].text
    for texture, weights in made().networks.items():
        assert all(np.array_equal(read.networks[texture][name], weights[name]) for name in weights)


def test_a_file_of_version_1_opens_and_its_networks_mean_the_same():
    style = style_named(import_style(VERSION_1))
    assert (style.name, style.material.summary()) == ("Version 1", "6 phrases, 95 notes, 4 voices")
    for score, expected in (
        (piece("C4 E4"), 0.1271),
        (piece("E4 F4", "C4 C4", "G3 A3", "C3 F3"), 0.5797),
    ):
        forecast = forecast_at(style, Spot(score, 0, 2 * QUARTER, Key()), Settings())
        assert forecast.chance_of(67) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    "name", ["../../up", "a/b\\c:d*?", ".hidden", "CON", "100%25", "<b>&</b>", "राग", "end."]
)
def test_any_name_stays_in_the_folder_and_comes_back(name):
    save_style(replace(typed(), name=name))
    assert own_names() == [name]
    (file,) = styles_folder().iterdir()
    assert not set(file.name) & set('<>:"/\\|?*')
    assert style_named(name.upper()).material.name == name
    delete_style(name)
    assert own_names() == []


@pytest.mark.parametrize(
    ("name", "refusal"),
    [(" \n", "Give"), ("Bach", "built-in"), ("x" * 51, "at most 50"), ("TUNES", "already")],
)
def test_names_that_are_refused(name, refusal):
    save_style(typed())
    with pytest.raises(BachByteError, match=refusal):
        save_style(replace(hymn(), name=name))
    assert style_named("tunes").voices == {0}


def test_editing_renames_and_importing_never_replaces():
    save_style(typed())
    assert style_named("tunes").voices == {0}
    save_style(replace(hymn(), name="Tunes"), replacing="tunes")
    assert style_named("tunes").voices == {0, 1, 2, 3}
    assert import_style(styles_folder() / "Tunes.bachstyle") == "Tunes 2"
    assert own_names() == ["Tunes", "Tunes 2"]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "damaged"),
        (b"\xff\xfe\0", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b'{"format": "bachbyte-style", "version": 2}', "newer BachByte"),
    ],
    ids=["empty", "binary", "nested", "newer"],
)
def test_a_damaged_style_stops_nothing_else(contents, cause):
    save_style(typed())
    (styles_folder() / "broken.bachstyle").write_bytes(contents)
    assert own_names() == ["broken", "tunes"]
    assert cause in style_named("broken").cannot(Task.CONTINUE)
    assert len(take(compose(Score(), 2, voices={0}), "tunes").ids)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.randoms(use_true_random=False), st.sampled_from([None, -1, 10**30, 0.5, "x", [], {}, 0]))
def test_any_one_wrong_value_is_refused_or_harmless(chance, wrong):
    stored = json.loads(dumps(typed()))
    holder, key = None, None
    value = stored
    while isinstance(value, list | dict) and value and (holder is None or chance.random() < 0.85):
        holder = value
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = value[key]
    holder[key] = wrong
    styles_folder().mkdir(exist_ok=True)
    path = styles_folder() / f"changed {len(own_names())}.bachstyle"
    path.write_text(json.dumps(stored))
    if reason := style_named(path.stem).cannot(Task.COMPOSE):
        assert "could not be opened" in reason
    else:
        assert len(take(compose(Score(), 2, voices={0}), path.stem).ids)


def test_learn_reads_folders_and_leaves_out_what_it_cannot(tmp_path, capsys):
    (tmp_path / "deep").mkdir()
    write_file(piece(*HYMN), tmp_path / "deep" / "hymn.mid")
    (tmp_path / "tunes.txt").write_text(TUNES, "utf-16")
    (tmp_path / "readme.txt").write_text("My hymns")
    (tmp_path / "cover.jpg").write_bytes(b"\xff\xd8")
    assert main(["learn", str(tmp_path), "--name", "Mine"]) == 0
    said = capsys.readouterr()
    assert said.out.startswith('Learnt "Mine"')
    assert 'Left out: "readme.txt": Line 1: "My"' in said.err
    assert [each.title for each in style_named("mine").material.sources] == [
        "tunes.txt",
        "hymn.mid",
    ]


def test_learn_fails_in_one_line_and_keeps_what_there_is(tmp_path, capsys):
    save_style(hymn())
    (tmp_path / "bad.txt").write_text("S R G\nS Q")
    (tmp_path / "good.txt").write_text("S R G\nG R S")
    for file, words, cause in (
        ("bad.txt", ["--replace"], '"bad.txt": Line 2: "Q"'),
        ("absent.txt", ["--replace"], "no such file"),
        ("good.txt", [], "add --replace"),
    ):
        assert main(["learn", str(tmp_path / file), "--name", "hymn", *words]) == 1
        (line,) = capsys.readouterr().err.splitlines()
        assert cause in line
        assert len(style_named("hymn").voices) == 4
    assert main(["learn", str(tmp_path / "good.txt"), "--name", "hymn", "--replace"]) == 0
    assert "too small for order 3" in capsys.readouterr().err
    assert style_named("hymn").voices == {0}
