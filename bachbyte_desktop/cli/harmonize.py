"""bachbyte harmonize IN -o OUT"""

from argparse import ArgumentParser, Namespace

from bachbyte_desktop.cli import generating
from bachbyte_desktop.generation.request import Texture
from bachbyte_desktop.generation.tasks.harmonizing import harmonize


def add_arguments(parser: ArgumentParser) -> None:
    generating.add_source(parser)
    generating.add_key(parser)
    generating.add_choice(parser, "--texture", Texture.BACH, "block chords, or passing notes too")
    generating.add_model_options(parser)


def run(arguments: Namespace) -> None:
    generating.write_takes(
        arguments, lambda score: harmonize(score, texture=arguments.texture, key=arguments.key)
    )
