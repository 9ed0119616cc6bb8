"""Shows the current take in the roll and plays it, and never lets it be lost unawares."""

from bachbyte_desktop.editor.takes import Offer, TakesOnOffer
from bachbyte_desktop.generation.request import Request
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.decisions import decide
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.sound.player import Player
from bachbyte_desktop.ui.workspace import Workspace

_TOPIC = "takes"
_MOST_BARS_REVEALED = 8  # any more, and the notes would be specks


def _lead_in_tick(request: Request) -> int:
    return max(0, request.start_tick - request.score.bars.at(request.start_tick - 1).length_ticks)


class Audition:
    def __init__(self, workspace: Workspace, takes: TakesOnOffer) -> None:
        self._workspace = workspace
        self._takes = takes
        self._roll = workspace.find(PianoRoll)
        self._player = workspace.find(Player)
        self._shown: Offer | None = None
        self._player.stand_in = self._passage
        takes.changed.connect(self._show)
        takes.went_stale.connect(self._explain_clearing)
        workspace.may_go_on.append(self._settle)

    def hear(self, index: int) -> None:
        self._takes.choose(index)
        self._player.play()

    def keep(self) -> None:
        number = self._takes.index + 1
        self._takes.keep()
        self._workspace.say(f"Kept take {number}")

    def _passage(self) -> tuple[Score, int, int] | None:
        """Return the current take with a bar before it, and the bar after it to hear the join."""
        if not self._takes.current:
            return None
        request, score = self._takes.current.take.request, self._takes.preview()
        join_tick = min(score.bars.at(request.end_tick).end_tick, score.end_tick)
        return score, _lead_in_tick(request), max(join_tick, request.end_tick)

    def _show(self) -> None:
        offer, before = self._takes.current, self._shown
        self._shown = offer
        if offer is not before:
            self._workspace.banners.dismiss(_TOPIC)
            if self._player.is_playing_other:
                self._player.stop()
        if not offer:
            self._roll.show_preview(None)
            return
        self._roll.show_preview(self._takes.preview(), offer.take.ids)
        if offer is not before and offer.take.notices:
            self._workspace.tell(" ".join(offer.take.notices), topic=_TOPIC)
        request = offer.take.request
        if not before or before.take.request is not request:
            bars = request.score.bars
            far_bar = bars.numbered(bars.at(request.start_tick).number + _MOST_BARS_REVEALED)
            self._roll.reveal(_lead_in_tick(request), min(request.end_tick, far_bar.start_tick))

    def _explain_clearing(self) -> None:
        way_back = "Redo" if self._workspace.document.redo_label else "Undo"
        self._workspace.say(f"That change cleared the takes; {way_back} brings them back")

    def _settle(self, doing: str) -> bool:
        if not self._takes.current:
            return True
        number = self._takes.index + 1
        answer = decide(
            self._workspace.window,
            f"Keep take {number} before {doing}?",
            "It is only a preview, and is not part of the piece until you keep it.",
            [f"Keep Take {number}", "Go On Without It"],
        )
        if answer == 0 and self._takes.current:
            self.keep()
        return answer is not None
