"""Writing a file so that a crash or a full disk never leaves half of one."""

import errno
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from bachbyte_desktop.errors import BachByteError

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "its folder is read-only, or another program has the file open",
    errno.ENOENT: "its folder does not exist",
    errno.ENOTDIR: "its folder does not exist",
}


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file's contents all at once, or raise and leave the old file whole."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".bachbyte-{secrets.token_hex(6)}.tmp")
    try:
        replacing = target.exists()
        if replacing and not target.is_file():
            raise _refusal(path, "a folder or device has that name")
        # Renaming over a read-only file would succeed, so its mode is asked.
        if replacing and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise _refusal(path, "the file is read-only")
        with draft.open("xb") as file:
            if replacing:
                with suppress(OSError):  # memory sticks and network drives may have no modes
                    shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
        raise _refusal(path, cause) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _refusal(path: Path, cause: str) -> BachByteError:
    return BachByteError(f'"{path.name}" could not be saved: {cause}.')
