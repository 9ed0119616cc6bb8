"""Gives sound its place in the window, and declares the Play menu."""

from functools import partial

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.ui.piano_roll.roll import PianoRoll
from bachbyte_desktop.ui.sound.engine import Engine
from bachbyte_desktop.ui.sound.instruments import PieceInstrument
from bachbyte_desktop.ui.sound.player import Player
from bachbyte_desktop.ui.sound.sound_files import file_commands
from bachbyte_desktop.ui.sound.touch import Touch
from bachbyte_desktop.ui.sound.track_row import SWITCHES, flip
from bachbyte_desktop.ui.sound.tracks_panel import TracksPanel
from bachbyte_desktop.ui.sound.transport_bar import TransportBar
from bachbyte_desktop.ui.workspace import Workspace

_FOLLOW_SETTING = "play.follows_playhead"


def install(workspace: Workspace) -> None:
    roll = workspace.find(PianoRoll)
    roll.follows_playhead = workspace.settings.get(_FOLLOW_SETTING, True)
    engine = workspace.provide(Engine(workspace))
    player = workspace.provide(Player(workspace, engine))
    workspace.provide(Touch(workspace, engine))
    workspace.add_commands(_transport_commands(workspace, player, roll))
    workspace.action("play.toggle").setAutoRepeat(False)
    workspace.add_commands(_option_commands(workspace, player, roll))
    workspace.add_commands(file_commands(workspace, engine))
    workspace.add_toolbar_section(workspace.provide(TransportBar(workspace, player)), 40)
    workspace.add_toolbar_section(
        workspace.provide(PieceInstrument(workspace.document, engine)), 60
    )
    workspace.set_left_panel("Tracks", workspace.provide(TracksPanel(workspace, engine)))
    player.moved.connect(lambda: roll.set_playhead(player.position_tick))
    player.changed.connect(workspace.refresh)
    workspace.find(Workbench).sought.connect(player.seek)
    for notifier in (player.changed, workspace.document.score_changed):
        notifier.connect(lambda: roll.set_loop(player.loop))
    workspace.started.connect(engine.open)
    workspace.closing.connect(player.stop)
    workspace.closing.connect(engine.close)


def _transport_commands(workspace: Workspace, player: Player, roll: PianoRoll) -> list[Command]:
    document = workspace.document

    def toggle() -> None:
        if player.is_playing:
            player.pause()
        elif document.score.note_count or player.is_looping or player.stand_in():
            player.play()
        else:
            workspace.say("There is nothing to play yet")

    def play_selection() -> None:
        if span := document.selection.span(document.score):
            player.play_range(*span)

    def rewind() -> None:
        workspace.find(Workbench).seek(0)
        roll.reveal(0, 0)

    command = partial(Command, menu="Play", group=10)
    return [
        command(
            "play.toggle",
            "Play or Stop",
            toggle,
            keys=("Space",),
            icon="mdi6.play",
            live_title=lambda: "Stop" if player.is_playing else "Play",
        ),
        command(
            "play.selection",
            "Play Selection",
            play_selection,
            keys=("Shift+Space",),
            enabled=lambda: bool(document.selection),
        ),
        command("play.rewind", "Rewind", rewind, keys=("Home",), icon="mdi6.skip-previous"),
    ]


def _option_commands(workspace: Workspace, player: Player, roll: PianoRoll) -> list[Command]:
    document = workspace.document

    def toggle_following() -> None:
        roll.follows_playhead = not roll.follows_playhead
        workspace.settings.set(_FOLLOW_SETTING, roll.follows_playhead)

    def track_switch(switch: str, key: str) -> Command:
        verb = SWITCHES[switch][0]
        return Command(
            f"track.{verb.lower()}",
            f"{verb} Track",
            lambda: flip(document, document.active_track, switch),
            keys=(key,),
            menu="Play",
            group=30,
            checked=lambda: getattr(document.score.tracks[document.active_track], switch),
        )

    command = partial(Command, menu="Play", group=20)
    return [
        command(
            "play.loop",
            "Loop",
            player.toggle_loop,
            keys=("Shift+L",),
            icon="mdi6.repeat",
            tip="Repeat the selected bars, or else the whole piece",
            checked=lambda: player.is_looping,
        ),
        command(
            "play.metronome",
            "Metronome",
            player.toggle_metronome,
            keys=("Shift+K",),
            icon="mdi6.metronome",
            checked=lambda: player.accompaniment.metronome,
        ),
        command(
            "play.follow",
            "Follow the Playhead",
            toggle_following,
            checked=lambda: roll.follows_playhead,
        ),
        track_switch("muted", "Shift+M"),
        track_switch("solo", "Shift+S"),
    ]
