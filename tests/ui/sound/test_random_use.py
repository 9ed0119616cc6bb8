"""A short run of what `python -m benchmarks random_use` does at length."""

import pytest

from tests.pieces import piece
from tests.ui.random_user import SILENT, RandomUser


@pytest.mark.parametrize("seed", [1, 2])
def test_random_use_leaves_no_note_sounding_and_can_all_be_undone(window, workspace, seed):
    start = piece("G4 G4 A4 B4 C5:2 B4:2", "D4 E4 F#4 G4 G4:2 G4:2")
    workspace.document.load(start)
    user = RandomUser(window, seed)
    user.act(200)
    assert user.loudest > 100 * SILENT
    assert user.stop_and_listen() < SILENT
    assert workspace.document.score != start
    user.undo_everything()
    assert workspace.document.score == start
