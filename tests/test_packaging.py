"""The Linux application's installer, and the versions that the package asks for."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[1]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it installs into a Linux desktop")


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def install(tmp_path, home):
    bundle = shutil.copytree(CHECKOUT / "packaging/linux", tmp_path / '100% "Bach" & $ons')
    resources = bundle / "_internal/bachbyte_desktop/resources"
    resources.mkdir(parents=True)
    shutil.copy(CHECKOUT / "resources/icon.svg", resources)
    (bundle / "bachbyte").write_text("ours")
    environment = {"HOME": home, "PATH": os.defpath}
    return lambda *words: subprocess.run(
        [bundle / "install.sh", *words], env=environment, check=True
    )


@on_linux
def test_the_menu_entry_and_the_command_lead_to_the_application_until_it_is_removed(install, home):
    install()
    install()
    entry = (home / ".local/share/applications/bachbyte.desktop").read_text()
    assert Path(re.search('^Exec="(.*)" %f$', entry, re.M)[1]).read_text() == "ours"
    assert (home / ".local/bin/bachbyte").read_text() == "ours"
    install("--uninstall")
    assert not [path for path in home.rglob("*") if "bachbyte" in path.name]


@on_linux
def test_another_installation_keeps_its_command(install, home):
    command = home / ".local/bin/bachbyte"
    command.parent.mkdir(parents=True)
    command.write_text("pip's")
    install()
    install("--uninstall")
    assert command.read_text() == "pip's"


def test_every_lower_bound_is_a_release_that_is_tested():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = (CHECKOUT / "constraints.txt").read_text(encoding="utf-8")
    for requirement in project["dependencies"]:
        assert f"\n{requirement.replace('>=', '==')}." in pins
