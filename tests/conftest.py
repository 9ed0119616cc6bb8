import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# No test may open the machine's own speakers or keyboard.
os.environ["BACHBYTE_AUDIO"] = os.environ["BACHBYTE_MIDI"] = "none"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def user_folder(tmp_path_factory, monkeypatch):
    """Keep every test away from the real settings, styles and recovery files."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("BACHBYTE_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared():
    """The public test files and data, which are kept beside the checkout and not in it."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the public test files are not beside this checkout")
    return folder
