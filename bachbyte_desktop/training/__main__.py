"""Rebuild every shipped model: Bach's from music21's chorales, and Yaman's from its phrases."""

import argparse
from pathlib import Path

import numpy as np

from bachbyte_desktop.generation.chord_counts import CHORD_COUNTS_FILE
from bachbyte_desktop.generation.learnt.yaman import rebuild_yaman
from bachbyte_desktop.generation.markov.chain import COUNTS_FILE
from bachbyte_desktop.generation.rnn.network import WEIGHTS_FILE
from bachbyte_desktop.training.corpus import chorales
from bachbyte_desktop.training.counting import chain_tables, chord_tables
from bachbyte_desktop.training.fitting import BATCHES, fit
from bachbyte_desktop.training.reference import REFERENCE_NAME, reference


def main() -> None:
    parser = argparse.ArgumentParser(prog="run train", description=__doc__)
    parser.add_argument("--batches", type=int, default=BATCHES)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--into", type=Path, default=WEIGHTS_FILE.parent, metavar="FOLDER")
    arguments = parser.parse_args()
    folder = arguments.into
    folder.mkdir(parents=True, exist_ok=True)

    music = chorales("train")
    print(f"Learning from {len(music)} chorales.")
    np.savez_compressed(folder / CHORD_COUNTS_FILE.name, allow_pickle=False, **chord_tables(music))
    np.savez_compressed(folder / COUNTS_FILE.name, allow_pickle=False, **chain_tables(music))

    # Half precision halves the file and costs nothing that can be measured.
    network = fit(music, arguments.batches, arguments.seed).half().float()
    weights = {name: each.numpy().astype(np.float16) for name, each in network.state_dict().items()}
    np.savez(folder / WEIGHTS_FILE.name, allow_pickle=False, **weights)
    np.savez_compressed(folder / REFERENCE_NAME, allow_pickle=False, **reference(network, music))
    if folder == WEIGHTS_FILE.parent:
        rebuild_yaman()
    print(f"Wrote the models to {folder}.")


if __name__ == "__main__":
    main()
