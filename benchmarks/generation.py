"""How long takes need, warm and on one thread, beside a stand-in for the fastest peer."""

import itertools
import tracemalloc
from collections.abc import Callable, Iterator

from bachbyte_desktop.generation.catalogue import style_named
from bachbyte_desktop.generation.request import Request
from bachbyte_desktop.generation.settings import Model, Settings, Step
from bachbyte_desktop.generation.takes import generate
from bachbyte_desktop.generation.tasks.composing import compose
from bachbyte_desktop.generation.tasks.continuing import continue_phrase
from bachbyte_desktop.generation.tasks.filling import fill
from bachbyte_desktop.generation.tasks.harmonizing import harmonize
from bachbyte_desktop.locations import RESOURCES
from bachbyte_desktop.score.excerpt import excerpt
from bachbyte_desktop.score.piece import Score
from benchmarks.figures import Figure, UnavailableError, median_ms, medians_in_turn_ms
from benchmarks.material import opening


def run() -> Iterator[Figure]:
    disk = sum(path.stat().st_size for path in (RESOURCES / "models").iterdir())
    yield Figure("models on disk", disk / 1e6, "MB", at_most=15)
    yield Figure("every model loaded and used, at the peak", _memory_mb(), "MB", at_most=100)

    chorale = generate(compose(Score(), 16), Settings(takes=1))[0].score
    hymn = excerpt(chorale, track_indexes=[0])
    bar_5, bar_7 = (chorale.bars.numbered(number).start_tick for number in (5, 7))
    tune, parts = opening(hymn, 4), opening(chorale, 4)
    requests = {
        "composing": lambda: compose(Score(), 8),
        "continuing a tune": lambda: continue_phrase(tune, None, 8),
        "continuing four parts": lambda: continue_phrase(parts, None, 8),
    }
    for model in (Model.RNN, Model.MARKOV3):
        yield Figure(
            f"{model}: four harmonizations of 16 bars",
            _ms(lambda: harmonize(hymn), model, 4),
            "ms",
            at_most=1000,
        )
        yield Figure(
            f"{model}: four fills of 2 bars",
            _ms(lambda: fill(chorale, bar_5, bar_7), model, 4),
            "ms",
        )
        short, long = (
            _ms(lambda bars=bars: compose(Score(), bars), model, 1, 3) / bars for bars in (16, 256)
        )
        yield Figure(f"{model}: time a bar at 256 bars, against 16", long / short, "×", at_most=1.2)

    peer_take = _peer()
    for name, build in requests.items():
        one, four = (_taking(build, Model.RNN, takes) for takes in (1, 4))
        chains = [_taking(build, model, 4) for model in Model if model.order]
        peer_ms, one_ms, four_ms, *chains_ms = medians_in_turn_ms([peer_take, one, four, *chains])
        yield Figure(
            f"{name}: one RNN take of 8 bars ({one_ms:.0f} ms) is faster by",
            peer_ms / one_ms,
            "×",
            at_least=5,
        )
        yield Figure(
            f"{name}: four RNN takes ({four_ms:.0f} ms) are faster by",
            4 * peer_ms / four_ms,
            "×",
            at_least=10,
        )
        yield Figure(
            f"{name}: four takes of the slowest chain, against the RNN's",
            max(chains_ms) / four_ms,
            "×",
            at_most=1,
        )


def _ms(build: Callable[[], Request], model: Model, takes: int, repeats: int = 11) -> float:
    return median_ms(_taking(build, model, takes), repeats)


def _taking(build: Callable[[], Request], model: Model, takes: int) -> Callable[[], object]:
    """Return the work from a request to notes, with a new seed each time."""
    seeds = itertools.count()
    return lambda: generate(build(), Settings(model=model, takes=takes, seed=next(seeds)))


def _memory_mb() -> float:
    tracemalloc.start()
    for settings in [Settings(), *(Settings(model=Model.MARKOV3, step=step) for step in Step)]:
        style_named("bach").warm(settings)
        generate(compose(Score(), 8), settings)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _peer() -> Callable[[], None]:
    """TonicNet's shape: three GRU layers of 256, and five tokens to each sixteenth of 8 bars."""
    try:
        import torch
    except ImportError:
        raise UnavailableError(
            "the baseline needs torch, which `./run train --help` installs"
        ) from None
    torch.set_num_threads(1)
    embedding, layers = torch.nn.Embedding(98, 256), torch.nn.GRU(256, 256, 3)
    out = torch.nn.Linear(256, 98)

    @torch.no_grad()
    def take() -> None:
        token, state = torch.zeros(1, 1, dtype=torch.long), None
        for _ in range(640):
            output, state = layers(embedding(token), state)
            token = torch.multinomial(out(output[0]).softmax(-1), 1)

    return take
