"""Rebuilds the built-in raga Yaman from its teaching phrases."""

from pathlib import Path

from bachbyte_desktop.generation.learnt.learning import learnt
from bachbyte_desktop.generation.learnt.library import YAMAN_FILE, YAMAN_TITLE
from bachbyte_desktop.generation.learnt.material import Material, typed_source
from bachbyte_desktop.generation.learnt.saving import write_style
from bachbyte_desktop.score.track import SITAR

PHRASES_FILE = YAMAN_FILE.with_suffix(".txt")


def yaman_phrases() -> Material:
    source, _ = typed_source("Model-written teaching phrases", PHRASES_FILE.read_text("utf-8"))
    return Material(YAMAN_TITLE, (source,), SITAR)


def rebuild_yaman(path: Path = YAMAN_FILE) -> None:
    write_style(learnt(yaman_phrases()), path)


if __name__ == "__main__":
    rebuild_yaman()
