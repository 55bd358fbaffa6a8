"""Where a game stands after the next roll, and after each kind of reply to it."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple


class Reply(StrEnum):
    """What the opponent's best play does. One play may do several. The values are stored."""

    HITS = "hits"
    ANCHORS = "anchors"
    """Makes a first anchor, or a first advanced one."""
    ESCAPES = "escapes"
    """Frees the last back checker."""
    ENTERS = "enters"
    """Leaves nothing on the bar."""
    CRASHES = "crashes"
    """Gives up a home point while a back checker is still there."""


class Turn(NamedTuple):
    exchanges: int
    """Of the 1,296."""
    win: float


class Outlook(NamedTuple):
    """Every chance is the roller's cubeless one."""

    wins: tuple[float, ...]
    """After the play of each of ROLLS."""
    replies: Mapping[Reply, Turn]
    """Those that can happen."""

    def to_json(self) -> dict[str, Any]:
        return {
            "wins": [round(win, 3) for win in self.wins],
            "replies": {reply: [turn.exchanges, round(turn.win, 3)] for reply, turn in self.replies.items()},
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Outlook:
        replies = {Reply(reply): Turn(*turn) for reply, turn in stored["replies"].items()}
        return cls(tuple(stored["wins"]), replies)
