"""The score situations that are the skills of the board drills, each told from the player's side."""

from __future__ import annotations

from collections import defaultdict
from enum import StrEnum
from functools import cache
from itertools import product, starmap
from random import Random

from trainer.backgammon.position import LONGEST_MATCH, Owner, Score, Terms

MatchLengths = tuple[int, ...]
"""Those that the player plays. None named means the usual mix."""

MATCH_LENGTHS = range(3, LONGEST_MATCH + 1)
COMMON_AWAY = 7
TWO_ALL = Score(2, 2)
# Most of what players lose with the cube, they lose with both sides 3- to 5-away.
USUAL_LENGTHS = {3: 14.0, 5: 66.0, 7: 10.0, 9: 3.0, 11: 3.0, 13: 1.0, 15: 1.0, 17: 1.0, 21: 0.5, 25: 0.5}
GAME_VALUES = {1: 0.4, 2: 0.45, 4: 0.15}
"""The share of games that are won for so many points."""
CUBE_WEIGHTS = {1: 1.0, 2: 1.0, 4: 0.3}
SCORES_COMPARED = 30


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
    """Whether the doubler has a real choice with this cube: a redouble that risks nothing is made at once."""
    return doublers_score.away > cube and (cube == 1 or doublers_score.opponent_away > cube)


def terms_at(doublers_score: Score | None, cube: int) -> Terms:
    return Terms(doublers_score, cube, Owner.CENTRE if cube == 1 else Owner.ROLLER)


def draw_terms(situation: Situation, player_on_roll: bool, lengths: MatchLengths, rng: Random) -> Terms:
    """A score before the Crawford game, and a cube, as often as matches of these lengths have them.

    If they are too short to have this situation at all, it comes from a match just long enough.
    """
    while not (weights := _terms_weights(situation, player_on_roll, lengths)):
        lengths = (max(lengths) + 2,)
    return rng.choices(list(weights), list(weights.values()))[0]


def common_scores(cube: int, lengths: MatchLengths, rng: Random) -> list[Score]:
    """Enough scores to compare a board at, shuffled so that the common ones tend to come first."""
    weights = score_weights(lengths)
    if max(lengths, default=LONGEST_MATCH) < 4 + cube:
        weights = score_weights((4 + cube,)) | weights
    scores = [score for score in weights if can_arise(score, cube)]
    return sorted(scores, key=lambda score: rng.expovariate(weights[score]))[:SCORES_COMPARED]


def nearby_terms(centre: Score, cube: int, rng: Random) -> list[Terms]:
    """Other scores with the same cube, roughly the nearest first. Not 2-away, 2-away: it suits few boards."""
    aways = range(2, min(COMMON_AWAY + cube, LONGEST_MATCH + 1))
    distances = {
        score: abs(score.away - centre.away)
        + abs(score.opponent_away - centre.opponent_away)
        + 4 * rng.random()
        for score in starmap(Score, product(aways, aways))
        if score not in (centre, TWO_ALL) and can_arise(score, cube)
    }
    return [terms_at(score, cube) for score in sorted(distances, key=distances.__getitem__)]


@cache
def score_weights(lengths: MatchLengths) -> dict[Score, float]:
    """Each score's share of the games before Crawford. The lengths that a player names count alike."""
    weights: dict[Score, float] = defaultdict(float)
    for length, share in (dict.fromkeys(lengths, 1.0) or USUAL_LENGTHS).items():
        chances = _chances_of_scores(length)
        games = sum(chances.values())
        for score, chance in chances.items():
            weights[score] += share * chance / games
    return dict(weights)


def _chances_of_scores(length: int) -> dict[Score, float]:
    """The chance that a match of this length has a game at each score."""
    chances: dict[Score, float] = defaultdict(float, {Score(length, length): 1.0})
    for away, opponent_away in product(range(length, 1, -1), repeat=2):
        here = chances[Score(away, opponent_away)]
        for points, share in GAME_VALUES.items():
            for after in ((away - points, opponent_away), (away, opponent_away - points)):
                if min(after) > 1:
                    chances[Score(*after)] += here * share / 2
    return chances


@cache
def _terms_weights(situation: Situation, player_on_roll: bool, lengths: MatchLengths) -> dict[Terms, float]:
    return {
        terms_at(doublers, cube): weight * how_often
        for doublers, weight in score_weights(lengths).items()
        for cube, how_often in CUBE_WEIGHTS.items()
        if can_arise(doublers, cube)
        and situation_of(doublers if player_on_roll else doublers.swapped(), cube) is situation
    }
