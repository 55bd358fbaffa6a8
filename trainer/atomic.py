"""Writing a file so that it holds the old content or the new, never a part."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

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
        partial.replace(real)
    finally:
        partial.unlink(missing_ok=True)
