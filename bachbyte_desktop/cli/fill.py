"""bachbyte fill IN --range 5-6 -o OUT"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from bachbyte_desktop.cli import files, generating, options
from bachbyte_desktop.cli.bar_ranges import bar_range, ticks_of
from bachbyte_desktop.generation.catalogue import style_named
from bachbyte_desktop.generation.request import Request
from bachbyte_desktop.generation.tasks.filling import fill
from bachbyte_desktop.score.piece import Score


def add_arguments(parser: ArgumentParser) -> None:
    files.add_source(parser)
    parser.add_argument(
        "--range",
        type=bar_range,
        required=True,
        metavar="5-6",
        help="the bars to rewrite",
    )
    options.add_voices(parser, default="all that sound there")
    options.add_key(parser)
    generating.add_model_options(parser)


def run(arguments: Namespace) -> None:
    def ask(score: Score) -> Request:
        ticks = ticks_of(arguments.range, score, beyond=1)
        request = fill(
            score,
            *ticks,
            voices=arguments.voices,
            voices_in_silence=style_named(arguments.style).voices,
            key=arguments.key,
        )
        if ticks[1] <= score.bars.line_from(score.end_tick):
            return request
        notice = (
            f"The range runs past the end, so the piece now goes on to bar {arguments.range[1]}."
        )
        return replace(request, notices=(*request.notices, notice))

    generating.write_takes(arguments, ask)
