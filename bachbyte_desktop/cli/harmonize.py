"""bachbyte harmonize IN -o OUT"""

from argparse import ArgumentParser, Namespace

from bachbyte_desktop.cli import files, generating, options
from bachbyte_desktop.generation.request import Texture
from bachbyte_desktop.generation.tasks.harmonizing import harmonize


def add_arguments(parser: ArgumentParser) -> None:
    files.add_source(parser)
    options.add_key(parser)
    options.add_choice(parser, "--texture", Texture.BACH, "block chords, or passing notes too")
    generating.add_model_options(parser)


def run(arguments: Namespace) -> None:
    generating.write_takes(
        arguments, lambda score: harmonize(score, texture=arguments.texture, key=arguments.key)
    )
