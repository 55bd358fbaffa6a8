"""Internal: the record on disk. The only package that speaks SQL."""

import sys

# sqlite-utils loads numpy only to learn the names of its types, which we never store. That costs an eighth
# of the launch.
if "numpy" not in sys.modules:
    sys.modules["numpy"] = None  # type: ignore[assignment]
    try:
        import sqlite_utils  # noqa: F401
    finally:
        del sys.modules["numpy"]
