"""bachbyte convert IN OUT"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from bachbyte_desktop.cli import files, pdf


def add_arguments(parser: ArgumentParser) -> None:
    files.add_source(parser)
    parser.add_argument("output", type=Path, metavar="OUT", help=files.OUTPUT_HELP)
    pdf.add_page_options(parser)


def run(arguments: Namespace) -> None:
    files.check_outputs([arguments.output], arguments.source)
    score, notices = files.read_piece(arguments.source)
    if arguments.output.suffix.lower() == ".pdf":
        notices += pdf.write_pdf(score, arguments.output, arguments)
    else:
        notices += files.write_pieces([score], [arguments.output])
    files.tell(notices)
