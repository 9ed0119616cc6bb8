"""Commands on the active track."""

from collections.abc import Callable
from functools import partial

from bachbyte_desktop.editor.commands.command import Command
from bachbyte_desktop.editor.document import Document
from bachbyte_desktop.editor.wording import track_names
from bachbyte_desktop.editor.workbench import Workbench
from bachbyte_desktop.score.edits import change_track
from bachbyte_desktop.score.track_edits import add_track, delete_track, move_to_track, move_track


def commands(workbench: Workbench) -> list[Command]:
    document = workbench.document
    on_track = partial(Command, menu="Piece/Tracks", group=30)

    def has_neighbour(way: int) -> Callable[[], bool]:
        return lambda: 0 <= document.active_track + way < len(document.score.tracks)

    def can_hand_over(way: int) -> Callable[[], bool]:
        return lambda: workbench.has_selected_notes() and has_neighbour(way)()

    return [
        on_track("track.add", "Add Track", partial(_add, document), icon="mdi6.plus"),
        on_track(
            "track.delete",
            "Delete Track",
            partial(_delete, workbench),
            icon="mdi6.trash-can-outline",
            enabled=lambda: len(document.score.tracks) > 1,
        ),
        on_track(
            "track.lock",
            "Lock Track",
            partial(_toggle_lock, document),
            icon="mdi6.lock-outline",
            checked=lambda: document.score.tracks[document.active_track].locked,
        ),
        *(
            on_track(
                f"track.{name.lower()}",
                f"Move Track {name}",
                partial(_reorder, document, way),
                icon=f"mdi6.arrow-{name.lower()}",
                enabled=has_neighbour(way),
            )
            for way, name in ((-1, "Up"), (1, "Down"))
        ),
        *(
            on_track(
                f"track.{name.lower()}",
                f"Write in the {name} Track",
                partial(_activate_neighbour, workbench, way),
                keys=(key,),
                group=31,
                enabled=has_neighbour(way),
                roll_only=True,
            )
            for way, name, key in ((-1, "Previous", "PgUp"), (1, "Next", "PgDown"))
        ),
        *(
            Command(
                f"notes.to_track_{name.lower()}",
                f"Move to the Voice {name}",
                partial(_hand_to_neighbour, workbench, way),
                keys=(key,),
                menu="Edit/Move",
                group=21,
                enabled=can_hand_over(way),
                roll_only=True,
            )
            for way, name, key in ((-1, "Above", "Ctrl+Shift+Up"), (1, "Below", "Ctrl+Shift+Down"))
        ),
    ]


def voice_commands(workbench: Workbench) -> list[Command]:
    """Return a command for each track there is now, which hands it the selected notes."""
    return [
        Command(
            f"notes.to_track_{index}",
            f"Move to {name}",
            partial(_hand_over, workbench, index),
            menu="Edit/Move",
            group=22,
            enabled=workbench.has_selected_notes,
        )
        for index, name in enumerate(track_names(workbench.document.score))
    ]


def _add(document: Document) -> None:
    document.apply("Add Track", add_track, active_track=len(document.score.tracks))


def _delete(workbench: Workbench) -> None:
    index = workbench.document.active_track
    workbench.require_unlocked(index)
    workbench.document.apply("Delete Track", lambda score: delete_track(score, index))


def _toggle_lock(document: Document) -> None:
    index = document.active_track
    locked = not document.score.tracks[index].locked
    label = "Lock Track" if locked else "Unlock Track"
    document.apply(label, lambda score: change_track(score, index, locked=locked))


def _reorder(document: Document, way: int) -> None:
    index = document.active_track
    document.apply(
        "Move Track", lambda s: move_track(s, index, index + way), active_track=index + way
    )


def _activate_neighbour(workbench: Workbench, way: int) -> None:
    document = workbench.document
    document.activate_track(document.active_track + way)
    workbench.said.emit(f"New notes go to {track_names(document.score)[document.active_track]}.")


def _hand_to_neighbour(workbench: Workbench, way: int) -> None:
    _hand_over(workbench, workbench.document.active_track + way)


def _hand_over(workbench: Workbench, index: int) -> None:
    workbench.require_unlocked(index)
    ids = workbench.editable_ids()
    workbench.document.apply(
        "Move to Voice", lambda score: move_to_track(score, ids, index), active_track=index
    )
