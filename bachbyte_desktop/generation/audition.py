"""Keeping only the drafts that are worth hearing beside each other."""

from collections.abc import Sequence

from bachbyte_desktop.generation.request import Development, Request, Task
from bachbyte_desktop.generation.styles import Draft

# The share of their notes in which two takes should differ: less where much is settled already.
_FRESH, _VARIED = 0.36, 0.15

_Line = set[tuple[int, int]]  # ticks and pitches


class Audition:
    def __init__(self, request: Request, earlier: Sequence[Draft], wanted: int) -> None:
        invents = request.task in (Task.COMPOSE, Task.CONTINUE)
        self._share = _FRESH if invents and request.development is Development.FREE else _VARIED
        # A new tune over the old harmony is a new take, but not the other way round.
        self._lead = request.free_parts[0].voice if invents else -1
        self._heard = [_lines(draft) for draft in earlier]
        self._repeat = _repeated_phrase(request)
        self._wanted = wanted
        self._kept: list[Draft] = []
        self._spares: list[Draft] = []

    @property
    def vacancies(self) -> int:
        return self._wanted - len(self._kept)

    def hear(self, drafts: Sequence[Draft]) -> None:
        for draft in drafts:
            if draft.is_recited or not self._keep(draft, self._share):
                self._spares.append(draft)

    def best(self) -> list[Draft]:
        """Return the drafts kept, made up with any others that are not the same, and never none."""
        for share in (self._share / 2, 0):
            for draft in self._spares:
                self._keep(draft, share)
        return self._kept or self._spares[:1]

    def _keep(self, draft: Draft, share: float) -> bool:
        lines = _lines(draft)
        is_new = all(self._differ(lines, other, share) for other in self._heard)
        if self._repeat and self._lead in lines:
            is_new &= _differ(lines[self._lead], self._repeat, min(share, _VARIED))
        if is_new and self.vacancies:
            self._heard.append(lines)
            self._kept.append(draft)
        return is_new

    def _differ(self, these: dict[int, _Line], those: dict[int, _Line], share: float) -> bool:
        shared = sum(len(line & those.get(voice, set())) for voice, line in these.items())
        fewest = min(sum(map(len, lines.values())) for lines in (these, those))
        tune, other = (lines.get(self._lead, set()) for lines in (these, those))
        return these != those and shared <= (1 - share) * fewest and _differ(tune, other, share)


def _lines(draft: Draft) -> dict[int, _Line]:
    return {v: set(line[["start_tick", "pitch"]].tolist()) for v, line in draft.lines.items()}


def _differ(these: _Line, those: _Line, share: float) -> bool:
    return len(these & those) <= (1 - share) * min(len(these), len(those))


def _repeated_phrase(request: Request) -> _Line:
    """Return what a continuation would be if it only went round the phrase again."""
    first_tick, last_tick = request.phrase_ticks
    if first_tick == last_tick:
        return set()
    bar_ticks = request.score.bars.at(last_tick - 1).meter.bar_ticks(
        request.score.ticks_per_quarter
    )
    period = max(1, round((last_tick - first_tick) / bar_ticks)) * bar_ticks
    notes = request.free_parts[0].line[["start_tick", "pitch"]].tolist()
    return {
        (later, pitch)
        for tick, pitch in notes
        if first_tick <= tick < last_tick
        for later in range(tick + period, request.end_tick, period)
    }
