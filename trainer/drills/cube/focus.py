"""What the player asked to practise, read from the tags of a focus."""

from __future__ import annotations

import re
from typing import NamedTuple

from trainer.backgammon.position import Score
from trainer.backgammon.position_types import PositionType
from trainer.drills.contract import Tags
from trainer.drills.cube.situations import MATCH_LENGTHS, MatchLengths
from trainer.errors import InputError


class Focus(NamedTuple):
    score: Score | None
    """The player's own need first."""
    kind: PositionType | None
    money: bool
    double_only: bool
    lengths: MatchLengths

    @classmethod
    def read(cls, tags: Tags) -> Focus:
        return cls(
            _score(tags["score"]) if "score" in tags else None,
            _kind(tags["position_type"]) if "position_type" in tags else None,
            tags.get("stakes") == "money",
            tags.get("ask") == "double",
            tuple(map(_length, tags.get("match_lengths", "").split())),
        )


def _score(text: str) -> Score:
    aways = re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", text)
    if not aways:
        raise InputError(f"{text!r} is not a score; write your need, then the opponent's: 3-5")
    return Score(int(aways[1]), int(aways[2]))


def _kind(text: str) -> PositionType:
    if text not in list(PositionType):
        raise InputError(f"{text!r} is not a position type: {', '.join(PositionType)}")
    return PositionType(text)


def _length(text: str) -> int:
    if text not in map(str, MATCH_LENGTHS):
        raise InputError(f"{text!r} is not a match length from {MATCH_LENGTHS[0]} to {MATCH_LENGTHS[-1]}")
    return int(text)
