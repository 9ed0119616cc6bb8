"""bachbyte continue IN --bars N -o OUT"""

from argparse import ArgumentParser, Namespace

from bachbyte_desktop.cli import generating
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.request import DEFAULT_FOLLOW, Development, Request
from bachbyte_desktop.generation.tasks.continuing import continue_phrase
from bachbyte_desktop.score.piece import Score


def add_arguments(parser: ArgumentParser) -> None:
    generating.add_source(parser)
    generating.add_bars(parser, "how many bars to add")
    parser.add_argument(
        "--from",
        dest="phrase",
        type=generating.bar_range,
        metavar="1-2",
        help="the bars of the phrase (default: the whole file)",
    )
    parser.add_argument(
        "--replace",
        action="store_true",
        help="write over notes that follow the phrase, instead of moving them back",
    )
    generating.add_voices(parser, default="those of the phrase")
    parser.add_argument(
        "--follow",
        type=generating.between(float, 0, 1),
        default=DEFAULT_FOLLOW,
        metavar="0..1",
        help="from the style's own way to the phrase's rhythm and motifs (default: %(default)g)",
    )
    generating.add_choice(parser, "--shape", Development.FREE, "how the phrase is developed")
    parser.add_argument("--cadence", action="store_true", help="end with a cadence")
    generating.add_key(parser)
    generating.add_model_options(parser)


def run(arguments: Namespace) -> None:
    def ask(score: Score) -> Request:
        ids = None
        if arguments.phrase:
            ids = Selection.of_bars(score, *generating.ticks_of(arguments.phrase, score)).ids
            if not len(ids):
                raise BachByteError("No note starts in the bars that --from names.")
        return continue_phrase(
            score,
            ids,
            arguments.bars,
            voices=arguments.voices,
            insert=not arguments.replace,
            follow=arguments.follow,
            development=arguments.shape,
            cadence=arguments.cadence,
            key=arguments.key,
        )

    generating.write_takes(arguments, ask)
