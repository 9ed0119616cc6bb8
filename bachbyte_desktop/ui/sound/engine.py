"""Opens the synthesizer and loads its instruments in the background, and says what is wrong."""

import os
from pathlib import Path

from bachbyte_desktop.editor.notifier import Notifier
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.playback.feed import Output
from bachbyte_desktop.playback.fonts import choose_font
from bachbyte_desktop.playback.parts import VoicingOf
from bachbyte_desktop.playback.rack import Rack
from bachbyte_desktop.playback.silence import Silence, silent_voicing
from bachbyte_desktop.progress import Progress
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.jobs import Job
from bachbyte_desktop.ui.workspace import Workspace

_SOUND_TOPIC, _FONT_TOPIC = "sound", "soundfont"


class Engine:
    """There is always an output. Without a library or a device it is a silent one."""

    def __init__(self, workspace: Workspace) -> None:
        self.changed = Notifier[[]]()  # there is another output, and the old one is gone
        self.rack: Rack | None = None
        self.output: Output = Silence()
        self.voicing_of: VoicingOf = silent_voicing
        self._workspace = workspace
        self._job: Job | None = None
        self._problem = ""
        self._told_notices: list[str] = []

    def open(self) -> None:
        if os.environ.get("BACHBYTE_AUDIO") != "none":
            self.close()
            self._job = self._workspace.jobs.start("", _open_rack, self._adopt, self._do_without)

    def close(self) -> None:
        if self._job:
            self._job.cancel()
        rack, self.rack, self._job = self.rack, None, None
        self.output, self.voicing_of = Silence(), silent_voicing
        self.changed.emit()
        if rack:
            rack.close()

    def use_font(self, path: Path | None) -> None:
        """Play another font from now on, or with None the usual one. A bad one changes nothing."""

        def check(_: Progress) -> None:
            with Rack([path] if path else []) as trial:
                if trial.notices:
                    raise BachByteError(trial.notices[0])
            choose_font(path)

        self._workspace.jobs.start("Reading the SoundFont", check, lambda _: self.open())

    def prepare(self, score: Score) -> bool:
        """Say whether a piece can start at once. If it cannot, see that it soon can."""
        rack = self.rack
        if rack and not self._job and (unloaded := rack.unloaded(score)):
            self._job = self._workspace.jobs.start(
                "", lambda _: [rack.voicing_of(*each) for each in unloaded], self._finish_job
            )
        return self._job is None

    def explain(self, score: Score) -> None:
        """Say why a piece that is about to play will not sound as it should."""
        self._show_problem()
        notices = self.rack.notices_for(score) if self.rack and not self._problem else []
        if notices and notices != self._told_notices:
            self.offer_fonts(" ".join(notices))
        self._told_notices = notices

    def offer_fonts(self, notice: str) -> None:
        remedy = {"Choose SoundFont…": lambda: self._workspace.run("play.choose_font")}
        self._workspace.tell(notice, remedy, _FONT_TOPIC)

    def _adopt(self, opened: tuple[Rack, str]) -> None:
        self._job = None
        self.rack, self._problem = opened
        if not self._problem:
            self.output, self.voicing_of = self.rack.synth, self.rack.voicing_of
        self._show_problem()
        self._workspace.banners.dismiss(_FONT_TOPIC)
        if self.rack.notices:
            self.offer_fonts(" ".join([*self.rack.notices, f"Playing {self.rack.font.name}."]))
        self.changed.emit()
        self.prepare(self._workspace.document.score)

    def _do_without(self, failure: Exception) -> None:
        self._job = None
        if not isinstance(failure, BachByteError):
            raise failure
        self._problem = str(failure)
        self._show_problem()

    def _finish_job(self, _: object) -> None:
        self._job = None

    def _show_problem(self) -> None:
        if self._problem:
            self._workspace.warn(self._problem, {"Try Again": self.open}, _SOUND_TOPIC)
        else:
            self._workspace.banners.dismiss(_SOUND_TOPIC)


def _open_rack(_: Progress) -> tuple[Rack, str]:
    """Return the rack, whose fonts serve for sound files in any case, and why it is silent."""
    rack = Rack()
    try:
        rack.synth.open_device()
    except BachByteError as problem:
        return rack, str(problem)
    return rack, ""
