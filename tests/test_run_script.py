"""./run on a pretended machine, whose installers only note how they were called."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it pretends to be Linux")
RUN = Path(__file__).resolve().parents[1] / "run"
MAKES_A_VENV = """[ "$1" = venv ] || exit 0
for folder; do :; done
mkdir -p "$folder/bin"
printf '#!/bin/sh\\n' > "$folder/bin/python"
printf '#!/bin/sh\\npwd; printf "<%%s>" "$@"; exit 3\\n' > "$folder/bin/bachbyte"
chmod +x "$folder"/bin/*
"""


class Machine:
    def __init__(self, folder):
        self.checkout, self._programs = folder / "my checkout", folder / "bin"
        self._log = folder / "log"
        self.checkout.mkdir()
        self._programs.mkdir()
        shutil.copy(RUN, self.checkout)
        for name in ("bash", "chmod", "env", "find", "mkdir", "rm"):
            (self._programs / name).symlink_to(shutil.which(name))
        self.add("uv", MAKES_A_VENV)
        self.add("sudo", 'exec "$@"')
        self.add("ldconfig", "echo 'libEGL.so.1 (libc6) => /lib/libEGL.so.1'")

    def add(self, name, script=""):
        program = self._programs / name
        program.write_text(f'#!/bin/sh\necho {name} "$@" >> "{self._log}"\n{script}\n')
        program.chmod(0o755)

    def run(self, *arguments):
        """Return the result, and the calls that were made."""
        self._log.write_text("")
        command, environment = [self.checkout / "run", *arguments], {"PATH": self._programs}
        result = subprocess.run(command, env=environment, cwd="/", capture_output=True, text=True)
        return result, self._log.read_text()


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


@pytest.mark.parametrize(
    ("installer", "missing", "present"),
    [
        ("apt-get", "libfluidsynth3", "libegl1"),
        ("dnf", "fluidsynth-libs", "libglvnd-egl"),
    ],
)
def test_it_announces_and_installs_only_what_is_missing(machine, installer, missing, present):
    machine.add(installer)
    result, calls = machine.run()
    assert missing in result.stderr
    assert missing in calls
    assert present not in calls


def test_without_a_known_installer_it_names_what_is_missing_and_goes_on(machine):
    result, _ = machine.run("check", "a b.mid")
    assert "please install what Debian calls libfluidsynth3" in result.stderr
    assert (result.stdout, result.returncode) == ("/\n<check><a b.mid>", 3)


def test_later_starts_call_nothing_until_the_pins_change(machine):
    machine.add("apt-get")
    machine.run()
    result, calls = machine.run()
    assert (result.stderr, calls) == ("", "")
    pins = machine.checkout / "constraints.txt"
    pins.touch()
    os.utime(pins, (0, pins.stat().st_mtime + 10))
    assert "uv pip install" in machine.run()[1]


def test_a_failed_installation_stops_and_is_tried_again(machine):
    machine.add("uv", MAKES_A_VENV.replace("exit 0", '{ [ "$1" != pip ]; exit; }'))
    assert machine.run()[0].returncode == 1
    assert "uv pip install" in machine.run()[1]
