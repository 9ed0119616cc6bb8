"""bachbyte convert IN OUT"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bachbyte_desktop.cli import files


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="IN", help=files.INPUT_HELP)
    parser.add_argument("output", type=Path, metavar="OUT", help=files.OUTPUT_HELP)


def run(arguments: Namespace) -> None:
    files.check_outputs([arguments.output], arguments.source)
    score, notices = files.read_piece(arguments.source)
    files.tell(notices + files.write_pieces([score], [arguments.output]))
