import json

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
