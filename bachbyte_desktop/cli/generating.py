"""What the four generating commands share: the model's options, and writing the takes."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from bachbyte_desktop.cli import files
from bachbyte_desktop.cli.options import add_choice, between
from bachbyte_desktop.editor.generate_form import fresh_seed
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.request import Request
from bachbyte_desktop.generation.settings import HOTTEST, MOST_TAKES, Model, Settings
from bachbyte_desktop.generation.takes import generate
from bachbyte_desktop.score.piece import Score

_LARGEST_SEED = 2**63 - 1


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
    settings = _settings(arguments)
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


def _settings(arguments: Namespace) -> Settings:
    if arguments.textbook and arguments.model == Model.RNN:
        raise BachByteError(
            "--textbook is for the chains; add --model markov1, markov2 or markov3."
        )
    return Settings(
        style=arguments.style,
        model=arguments.model,
        step=arguments.step,
        temperature=arguments.temperature,
        seed=fresh_seed() if arguments.seed is None else arguments.seed,
        smoothing=arguments.smoothing,
        takes=arguments.takes,
        textbook=arguments.textbook,
    )


def _take_paths(output: Path, count: int) -> Sequence[Path]:
    if count == 1 or not output.suffix:
        return [output]
    return [output.with_stem(f"{output.stem}-{number}") for number in range(1, count + 1)]
