"""bachbyte check IN"""

from argparse import ArgumentParser, Namespace

from bachbyte_desktop.cli import files
from bachbyte_desktop.theory.analysis import check
from bachbyte_desktop.theory.choir import choir_of
from bachbyte_desktop.theory.faults import Rule, summary


def add_arguments(parser: ArgumentParser) -> None:
    files.add_source(parser)
    parser.add_argument(
        "--ignore",
        action="append",
        type=str.lower,
        choices=[rule.value for rule in Rule],
        default=[],
        metavar="RULE",
        help=f"switch a rule off; may be repeated ({', '.join(Rule)})",
    )


def run(arguments: Namespace) -> None:
    score, notices = files.read_piece(arguments.source)
    faults = [fault for fault in check(score) if fault.rule not in arguments.ignore]
    for fault in faults:
        print(f"{fault.place_in(score)}: {fault.rule.label}. {fault.explanation}")
    files.tell([*notices, summary(score, choir_of(score), len(faults))])
