"""bachbyte compose --bars N -o OUT"""

from argparse import ArgumentParser, Namespace

from bachbyte_desktop.cli import generating, options
from bachbyte_desktop.generation.catalogue import style_named
from bachbyte_desktop.generation.request import Form, Request
from bachbyte_desktop.generation.tasks.composing import compose
from bachbyte_desktop.score.meter import Meter
from bachbyte_desktop.score.piece import Score


def add_arguments(parser: ArgumentParser) -> None:
    options.add_bars(parser, "the length of the piece")
    options.add_key(parser, default="C major")
    parser.add_argument(
        "--meter",
        "--metre",
        type=options.checked(Meter.parse),
        help="such as 3/4 (default: 4/4)",
    )
    options.add_choice(parser, "--form", Form.FREE, "which sections return")
    generating.add_model_options(parser)


def run(arguments: Namespace) -> None:
    def ask(score: Score) -> Request:
        return compose(
            score,
            arguments.bars,
            key=arguments.key,
            meter=arguments.meter,
            form=arguments.form,
            voices=style_named(arguments.style).voices,
        )

    generating.write_takes(arguments, ask)
