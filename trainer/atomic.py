"""Writing a file so that it holds the old content or the new, never a part."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from trainer.errors import SetupError

PARTIAL = ".partial"


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write to. When the block ends without an error, that file takes the target's place."""
    real = target.resolve()
    # The name is cut so that the longest legal one still has room for the ending.
    partial = real.with_name(f"{real.name[:50]}.{os.urandom(4).hex()}{PARTIAL}")
    try:
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        try:
            partial.replace(real)
        except PermissionError as error:
            # The folder took the new file, so the old one is in the way: Windows locks a file that is open.
            raise SetupError(
                f"cannot replace {target}: it is open in another program, or read-only. "
                "Close it there, or choose another name"
            ) from error
    finally:
        partial.unlink(missing_ok=True)
