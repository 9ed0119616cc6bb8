"""The self-contained application, for PyInstaller. "./run bundle" builds it into dist/."""

import shutil
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF

HERE = Path(CONF["specpath"])
WORK = Path(CONF["workpath"])
sys.path.insert(0, str(HERE))

import contents
import native
import notices

analysis = Analysis(
    [contents.PACKAGE / "__main__.py"],
    pathex=[contents.PACKAGE.parent],
    hiddenimports=[*contents.modules(), "fluidsynth"],
    excludes=contents.UNUSED_MODULES,
    binaries=[(native.fluidsynth(), ".")],
    datas=[*contents.data_files(), (native.soundfont(), "bachbyte_desktop/soundfonts")],
    hookspath=[HERE / "hooks"],
    runtime_hooks=[str(HERE / "frozen_start.py")],
)
if sys.platform == "linux":
    analysis.binaries = native.without_desktop_libraries(analysis.binaries)
licences = notices.gather([*analysis.pure, *analysis.binaries, *analysis.datas], WORK / "licences")
icon = contents.draw_icon(WORK / "icon.png")
archive = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else str(icon),
        upx=False,
    )


programs = [program("bachbyte", console=sys.platform != "darwin")]
if sys.platform == "win32":  # where a program either always has a console or never does
    programs.append(program("BachByte Desktop", console=False))
if sys.platform == "darwin":  # inside the application, since it is signed whole
    analysis.datas += [
        (str(file.relative_to(WORK)), str(file), "DATA") for file in licences.rglob("*.txt")
    ]
collected = COLLECT(*programs, analysis.binaries, analysis.datas, name="BachByte", upx=False)
shutil.copytree(licences, Path(collected.name, "licences"))

if sys.platform == "linux":
    shutil.copytree(HERE / "linux", collected.name, dirs_exist_ok=True)
if sys.platform == "darwin":
    import macos

    BUNDLE(
        collected,
        name="BachByte.app",
        icon=str(icon),
        bundle_identifier=macos.IDENTIFIER,
        version=version("bachbyte-desktop"),
        info_plist=macos.INFO,
    )
