"""What torch makes of a few bars, stored so that a test can hold numpy's arithmetic to it."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import ArrayLike

from bachbyte_desktop.generation.rnn.features import CANDIDATES, DRAWING_ORDER
from bachbyte_desktop.generation.sketch import Sketch
from bachbyte_desktop.training.exercises import batches
from bachbyte_desktop.training.network import ChoraleNetwork, wanted_rows

REFERENCE_NAME = "rnn_reference.npz"
_STEPS = 24


def reference(network: ChoraleNetwork, chorales: Sequence[Sketch]) -> dict[str, ArrayLike]:
    """Return (step, piece, fact), and the (step, piece, voice, candidate) log chances for them."""
    facts = next(batches(chorales[:2], np.random.default_rng(0))).facts[:, :_STEPS]
    everywhere = np.ones(facts.shape[:2], np.bool_)
    pieces, steps = wanted_rows(np.moveaxis(np.indices(everywhere.shape), 0, -1), everywhere).T
    log_chances = np.zeros((_STEPS, len(facts), *CANDIDATES.shape), np.float32)
    with torch.no_grad():
        for voice, (logits, _) in zip(DRAWING_ORDER, network(facts, everywhere), strict=True):
            log_chances[steps, pieces, voice] = logits.log_softmax(1).numpy()
    return {
        "facts": facts.swapaxes(0, 1).astype(np.int8),
        "log_chances": log_chances.astype(np.float16),
    }
