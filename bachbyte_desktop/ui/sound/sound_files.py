"""Choosing a SoundFont, and exporting the piece as sound."""

from functools import partial
from pathlib import Path

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.playback.fonts import FONT_SUFFIXES, chosen_font
from bachbyte_desktop.playback.rendering import rehearsal_paths, write_rehearsal_files, write_wav
from bachbyte_desktop.ui.decisions import decide
from bachbyte_desktop.ui.files.choosers import choose_existing, last_folder
from bachbyte_desktop.ui.files.exporting import start_export
from bachbyte_desktop.ui.files.piece_files import PieceFiles
from bachbyte_desktop.ui.sound.engine import Engine
from bachbyte_desktop.ui.workspace import Workspace


def file_commands(workspace: Workspace, engine: Engine) -> list[Command]:
    export = partial(
        Command, menu="File", group=31, enabled=lambda: workspace.document.score.note_count > 0
    )
    return [
        export("file.export_wav", "Export WAV…", partial(_export_wav, workspace)),
        export(
            "file.export_rehearsal",
            "Export Rehearsal Files…",
            partial(_export_rehearsal, workspace),
            tip="Write a WAV file for each voice, in which that voice stands out",
        ),
        Command(
            "play.choose_font",
            "Choose SoundFont…",
            partial(_choose_font, workspace, engine),
            menu="Play",
            group=40,
        ),
        Command(
            "play.usual_font",
            "Use the Default SoundFont",
            partial(engine.use_font, None),
            menu="Play",
            group=40,
        ),
        Command(
            "play.reconnect",
            "Reconnect Speakers and MIDI Keyboard",
            engine.open,
            menu="Play",
            group=40,
        ),
    ]


def _choose_font(workspace: Workspace, engine: Engine) -> None:
    font = chosen_font()
    extensions = [*FONT_SUFFIXES, *map(str.upper, FONT_SUFFIXES)]  # some dialogs mind the case
    folder = font.parent if font else last_folder(workspace)
    if paths := choose_existing(
        workspace, "Choose SoundFont", "SoundFonts", extensions, aside=folder
    ):
        engine.use_font(paths[0])


def _destination(workspace: Workspace, title: str) -> Path | None:
    if not workspace.settle_previews("exporting"):
        return None
    return workspace.find(PieceFiles).choose_destination(title, "WAV", (".wav",))


def _export_wav(workspace: Workspace) -> None:
    if path := _destination(workspace, "Export WAV"):
        start_export(workspace, path, partial(write_wav, workspace.document.score, path))


def _export_rehearsal(workspace: Workspace) -> None:
    if not (path := _destination(workspace, "Name the Rehearsal Files")):
        return
    score = workspace.document.score
    if existing := [each.name for each in rehearsal_paths(score, path).values() if each.exists()]:
        question = "Replace the rehearsal files that already have these names?"
        if decide(workspace.window, question, "\n".join(existing[:8]), ["Replace"]) is None:
            return
    workspace.jobs.start(
        "Exporting rehearsal files",
        partial(write_rehearsal_files, score, path),
        lambda paths: workspace.say(f"Exported {', '.join(each.name for each in paths)}"),
    )
