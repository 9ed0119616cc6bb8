"""bachbyte continue IN --bars N -o OUT"""

from argparse import ArgumentParser, Namespace

from bachbyte_desktop.cli import files, generating, options
from bachbyte_desktop.cli.bar_ranges import bar_range, ticks_of
from bachbyte_desktop.editor.selection import Selection
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.catalogue import style_named
from bachbyte_desktop.generation.request import DEFAULT_FOLLOW, Development, Request
from bachbyte_desktop.generation.tasks.continuing import continue_phrase
from bachbyte_desktop.score.piece import Score


def add_arguments(parser: ArgumentParser) -> None:
    files.add_source(parser)
    options.add_bars(parser, "how many bars to add")
    parser.add_argument(
        "--from",
        dest="phrase",
        type=bar_range,
        metavar="1-2",
        help="the bars of the phrase (default: the whole file)",
    )
    parser.add_argument(
        "--replace",
        action="store_true",
        help="write over notes that follow the phrase, instead of moving them back",
    )
    options.add_voices(parser, default="those of the phrase")
    parser.add_argument(
        "--follow",
        type=options.between(float, 0, 1),
        default=DEFAULT_FOLLOW,
        metavar="0..1",
        help="from the style's own way to the phrase's rhythm and motifs (default: %(default)g)",
    )
    options.add_choice(parser, "--shape", Development.FREE, "how the phrase is developed")
    parser.add_argument("--cadence", action="store_true", help="end with a cadence")
    options.add_key(parser)
    generating.add_model_options(parser)


def run(arguments: Namespace) -> None:
    def ask(score: Score) -> Request:
        ids = None
        if arguments.phrase:
            ids = Selection.of_bars(score, *ticks_of(arguments.phrase, score)).ids
            if not len(ids):
                raise BachByteError("No note starts in the bars that --from names.")
        # With no phrase to take them from, the voices are the style's.
        usual_voices = None if score.note_count else style_named(arguments.style).voices
        return continue_phrase(
            score,
            ids,
            arguments.bars,
            voices=arguments.voices or usual_voices,
            insert=not arguments.replace,
            follow=arguments.follow,
            development=arguments.shape,
            cadence=arguments.cadence,
            key=arguments.key,
        )

    generating.write_takes(arguments, ask)
