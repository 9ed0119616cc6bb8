"""How likely the network finds finished chorales, when told nothing but what came before."""

import numpy as np

from bachbyte_desktop.generation.rnn import facts as fact
from bachbyte_desktop.generation.rnn.features import CANDIDATES, DRAWING_ORDER
from bachbyte_desktop.generation.rnn.listener import facts_heard, padded
from bachbyte_desktop.generation.rnn.network import Network
from bachbyte_desktop.generation.rnn.outlook import blind_outlook
from bachbyte_desktop.generation.sketch import Floats, Ints


def log_chances(network: Network, facts: Ints) -> Floats:
    """Turn (step, piece, fact) into (step, piece, voice, candidate)."""
    foresight = network.foresee(facts)
    state = network.new_state(facts.shape[1])
    chances = np.zeros((*facts.shape[:2], *CANDIDATES.shape), np.float32)
    for step, rows in enumerate(facts):
        inputs = network.inputs(rows, foresight[step])
        if step % 2 == 0:
            network.advance(state, inputs)
        trunk = network.trunk(state, inputs)
        for turn, voice in enumerate(DRAWING_ORDER):
            if turn:
                network.note_drawn(turn - 1, trunk, rows)
            chances[step, :, voice] = network.logits(turn, trunk, rows)[0]
    normalised: Floats = chances - np.logaddexp.reduce(chances, -1, keepdims=True)
    return normalised


def blind_facts(pieces: list[Ints]) -> Ints:
    """Turn pieces of (step, voice) pitches into (step, piece, fact), padded with silence."""
    tokens = padded([fact.tokens_of(each) for each in pieces])
    return (facts_heard(tokens) + blind_outlook(tokens.shape[1])).swapaxes(0, 1)


def nats_per_token(network: Network, pieces: list[Ints]) -> float:
    """Return the mean negative log-likelihood of every voice at every sixteenth."""
    facts = blind_facts(pieces)
    is_sung = facts[..., fact.NOW, None] == CANDIDATES
    surprise = -np.where(is_sung, log_chances(network, facts), -np.inf).max(-1)
    total = sum(surprise[: len(piece), index].sum() for index, piece in enumerate(pieces))
    return float(total / sum(piece.size for piece in pieces))
