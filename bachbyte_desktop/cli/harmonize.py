"""bachbyte harmonize IN -o OUT"""

from argparse import ArgumentParser, Namespace

import numpy as np

from bachbyte_desktop.cli import files, generating, options
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.request import Request, Texture
from bachbyte_desktop.generation.tasks.harmonizing import UnclearMelodyError, harmonize
from bachbyte_desktop.score.notes import NoteIds, pitched
from bachbyte_desktop.score.piece import Score


def add_arguments(parser: ArgumentParser) -> None:
    files.add_source(parser)
    parser.add_argument(
        "--melody",
        metavar="TRACK",
        help="the number or name of the track to harmonize (default: all that is there)",
    )
    options.add_key(parser)
    options.add_choice(parser, "--texture", Texture.BACH, "block chords, or passing notes too")
    generating.add_model_options(parser)


def run(arguments: Namespace) -> None:
    def ask(score: Score) -> Request:
        ids = None if arguments.melody is None else _melody_ids(score, arguments.melody)
        try:
            return harmonize(score, ids, texture=arguments.texture, key=arguments.key)
        except UnclearMelodyError:
            raise _asking_for_melody(score, "This piece has more than four parts") from None

    generating.write_takes(arguments, ask)


def _melody_ids(score: Score, number_or_name: str) -> NoteIds:
    wanted, names = number_or_name.strip().casefold(), _melodic_tracks(score)
    numbers = [number for number in names if str(number) == wanted]
    numbers = numbers or [number for number, name in names.items() if name.casefold() == wanted]
    if len(numbers) != 1:
        cause = "Several tracks are" if numbers else "No track with pitched notes is"
        raise _asking_for_melody(score, f'{cause} called "{number_or_name}"')
    return np.array(score.tracks[numbers[0] - 1].notes["id"])


def _melodic_tracks(score: Score) -> dict[int, str]:
    """Return the names of the tracks that have pitched notes, by their number from 1."""
    numbered = enumerate(score.tracks, 1)
    return {number: track.name.strip() for number, track in numbered if len(pitched(track.notes))}


def _asking_for_melody(score: Score, cause: str) -> BachByteError:
    choices = ", ".join(f"{number} ({name})" for number, name in _melodic_tracks(score).items())
    return BachByteError(f"{cause}; give --melody one of {choices}." if choices else f"{cause}.")
