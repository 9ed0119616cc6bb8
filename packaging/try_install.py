"""Installs BachByte away from this checkout, and uses it there as a musician would. Linux only.

While it is used, the checkout and the system's SoundFonts are hidden from it, and from the bundle
the system's FluidSynth too. They are hidden in a mount namespace, so nothing else is affected.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from trials import Installation, try_command_line, try_window

CHECKOUT = Path(__file__).resolve().parents[1]
_PROGRAMS = ("Xvfb", "xdotool", "pulseaudio", "parec", "pdftotext", "unshare", "uv")
_SYSTEM_FONTS = ("/usr/share/sounds", "/usr/share/soundfonts", "/usr/local/share/sounds")


def main() -> None:
    parser = argparse.ArgumentParser("./run try-install", description=__doc__)
    parser.add_argument("kind", choices=("wheel", "git", "bundle"))
    parser.add_argument("--python", default=sys.executable, help="for the wheel and the git URL")
    parser.add_argument("--bundle", type=Path, default=CHECKOUT / "dist/BachByte")
    parser.add_argument("--screenshots", type=Path, default=CHECKOUT / "build/screenshots")
    options = parser.parse_args()
    if missing := [name for name in _PROGRAMS if not shutil.which(name)]:
        sys.exit(f"This needs {', '.join(missing)}.")
    options.screenshots.mkdir(parents=True, exist_ok=True)
    is_bundle = options.kind == "bundle"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, "Anna Magdalena’s music")
        folder.mkdir()
        if is_bundle:
            commands = _install_bundle(options.bundle, folder)
        else:
            commands = _install_package(options.kind, options.python, folder)
        for number, command in enumerate(commands, 1):
            print(f"As {shlex.join(command)}", flush=True)
            home = folder / f"home {number}"
            home.mkdir()
            installed = Installation([*_hiding(is_bundle), *command], home, is_bundle)
            try_command_line(installed)
            try_window(installed, options.screenshots / f"{options.kind}-{number}.png")


def _install_package(kind: str, python: str, folder: Path) -> list[list[str]]:
    """Install the newest dependencies, as a user gets them, and return the ways to start it."""

    def uv(*arguments: str | Path) -> None:
        subprocess.run(["uv", "--quiet", *arguments], cwd=folder, check=True)

    source: str | Path = f"git+{CHECKOUT.as_uri()}"
    if kind == "wheel":
        uv("build", "--out-dir", ".", CHECKOUT)  # by way of the source archive, to try that too
        source = next(folder.glob("*.whl"))
    programs = folder / "venv/bin"
    uv("venv", "--python", Path(python).absolute() if "/" in python else python, "venv")
    uv("pip", "install", "--python", "venv", source)
    subprocess.run([programs / "python", "--version"], check=True)
    return [[str(programs / "bachbyte")], [str(programs / "python"), "-m", "bachbyte_desktop"]]


def _install_bundle(bundle: Path, folder: Path) -> list[list[str]]:
    if not bundle.is_dir():
        sys.exit(f"There is no {bundle}; ./run bundle builds it.")
    copy = shutil.copytree(bundle, folder / "BachByte", symlinks=True)
    environment = {"HOME": str(folder), "PATH": os.defpath}
    subprocess.run([copy / "install.sh"], env=environment, check=True)
    return [[str(folder / ".local/bin/bachbyte")]]


def _hiding(fluidsynth_too: bool) -> list[str]:
    """Return the start of a command that cannot see what the installation must not lean on."""
    folders = [str(each) for each in (CHECKOUT, *_SYSTEM_FONTS) if Path(each).is_dir()]
    steps = [["mount", "-t", "tmpfs", "nothing", each] for each in folders]
    if fluidsynth_too:
        patterns = ("lib*/libfluidsynth.so*", "lib/*/libfluidsynth.so*")
        libraries = {each.resolve() for pattern in patterns for each in Path("/usr").glob(pattern)}
        steps += [["mount", "--bind", os.devnull, str(each)] for each in libraries]
    script = " && ".join([*map(shlex.join, steps), 'exec "$@"'])
    return ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]


if __name__ == "__main__":
    main()
