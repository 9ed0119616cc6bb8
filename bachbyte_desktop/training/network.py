"""The chorale network in torch. generation.rnn.network is the same arithmetic in numpy."""

from typing import TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from bachbyte_desktop.generation.rnn import facts as fact
from bachbyte_desktop.generation.rnn.features import DRAWN, FORESEEN, HEARD, TERMS, Features
from bachbyte_desktop.generation.rnn.network import LAYERS, STRIKE_OUTPUTS
from bachbyte_desktop.generation.sketch import STEPS_PER_BEAT, Flags, Ints

_Value = TypeVar("_Value", bound=np.generic)

_WIDTH, _AHEAD_WIDTH, _HEAD_WIDTH = 96, 64, 160
_DROPOUT, _HEAD_DROPOUT = 0.35, 0.15
# The share of whole features that are hidden in training.
_HEARD_DROPOUT, _FORESEEN_DROPOUT, _DRAWN_DROPOUT = 0.25, 0.08, 0.15


class Embedding(nn.Module):  # type: ignore[misc]
    def __init__(self, features: Features, width: int, dropout: float) -> None:
        super().__init__()
        self.features, self.dropout = features, dropout
        self.weight = nn.Parameter(0.1 * torch.randn(features.size, width))

    def forward(self, facts: Ints) -> Tensor:
        rows = torch.from_numpy(self.features(facts)).long()
        kept = functional.dropout(torch.ones(rows.shape), self.dropout, self.training)
        return functional.embedding_bag(rows, self.weight, mode="sum", per_sample_weights=kept)


class ChoraleNetwork(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.heard = Embedding(HEARD, _WIDTH, _HEARD_DROPOUT)
        self.foreseen = Embedding(FORESEEN, _WIDTH, _FORESEEN_DROPOUT)
        self.ahead = nn.LSTM(2 * _WIDTH, _AHEAD_WIDTH, batch_first=True)
        self.ahead_out = nn.Linear(_AHEAD_WIDTH, 2 * _WIDTH)
        self.layers = nn.ModuleList(
            nn.LSTM(_WIDTH, _WIDTH, batch_first=True) for _ in range(LAYERS)
        )
        self.trunk = nn.Linear(2 * _WIDTH, _HEAD_WIDTH)
        self.drawn = nn.ModuleList(Embedding(each, _HEAD_WIDTH, _DRAWN_DROPOUT) for each in DRAWN)
        self.hidden = nn.ModuleList(nn.Linear(_HEAD_WIDTH, _HEAD_WIDTH) for _ in TERMS)
        self.out = nn.ModuleList(
            nn.Linear(_HEAD_WIDTH, each.size + STRIKE_OUTPUTS) for each in TERMS
        )
        self.drop, self.drop_in_head = nn.Dropout(_DROPOUT), nn.Dropout(_HEAD_DROPOUT)
        for layer in self.out:
            nn.init.zeros_(layer.weight)

    def forward(self, facts: Ints, wanted: Flags) -> list[tuple[Tensor, Tensor]]:
        """Take (piece, step, fact) and the (piece, step) to predict.

        Return, for each voice in drawing order, the logits of its pitches and of a repeated note.
        """
        trunk, rows = self._trunk(facts, wanted), wanted_rows(facts, wanted)
        logits = []
        for turn, terms in enumerate(TERMS):
            if turn:
                trunk = trunk + self.drawn[turn - 1](rows)
            hidden = self.drop_in_head(trunk.relu())
            out = self.out[turn](hidden + self.hidden[turn](hidden).relu())
            picks = torch.from_numpy(terms(rows))
            pitches = out.gather(1, picks.flatten(1)).view(picks.shape).sum(1)
            logits.append((pitches, out[:, -STRIKE_OUTPUTS:]))
        return logits

    def _trunk(self, facts: Ints, wanted: Flags) -> Tensor:
        pieces, steps, _ = facts.shape
        eighths = facts[:, ::2].reshape(pieces * steps // 2, -1)
        foreseen = self.foreseen(eighths)
        beats = foreseen.view(pieces, steps // STEPS_PER_BEAT, -1)
        ahead = self.ahead(self.drop(beats).flip(1))[0].flip(1)
        ahead = self.ahead_out(self.drop(ahead)).view(foreseen.shape)
        # Without an outlook there is nothing to see ahead but the piece's length, which is secret.
        ahead = ahead * torch.from_numpy(eighths[:, fact.KEY, None] > 0)
        inputs = self.heard(eighths) + foreseen + ahead

        state = self.drop(self.layers[0](self.drop(inputs).view(pieces, -1, _WIDTH))[0])
        state = (state + self.drop(self.layers[1](state)[0])).reshape(-1, _WIDTH)

        # The recurrence moves in eighths. A sixteenth between two has inputs of its own.
        on, between = (torch.from_numpy(wanted[:, parity::2].ravel()) for parity in (0, 1))
        facts_between = facts[:, 1::2][wanted[:, 1::2]]
        inputs_between = self.heard(facts_between) + self.foreseen(facts_between) + ahead[between]
        inputs = self.drop(torch.cat([inputs[on], inputs_between]))
        return self.trunk(torch.cat([torch.cat([state[on], state[between]]), inputs], 1))


def wanted_rows(values: NDArray[_Value], wanted: Flags) -> NDArray[_Value]:
    """Pick from (piece, step, ...) in the order of the network's logits: eighths first."""
    return np.concatenate([values[:, parity::2][wanted[:, parity::2]] for parity in (0, 1)])
