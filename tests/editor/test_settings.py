import json

import pytest

from bachbyte_desktop.editor.generate_form import Choices, GenerateForm
from bachbyte_desktop.editor.settings import Settings


def test_two_windows_and_a_later_release_keep_each_other_s_settings(user_folder):
    later = {"version": 2, "settings": {"theme": "light", "unknown": [1]}}
    (user_folder / "settings.json").write_text(json.dumps(later))
    one, other = Settings(), Settings()
    one.set("roll.snap", "1/4")
    other.set("theme", "dark")
    one.save()
    other.save()
    stored = Settings()
    assert (stored.get("roll.snap", ""), stored.get("theme", "")) == ("1/4", "dark")
    assert stored.get("unknown", []) == [1]
    assert stored.get("unknown", "of another type") == "of another type"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_that_were_saved_by_notepad_are_read(user_folder, encoding):
    (user_folder / "settings.json").write_text('{"settings":\r\n{"theme": "light"}}', encoding)
    assert Settings().get("theme", "") == "light"


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("takes", 0),
        ("takes", 10**30),
        ("temperature", 9.0),
        ("follow", float("nan")),
        ("model", "x"),
    ],
)
def test_a_stored_choice_that_cannot_be_met_gives_way_to_the_default(name, stored):
    settings = Settings()
    settings.set(f"generate.{name}", stored)
    assert GenerateForm(settings).choices == Choices()


def test_a_whole_number_serves_as_a_temperature():
    settings = Settings()
    settings.set("generate.temperature", 1)
    assert GenerateForm(settings).choices.temperature == 1
