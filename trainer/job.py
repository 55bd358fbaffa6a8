"""Long work that another thread can watch and cancel."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


class CancelledError(Exception):
    """Raised inside the work, so that its `with` and `finally` blocks tidy up."""


class Job:
    def __init__(self) -> None:
        self.stage = ""
        self.done = 0
        self.total = 0
        """Of this stage; 0 if it is not known."""
        self.cancelled = False

    def cancel(self) -> None:
        self.cancelled = True

    def track(self, items: Iterable[T], stage: str, total: int = 0) -> Iterator[T]:
        """The items, counted as they are taken. CancelledError in place of the next one after `cancel`."""
        self.stage, self.done, self.total = stage, 0, total
        for item in items:
            if self.cancelled:
                raise CancelledError
            yield item
            self.done += 1


UNWATCHED = Job()
"""For a command, where Ctrl+C cancels."""
