"""A replay that is played out only when somebody looks at it."""

from collections.abc import Callable, Iterable
from functools import cached_property

from trainer.bridge.suits.holding import Holding
from trainer.explain.figures import Replay, ReplayLayout


class DeferredReplay(Replay):
    """Playing every layout takes far longer than the rest of an explanation, and the verdict must not wait.

    Pickling reads the fields, so a replay that the worker sends arrives complete.
    """

    _play: Callable[[], Iterable[ReplayLayout]]

    def __init__(
        self, holding: Holding, lines: tuple[str, ...], play: Callable[[], Iterable[ReplayLayout]]
    ) -> None:
        known = {"north": holding.north, "south": holding.south, "lines": lines, "_play": play}
        for name, value in known.items():
            object.__setattr__(self, name, value)

    @cached_property
    def layouts(self) -> tuple[ReplayLayout, ...]:
        return tuple(self._play())
