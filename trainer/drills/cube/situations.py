"""The score situations that are the skills of the board drills, each told from the player's side."""

from __future__ import annotations

from enum import StrEnum
from functools import cache
from random import Random

from trainer.backgammon.position import LONGEST_MATCH, Score

COMMON_AWAY = 7


class Situation(StrEnum):
    LEADING = "leading"
    TRAILING = "trailing"
    LEVEL = "level"
    TWO_AWAY = "two-away"
    AGAINST_TWO_AWAY = "against-two-away"
    """For the doubler this includes the games after Crawford, whose answer alone would be a safe guess."""
    REDOUBLE_LEADING = "redouble-leading"
    REDOUBLE_TRAILING = "redouble-trailing"
    FREE_DROP = "free-drop"


def situation_of(score: Score | None, cube: int) -> Situation:
    """Money counts as a level score, and so does a lead of a point in a long match."""
    lead = score.opponent_away - score.away if score else 0
    if score and score.away == 1:
        return Situation.FREE_DROP
    if cube > 1:
        return Situation.REDOUBLE_LEADING if lead >= 0 else Situation.REDOUBLE_TRAILING
    if score is None or lead == 0 or (abs(lead) == 1 and score.away > COMMON_AWAY):
        return Situation.LEVEL
    if score.away == 2 and lead > 0:
        return Situation.TWO_AWAY
    if score.opponent_away <= 2:
        return Situation.AGAINST_TWO_AWAY
    return Situation.LEADING if lead > 0 else Situation.TRAILING


def can_arise(doublers_score: Score, cube: int) -> bool:
    """Whether the doubler has a use for this cube, and his opponent had one for the double before."""
    return doublers_score.away > cube and doublers_score.opponent_away > cube // 2


def draw_state(situation: Situation, player_on_roll: bool, rng: Random) -> tuple[Score, int]:
    """The doubler's score and the cube, before the Crawford game."""
    states, weights = _states(situation, player_on_roll)
    return rng.choices(states, cum_weights=weights)[0]


@cache
def _states(situation: Situation, player_on_roll: bool) -> tuple[list[tuple[Score, int]], list[float]]:
    aways = range(2, LONGEST_MATCH + 1)
    states: list[tuple[Score, int]] = []
    running_weights = [0.0]
    for score in (Score(away, opponent_away) for away in aways for opponent_away in aways):
        doublers = score if player_on_roll else score.swapped()
        for cube, how_often in ((1, 1.0), (2, 1.0), (4, 0.3)):
            if situation_of(score, cube) is situation and can_arise(doublers, cube):
                states.append((doublers, cube))
                running_weights.append(running_weights[-1] + how_often * _commonness(score))
    return states, running_weights[1:]


def _commonness(score: Score) -> float:
    """Short scores are met in every match; long ones only in long matches, and seldom lopsided."""
    furthest = max(score.away, score.opponent_away)
    if furthest <= COMMON_AWAY:
        return 1.0
    return float(0.3 * 0.85 ** (furthest - COMMON_AWAY) * 0.7 ** abs(score.away - score.opponent_away))
