"""What temperature means, for every model."""

from bachbyte_desktop.generation.sketch import Floats

_COLDEST = 1e-4  # stands in for 0, at which the likeliest choice always wins


def tempered(log_chances: Floats, costs: Floats, temperature: float) -> Floats:
    """Return log-weights. Heat makes a model bolder, but never loosens a rule."""
    if temperature > 1:
        return log_chances / temperature - costs
    return (log_chances - costs) / max(temperature, _COLDEST)
