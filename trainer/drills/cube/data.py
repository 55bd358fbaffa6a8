"""An analysis as the plain JSON that a problem keeps for ever, and the tags that go with it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from trainer.backgammon.analysis import Chances, CubeAnalysis, Method
from trainer.backgammon.formats.ids import parse_position, to_xgid
from trainer.backgammon.position import Position, Score
from trainer.backgammon.position_types import PositionType
from trainer.drills.contract import Problem, Tags
from trainer.drills.cube.listing import FOCUS_OPTIONS
from trainer.errors import InputError

_DECIMALS = 7


def to_data(analysis: CubeAnalysis) -> dict[str, Any]:
    if analysis.double_take is None:
        raise InputError(f"there is no cube decision to ask here ({analysis.action.label().lower()})")
    return {
        "xgid": to_xgid(analysis.position),
        "chances": [round(chance, _DECIMALS) for chance in analysis.chances.as_list()],
        "no_double": round(analysis.no_double, _DECIMALS),
        "double_take": round(analysis.double_take, _DECIMALS),
        "method": analysis.method.value,
    }


def from_data(data: Mapping[str, Any], solver: str) -> CubeAnalysis:
    position, chances = parse_position(data["xgid"]), Chances(*data["chances"])
    return CubeAnalysis(
        position, chances, data["no_double"], data["double_take"], Method(data["method"]), solver
    )


def decision_id(xgid: str) -> str:
    """The same for any match length and whichever player sits at the bottom."""
    return to_xgid(replace(parse_position(xgid), match_length=None, bottom_on_roll=True))


def recoloured(problem: Problem, rng: Random) -> Problem:
    return replace(problem, data={**problem.data, "colours_swapped": rng.random() < 0.5})


def players_score(position: Position, player_on_roll: bool) -> Score | None:
    """The score with the player's own need first."""
    return position.score if player_on_roll or position.score is None else position.score.swapped()


def score_tag(score: Score) -> str:
    return f"{score.away}-{score.opponent_away}"


def focused_score(focus: Tags) -> Score | None:
    if "score" not in focus:
        return None
    aways = re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", focus["score"])
    if not aways:
        raise InputError(f"{focus['score']!r} is not a score; write your need, then the opponent's: 3-5")
    return Score(int(aways[1]), int(aways[2]))


def focused_type(focus: Tags) -> PositionType | None:
    if "position_type" not in focus:
        return None
    if focus["position_type"] not in FOCUS_OPTIONS["position_type"]:
        raise InputError(f"{focus['position_type']!r} is not a position type: {', '.join(PositionType)}")
    return PositionType(focus["position_type"])
