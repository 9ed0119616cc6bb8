"""The arguments that several commands share, and the checks that make a bad one a usage error."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from enum import StrEnum
from typing import TypeVar

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.casting import parse_voices
from bachbyte_desktop.generation.request import MOST_BARS
from bachbyte_desktop.score.key import Key

_Value = TypeVar("_Value")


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


def add_choice(parser: ArgumentParser, flag: str, default: StrEnum, help: str) -> None:
    values = {value.casefold(): value for value in type(default)}
    parser.add_argument(
        flag,
        type=lambda text: values.get(text.casefold(), text),
        choices=[value.value for value in type(default)],
        default=default,
        help=f"{help} (default: {default})",
    )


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
