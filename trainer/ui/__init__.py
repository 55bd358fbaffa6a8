"""Internal: the window. The only package that imports Qt."""

import builtins

import PySide6.QtCore  # noqa: F401

# For `from __feature__ import …`, which we do not use, PySide reads and keeps the source of every module
# that is imported after it. That costs a tenth of the launch and 15 MB.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
