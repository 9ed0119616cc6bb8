"""Fix: Fill on just the notes of a fault, with the takes that cure it first."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.request import Texture
from bachbyte_desktop.generation.settings import MOST_TAKES, Settings
from bachbyte_desktop.generation.takes import Take, generate
from bachbyte_desktop.generation.tasks.filling import fill_notes
from bachbyte_desktop.progress import Progress, unwatched
from bachbyte_desktop.score.locks import unlocked
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.theory.analysis import Analysis
from bachbyte_desktop.theory.faults import Fault, Rule


def fixes(
    score: Score,
    fault: Fault,
    rules: Collection[Rule],
    settings: Settings,
    progress: Progress = unwatched,
) -> list[Take]:
    """Return takes without the fault, those that break the fewest of the rules first."""
    choices = (unlocked(score, np.array(ids, np.int32)) for ids in (fault.ids_to_fix, fault.ids))
    ids = next((each for each in choices if len(each)), None)
    if ids is None:
        raise BachByteError("These notes are locked. Unlock them, or their track, to fix them.")
    request = fill_notes(score, ids, texture=Texture.PLAIN)
    # So few notes have few settings, and only a bold search finds more than the likeliest.
    search = replace(
        settings,
        style=Settings.style,
        textbook=False,
        takes=MOST_TAKES,
        temperature=max(settings.temperature, 1.0),
    )
    ranked = []
    for take in generate(request, search, progress):
        found = Analysis(take.score).check_between(take.request.start_tick, take.request.end_tick)
        # A take's ticks may be finer than the piece's.
        tick = fault.tick * take.score.ticks_per_quarter // score.ticks_per_quarter
        if (fault.rule, fault.voices, tick) not in [(f.rule, f.voices, f.tick) for f in found]:
            notices = take.request.notices + take.draft.notices
            ranked.append(
                (sum(each.rule in rules for each in found), replace(take, notices=notices))
            )
    if not ranked:
        raise BachByteError(
            "No other notes fit there. Select the notes around them too, and choose Fill."
        )
    ranked.sort(key=lambda each: each[0])
    best = [take for count, take in ranked if count == ranked[0][0]]
    return best[: settings.takes]
