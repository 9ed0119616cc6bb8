"""PDF as an output of the command line."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bachbyte_desktop.engraving.page_setup import LAYOUTS, PAPERS, SIZES, PageSetup
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score.piece import Score


def add_page_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("for a PDF").add_argument
    add(
        "--paper",
        type=str.lower,
        choices=[*map(str.lower, PAPERS)],
        help="(default: as is usual here)",
    )
    add(
        "--layout",
        type=str.lower,
        choices=LAYOUTS,
        help="two staves, or one for each track (default: two for a choir that moves together)",
    )
    add("--size", type=str.lower, choices=[*map(str.lower, SIZES)], help="of notes and words")


def write_pdf(score: Score, path: Path, options: Namespace | None = None) -> Iterable[str]:
    try:
        from bachbyte_desktop.ui.printing import choices, paper
    except ImportError as missing:
        raise BachByteError(f"A PDF needs a library that is missing: {missing}") from missing

    def chosen(name: str, default: str) -> Any:
        return getattr(options, name, None) or default

    setup = PageSetup(
        chosen("paper", choices.usual_paper()).title(),
        chosen("layout", PageSetup.layout),
        chosen("size", PageSetup.size).title(),
    )
    return paper.write_pdf(score, path, setup)
