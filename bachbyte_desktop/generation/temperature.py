"""What temperature means, for every model."""

import numpy as np

from bachbyte_desktop.generation.sketch import Floats

_COLDEST = 1e-4  # stands in for 0, at which the likeliest choice always wins


def tempered(log_chances: Floats, costs: Floats | np.float32, temperature: float) -> Floats:
    """Return log-weights. Heat makes a model bolder, but never loosens a rule."""
    weights: Floats
    if temperature > 1:
        weights = log_chances / temperature - costs
    else:
        weights = log_chances - costs
        weights /= max(temperature, _COLDEST)
    return weights
