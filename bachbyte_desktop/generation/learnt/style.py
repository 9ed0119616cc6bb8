"""A learnt style. Making one costs nothing: its file is read when it is first needed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from numpy.random import Generator

from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.generation.insight.forecast import Forecast
from bachbyte_desktop.generation.insight.in_learnt import learnt_forecasts
from bachbyte_desktop.generation.learnt.knowledge import Knowledge
from bachbyte_desktop.generation.learnt.library import YAMAN_FILE, YAMAN_TITLE
from bachbyte_desktop.generation.learnt.material import LINE, Material
from bachbyte_desktop.generation.learnt.seating import VOICES_OF, key_of_sa
from bachbyte_desktop.generation.learnt.style_file import read_style
from bachbyte_desktop.generation.learnt.writing import write_drafts
from bachbyte_desktop.generation.request import Part, Request, Task
from bachbyte_desktop.generation.settings import Settings
from bachbyte_desktop.generation.styles import Draft
from bachbyte_desktop.progress import Progress
from bachbyte_desktop.score.edits import change_track
from bachbyte_desktop.score.key import Key
from bachbyte_desktop.score.marks import set_key
from bachbyte_desktop.score.piece import Score


@dataclass(frozen=True)
class LearntStyle:
    name: str
    title: str
    path: Path

    @property
    def material(self) -> Material:
        return self._knowledge().material

    @property
    def voices(self) -> frozenset[int]:
        return frozenset(VOICES_OF[self.material.voice_count])

    def cannot(self, task: Task) -> str | None:
        try:
            is_single = self.material.voice_count == 1
        except BachByteError as failure:
            return str(failure)
        if task is Task.HARMONIZE and is_single:
            return f"{self.title} was learnt from single lines, so it cannot harmonize."
        return None

    def warm(self, settings: Settings) -> None:
        for texture in self.material.textures:
            _ = self._knowledge().idiom(texture).counts  # counted on first use

    def key_of_sa(self, score: Score, tick: int, given: Key | None = None) -> Key | None:
        """Return the key on Sa, for a style that was typed as sargam."""
        if not self.material.is_sargam:
            return None
        return key_of_sa(self._knowledge().idiom(LINE), score, tick, given)

    def adapted(self, request: Request) -> Request:
        material, score = self.material, request.score
        for part in request.free_parts:
            if material.program is not None and not len(score.tracks[part.track_index].notes):
                score = change_track(score, part.track_index, program=material.program, bank=0)
        tick = max(request.start_tick - (request.task is Task.CONTINUE), 0)
        sa = self.key_of_sa(score, tick, request.key if request.key_is_given else None)
        # Marked, so that the same Sa is found again whatever notes are written.
        if sa and (request.task is Task.COMPOSE or not score.keys):
            score = set_key(score, request.start_tick if score.keys else 0, sa)
        must_rest = request.task is Task.CONTINUE and bool(material.rules.rest_on)
        return replace(
            request, score=score, key=sa or request.key, cadence=request.cadence or must_rest
        )

    def answer(
        self, request: Request, settings: Settings, chances: Sequence[Generator], progress: Progress
    ) -> list[Draft]:
        return write_drafts(self._knowledge(), request, settings, chances, progress)

    def forecasts(
        self, request: Request, part: Part, settings: Settings, progress: Progress
    ) -> list[Forecast]:
        return list(learnt_forecasts(self._knowledge(), request, part, settings, progress))

    def _knowledge(self) -> Knowledge:
        try:
            status = self.path.stat()
            edition = (status.st_mtime_ns, status.st_size, status.st_ino)
        except OSError:
            edition = (0, 0, 0)  # reading it will say what is wrong
        known = _read(self.path, edition)
        if isinstance(known, str):
            raise BachByteError(known)
        return known


YAMAN = LearntStyle("yaman", YAMAN_TITLE, YAMAN_FILE)


@lru_cache(maxsize=4)
def _read(path: Path, edition: tuple[int, int, int]) -> Knowledge | str:
    """Return what a file holds, or why it cannot be read, which is as well worth remembering."""
    try:
        return Knowledge(read_style(path))
    except BachByteError as failure:
        return str(failure)
