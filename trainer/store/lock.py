"""Keeping to one window, and keeping a repair away from it."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from trainer.errors import SetupError
from trainer.store.faults import explained

if sys.platform == "win32":
    import msvcrt

    def _lock(file: int) -> None:
        msvcrt.locking(file, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(file: int) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def window_lock(folder: Path, refusal: str) -> Iterator[None]:
    """The system holds the lock, and frees it when the process ends. What is in the file does not matter."""
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        file = os.open(folder / "window.lock", os.O_RDONLY | os.O_CREAT, 0o666)
    try:
        try:
            _lock(file)
        except OSError as error:
            # Any other error means a file system without locks, which must not keep the player out.
            if error.errno in (errno.EAGAIN, errno.EACCES):
                raise SetupError(refusal) from None
        yield
    finally:
        os.close(file)
