"""What is decided about a take before a model is asked: its phrases, and what it quotes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bachbyte_desktop.generation.request import Part, Request
from bachbyte_desktop.generation.spans import NO_SPANS, Spans, without
from bachbyte_desktop.score.notes import Notes


@dataclass(frozen=True, eq=False)
class Plan:
    # By voice. A note whose pitch is FREE sets only the rhythm; between notes the model is free.
    lines: Mapping[int, Notes] = field(default_factory=dict)
    rests: Mapping[int, Spans] = field(default_factory=dict)
    # By voice and tick: the move, in semitones, that the phrase made at that point of its rhythm.
    leanings: Mapping[int, Mapping[int, int]] = field(default_factory=dict)
    phrase_ends: tuple[tuple[int, int], ...] = ()
    fermatas: tuple[int, ...] = ()  # the phrase ends to mark in the score
    closes: tuple[int, ...] = ()  # the phrase ends that come home to the tonic
    # The opening section's end, and where its melody returns.
    opening_end_tick: int = 0
    returns: tuple[int, ...] = ()

    def room_for(self, part: Part) -> Spans:
        """Return where a part is free and not planned to rest."""
        return without(part.free, self.rests.get(part.voice, NO_SPANS))

    def all_phrase_ends(self, request: Request) -> tuple[tuple[int, int], ...]:
        return tuple(sorted({*request.phrase_ends, *self.phrase_ends}))
