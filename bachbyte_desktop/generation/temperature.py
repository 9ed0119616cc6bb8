"""What temperature means, for every model."""

import numpy as np

from bachbyte_desktop.generation.sketch import Floats

_COLDEST = 1e-4  # stands in for 0, at which the likeliest choice always wins


def tempered(
    log_chances: Floats | np.float32, costs: Floats | np.float32, temperature: float
) -> Floats:
    """Return log-weights. Heat makes a model bolder, but never loosens a rule."""
    if temperature > 1:
        return np.asarray(log_chances / temperature - costs)
    return np.asarray((log_chances - costs) * (1 / max(temperature, _COLDEST)))
