"""Traces every file in the application to its package, and gathers those packages' licences."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from native import Entry

_HERE = Path(__file__).resolve().parent
_LICENCE_NAME = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)
_SHARED_TEXT = re.compile(r"/usr/share/common-licenses/[\w.-]*\w")


def gather(entries: Iterable[Entry], folder: Path) -> Path:
    """Fill a folder with a README, and a folder of texts for each package."""
    sources = {Path(source).resolve() for _, source, kind in entries if kind != "SYMLINK"}
    sources = {each for each in sources if each.is_file()}
    texts = _take_python_packages(sources)
    texts |= _take_python(sources)
    for ours in (_HERE.parent, folder.resolve().parent):
        sources = {each for each in sources if not each.is_relative_to(ours)}
    texts |= _take_debian_packages(sources) if shutil.which("dpkg-query") else _take_kegs(sources)
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(_HERE / "licences", folder)
    shutil.copy(_HERE.parent / "LICENSE", folder / "BachByte.txt")
    for package, files in texts.items():
        (folder / package).mkdir()
        for name, file in files.items():
            shutil.copyfile(file, folder / package / f"{name.removesuffix('.txt')}.txt")
    if sources:
        listing = "\n".join(sorted(each.name for each in sources))
        (folder / "untraced.txt").write_text(f"No licence was found for:\n{listing}\n")
        print(f"Add the licences of these files before passing it on:\n{listing}", file=sys.stderr)
    return folder


# Each _take function removes from the sources those that it accounts for.
_Texts = dict[str, dict[str, Path]]


def _take_python_packages(sources: set[Path]) -> _Texts:
    used = [distribution("pyinstaller")]  # for its launcher
    for package in distributions():
        files = {Path(file.locate()).resolve() for file in package.files or ()}
        if files & sources:
            sources -= files
            used.append(package)
    return {f"{each.name}-{each.version}": _texts_of(each) for each in used}


def _texts_of(package: Distribution) -> dict[str, Path]:
    """Return its own description too, which is where some packages state their licence."""
    return {
        "-".join(file.parts[1:]).removeprefix("licenses-"): Path(file.locate())
        for file in package.files or ()
        if file.parts[0].endswith(".dist-info")
        and (file.name == "METADATA" or _LICENCE_NAME.search(str(file)))
    }


def _take_python(sources: set[Path]) -> _Texts:
    library, home = Path(sysconfig.get_path("stdlib")).resolve(), Path(sys.base_prefix).resolve()
    folders = (library, home / "DLLs")
    sources -= {
        each
        for each in sources
        if any(map(each.is_relative_to, folders))
        or re.match("(lib)?python", each.name, re.IGNORECASE)
    }
    text = next(each for each in (library / "LICENSE.txt", home / "LICENSE.txt") if each.exists())
    return {f"Python-{sys.version.split()[0]}": {"LICENSE": text}}


def _take_debian_packages(sources: set[Path]) -> _Texts:
    # A package may know a file in /usr/lib by its older path in /lib.
    patterns = [f"*{str(each).removeprefix('/usr')}" for each in sources]
    texts: _Texts = {}
    for package, path in re.findall(r"^([^:\s]+)\S*: (/.*)", _ask_dpkg("-S", *patterns), re.M):
        sources.discard(Path(path).resolve())
        copyright_file = Path("/usr/share/doc", package, "copyright")
        cited = map(Path, _SHARED_TEXT.findall(copyright_file.read_text(encoding="utf-8")))
        version = _ask_dpkg("-W", "-f=${Version}\n", package).split()[0].rpartition(":")[2]
        texts[f"{package}-{version}"] = {
            each.name: each for each in (copyright_file, *cited) if each.is_file()
        }
    return texts


def _ask_dpkg(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True).stdout


def _take_kegs(sources: set[Path]) -> _Texts:
    """Homebrew keeps a package, with its licence, in Cellar/name/version."""
    texts: _Texts = {}
    for source in list(sources):
        keg = next((each for each in source.parents if each.parent.parent.name == "Cellar"), None)
        found = [each for each in keg.iterdir() if _LICENCE_NAME.search(each.name)] if keg else []
        if keg and found:
            sources.remove(source)
            texts[f"{keg.parent.name}-{keg.name}"] = {
                each.name: each for each in found if each.is_file()
            }
    return texts
