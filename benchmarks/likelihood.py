"""Nats a token on the JSB Chorales: every voice at every sixteenth, told only what came before."""

import json
from collections.abc import Iterator

import numpy as np

from bachbyte_desktop.generation.markov.chain import HIGHEST_ORDER, START, shipped_chain
from bachbyte_desktop.generation.markov.places import Place, common_key_shift
from bachbyte_desktop.generation.rnn import facts as fact
from bachbyte_desktop.generation.rnn.likelihood import blind_facts, nats_per_token
from bachbyte_desktop.generation.rnn.network import shipped_network
from bachbyte_desktop.generation.settings import Step
from benchmarks.figures import Figure, public_files

RECORD = 0.335  # Music Transformer's, on the valid split
_PLACES = [Place.WEAK, Place.BETWEEN, Place.OFF_BEAT, Place.BETWEEN]
_SILENCE = 0.002  # the chance that a chain gives to falling silent, which it never counted


def run() -> Iterator[Figure]:
    splits = json.loads(public_files("data", "jsb", "Jsb16thSeparated.json").read_text())
    for split in ("valid", "test"):
        pieces = [np.array(piece).clip(0) for piece in splits[split]]
        limit = RECORD if split == "valid" else None
        yield Figure(
            f"rnn, {split}", nats_per_token(shipped_network(), pieces), "nats", at_most=limit
        )
        keys = blind_facts(pieces)[..., fact.HEARD_KEYS[1]].T - 1
        surprise = sum(_chain_surprise(*each) for each in zip(pieces, keys.clip(0), strict=True))
        for order, nats in enumerate(surprise / sum(piece.size for piece in pieces), 1):
            yield Figure(f"markov{order}, {split}", nats, "nats")


def _chain_surprise(piece: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Return a piece's nats under the shipped sixteenth counts, at each order.

    The key is the one heard so far. A chain must give every chord a chance here, so Witten-Bell
    smoothing leads down from its counts to each voice moving on its own.
    """
    surprise = np.zeros(HIGHEST_ORDER)
    for step, chord in enumerate(piece):
        chain = shipped_chain(Step.SIXTEENTH, keys[step] >= 12)
        recent = piece[max(0, step - HIGHEST_ORDER) : step + 1]
        states = chain.states_of((recent + common_key_shift(keys[step])) * (recent > 0)).tolist()
        context = ([START] * HIGHEST_ORDER + states[:-1])[-HIGHEST_ORDER:]
        places = [_PLACES[step % 4], *([Place.STRONG, Place.CADENCE] if step % 4 == 0 else [])]

        before = piece[step - 1] if step else 0 * chord
        moves = chain.move_chances[places[0], np.arange(4), before]
        silence = np.where(before > 0, _SILENCE, 0.5)
        sung = moves[np.arange(4), chord] / moves[:, 1:].sum(1) * (1 - silence)
        chance = np.where(chord > 0, sung, silence).prod()
        starts, ends = chain.followers(np.array([context] * len(places)), np.array(places))
        for order in range(HIGHEST_ORDER):
            found = np.concatenate(list(map(np.arange, starts[:, order], ends[:, order])))
            if len(found):
                counts, kinds = chain.next_counts[found], len(set(chain.next_states[found]))
                times = counts[chain.next_states[found] == states[-1]].sum()
                chance = (times + kinds * chance) / (counts.sum() + kinds)
            surprise[order] -= np.log(chance)
    return surprise
