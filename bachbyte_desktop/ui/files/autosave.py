"""Keeps the open piece's recovery file up to date, without making the window wait."""

from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QLockFile, QTimer
from PySide6.QtGui import QGuiApplication

from bachbyte_desktop.editor.origin import Origin
from bachbyte_desktop.editor.recovery import RecoveryFile
from bachbyte_desktop.errors import BachByteError
from bachbyte_desktop.score.piece import Score
from bachbyte_desktop.ui.workspace import Workspace

_LOOK_MS = 400
_MOST_LOOKS_PUT_OFF = 5  # two seconds, of the five that the user may lose
_TOPIC = "autosave"


def claimed(file: RecoveryFile) -> QLockFile | None:
    """Lock a recovery file, unless a running window has it. A dead window's lock counts for nil."""
    lock = QLockFile(str(file.lock_path))
    taken = not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError
    return None if taken else lock


class Autosave:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.origin = Origin()
        self._file = RecoveryFile.new()
        self._lock: QLockFile | None = None
        self._copied_revision: int | None = None
        self._writer = ThreadPoolExecutor(max_workers=1)  # one, so that a discard follows a write
        self._writing: Future[None] | None = None
        self._has_warned = False
        self._seen_revision = workspace.document.revision
        self._looks_put_off = 0
        self._timer = QTimer(workspace.window, interval=_LOOK_MS)
        self._timer.timeout.connect(self._catch_up_in_a_pause)
        self._timer.start()
        workspace.closing.connect(self._stop)

    def catch_up(self) -> None:
        """Start on a fresh copy if the piece has changed since the last."""
        if self._writing and not self._writing.done():
            return
        self._check_last_write()
        self._looks_put_off = 0
        document = self._workspace.document
        if not document.is_modified:
            self.discard()
        elif document.revision != self._copied_revision:
            self._copied_revision = document.revision
            self._writing = self._writer.submit(self._write, document.score, self.origin)

    def discard(self) -> None:
        """Delete the copy: the piece has been saved, or the user has let it go."""
        self._writer.submit(self._let_go).result()
        self._copied_revision = None

    def adopt(self, file: RecoveryFile, lock: QLockFile) -> None:
        """Carry on in the file that the piece was recovered from."""
        self.discard()
        self._file, self._lock = file, lock

    def _catch_up_in_a_pause(self) -> None:
        """Copying a huge piece can cost a frame, so wait a little for the user's hands to rest."""
        revision, seen = self._workspace.document.revision, self._seen_revision
        self._seen_revision = revision
        is_at_work = revision != seen or bool(QGuiApplication.mouseButtons())
        if is_at_work and self._looks_put_off < _MOST_LOOKS_PUT_OFF:
            self._looks_put_off += 1
        else:
            self.catch_up()

    def _write(self, score: Score, origin: Origin) -> None:
        try:
            self._file.folder.mkdir(parents=True, exist_ok=True)
        except OSError as failure:
            raise BachByteError(f"{failure.filename}: {failure.strerror}.") from failure
        if not (self._lock and self._lock.isLocked()):
            self._lock = claimed(self._file)
        self._file.write(score, origin)

    def _let_go(self) -> None:
        if self._lock:
            self._file.discard()
            self._lock.unlock()
            self._file, self._lock = RecoveryFile.new(), None

    def _check_last_write(self) -> None:
        if not self._writing:
            return
        failure, self._writing = self._writing.exception(), None
        if failure is None:
            self._has_warned = False
            self._workspace.banners.dismiss(_TOPIC)
            return
        self._copied_revision = None  # try again
        if not isinstance(failure, BachByteError):
            raise failure
        if not self._has_warned:
            self._has_warned = True
            self._workspace.warn(
                f"No recovery copy can be kept, so save often. {failure}",
                {"Save": lambda: self._workspace.run("file.save")},
                topic=_TOPIC,
            )

    def _stop(self) -> None:
        self._timer.stop()
        self.discard()
        self._writer.shutdown()
