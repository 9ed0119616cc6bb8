"""Training the network. It overfits long before it runs out of room, so it is regularised hard."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm import tqdm

from bachbyte_desktop.generation.rnn import facts as fact
from bachbyte_desktop.generation.rnn.features import CANDIDATES, DRAWING_ORDER
from bachbyte_desktop.generation.sketch import SOPRANO, Sketch
from bachbyte_desktop.training.exercises import Batch, batches
from bachbyte_desktop.training.network import ChoraleNetwork, wanted_rows

BATCHES = 3000
_LEARNING_RATE = 0.004
_WEIGHT_DECAY = 1.0
_WARM_UP_BATCHES = 50
_TOKENS_PER_BATCH = 6000  # about; a fixed divisor lets every token count the same


def fit(chorales: Sequence[Sketch], batch_count: int, seed: int) -> ChoraleNetwork:
    """Return a running average of the weights, which does better than the last ones."""
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    network = ChoraleNetwork()
    average = AveragedModel(
        network, multi_avg_fn=get_ema_multi_avg_fn(max(0, 1 - 12 / batch_count))
    )
    optimiser = torch.optim.AdamW(
        network.parameters(), _LEARNING_RATE, (0.9, 0.98), weight_decay=_WEIGHT_DECAY, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser,
        lambda done: min((done + 1) / _WARM_UP_BATCHES, 1, 1.7 - 1.65 * done / batch_count),
    )
    exercises = islice(batches(chorales, np.random.default_rng(seed)), batch_count)
    for batch in tqdm(exercises, "Training the network", batch_count, unit="batch"):
        optimiser.zero_grad()
        (_loss(network, batch) / _TOKENS_PER_BATCH).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        average.update_parameters(network)
    trained: ChoraleNetwork = average.module.eval()
    return trained


def _loss(network: ChoraleNetwork, batch: Batch) -> Tensor:
    wanted = batch.pitch_weights.sum(-1) > 0
    sung = wanted_rows(batch.facts[..., fact.NOW], wanted)
    pitch_weights, strike_weights, struck = (
        torch.from_numpy(wanted_rows(each, wanted))
        for each in (batch.pitch_weights, batch.strike_weights, batch.struck)
    )
    loss = torch.zeros(())
    for voice, (pitches, strikes) in zip(DRAWING_ORDER, network(batch.facts, wanted), strict=True):
        is_sung = torch.from_numpy(sung[:, voice, None] == CANDIDATES[voice])
        loss = loss - (pitches.log_softmax(1) * is_sung).sum(1) @ pitch_weights[:, voice]
        strike = torch.where(struck[:, SOPRANO] & (voice != SOPRANO), strikes[:, 1], strikes[:, 0])
        loss = loss + functional.binary_cross_entropy_with_logits(
            strike, struck[:, voice].float(), strike_weights[:, voice], reduction="sum"
        )
    return loss
