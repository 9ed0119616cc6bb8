"""What the four generating commands share: the model's options, and writing the takes."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from bachbyte_desktop.cli import files
from bachbyte_desktop.editor.generate_form import fresh_seed
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.casting import parse_voices
from bachbyte_desktop.generation.request import MOST_BARS, Request
from bachbyte_desktop.generation.settings import (
    HOTTEST,
    MOST_TAKES,
    Model,
    Settings,
)
from bachbyte_desktop.generation.takes import generate
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.piece import Score

_Value = TypeVar("_Value")
_LARGEST_SEED = 2**63 - 1


def checked(parse: Callable[[str], _Value]) -> Callable[[str], _Value]:
    """Make a parser's refusal a usage error, in the parser's own words."""

    def parse_argument(text: str) -> _Value:
        try:
            return parse(text)
        except BachByteError as refusal:
            raise ArgumentTypeError(str(refusal)) from None

    return parse_argument


def between(kind: type[float], least: float, most: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            if least <= kind(text) <= most:
                return kind(text)
        except ValueError:
            pass
        noun = "whole number" if kind is int else "number"
        raise ArgumentTypeError(f'"{text}" is not a {noun} from {least} to {most}')

    return parse


def bar_range(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,6})\s*(?:[-–]\s*(\d{1,6})\s*)?", text)
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise ArgumentTypeError(f'"{text}" does not name bars; write them like 5 or 5-6')
    return int(match[1]), int(match[2] or match[1])


def ticks_of(bars: tuple[int, int], score: Score, beyond: int = 0) -> tuple[int, int]:
    """Return where some bars start and end. They may start so many bars beyond the last."""
    first, last = score.bars.at(0).number, score.bars.at(score.end_tick - 1).number
    if bars[1] < first or bars[0] > last + beyond:
        raise BachByteError(f"There is no bar {bars[0]}; the piece has bars {first} to {last}.")
    return score.bars.numbered(bars[0]).start_tick, score.bars.numbered(bars[1]).end_tick


def add_choice(parser: ArgumentParser, flag: str, default: StrEnum, help: str) -> None:
    values = {value.casefold(): value for value in type(default)}
    parser.add_argument(
        flag,
        type=lambda text: values.get(text.casefold(), text),
        choices=[value.value for value in type(default)],
        default=default,
        help=f"{help} (default: {default})",
    )


def add_source(parser: ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="IN", help=files.INPUT_HELP)


def add_bars(parser: ArgumentParser, help: str) -> None:
    parser.add_argument(
        "--bars", type=between(int, 1, MOST_BARS), required=True, metavar="N", help=help
    )


def add_key(parser: ArgumentParser, default: str = "found from the notes") -> None:
    help = f'such as "G minor" (default: {default})'
    parser.add_argument("--key", type=checked(Key.parse), help=help)


def add_voices(parser: ArgumentParser, default: str) -> None:
    help = f"the voices to write (default: {default})"
    parser.add_argument("--voices", type=checked(parse_voices), metavar="SATB", help=help)


def add_model_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="OUT", help=files.OUTPUT_HELP)
    add_choice(parser, "--model", Settings.model, "a Markov chain of that order, or the network")
    add("--style", default=Settings.style, help="what the model learnt from (default: %(default)s)")
    add(
        "--temperature",
        type=between(float, 0, HOTTEST),
        default=Settings.temperature,
        metavar=f"0..{HOTTEST:g}",
        help="low is safe and high takes risks (default: %(default)g)",
    )
    add(
        "--seed",
        type=between(int, 0, _LARGEST_SEED),
        metavar="N",
        help="the same seed gives the same notes (default: a new one, which is printed)",
    )
    add_choice(parser, "--smoothing", Settings.smoothing, "how repeated notes are joined")
    add_choice(parser, "--step", Settings.step, "how often a Markov chain draws a chord")
    add("--textbook", action="store_true", help="use a Markov chain with no back-off or rules")
    add(
        "--takes",
        type=between(int, 1, MOST_TAKES),
        default=1,
        metavar="N",
        help="write several takes, as OUT-1, OUT-2 and so on (default: 1)",
    )


def write_takes(arguments: Namespace, ask: Callable[[Score], Request]) -> None:
    """Read the input if there is one, answer the request that `ask` makes of it, and write."""
    source: Path | None = getattr(arguments, "source", None)
    paths = _take_paths(arguments.output, arguments.takes)
    files.check_outputs(paths, source)
    if arguments.textbook and arguments.model == Model.RNN:
        raise BachByteError(
            "--textbook is for the chains; add --model markov1, markov2 or markov3."
        )
    settings = Settings(
        arguments.style,
        arguments.model,
        arguments.step,
        arguments.temperature,
        fresh_seed() if arguments.seed is None else arguments.seed,
        arguments.smoothing,
        arguments.takes,
        arguments.textbook,
    )
    score, notices = files.read_piece(source) if source else (Score(), [])
    takes = generate(ask(score), settings)
    for take, path in zip(takes, paths, strict=False):
        for notice in take.notices:
            is_common = all(notice in other.notices for other in takes)
            notices.append(notice if is_common else f"{path.name}: {notice}")
    notices += files.write_pieces([take.score for take in takes], paths)
    if arguments.seed is None:
        notices.append(f"To get the same notes again, add --seed {settings.seed}")
    files.tell(notices)


def _take_paths(output: Path, count: int) -> Sequence[Path]:
    if count == 1 or not output.suffix:
        return [output]
    return [output.with_stem(f"{output.stem}-{number}") for number in range(1, count + 1)]
