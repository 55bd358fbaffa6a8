"""The catalogue's entries for the fact cards about match scores."""

from collections.abc import Iterator, Sequence
from functools import partial

from trainer.backgammon.position import Score
from trainer.drills.contract import Game, Listing, Skill
from trainer.drills.score_facts.data import Fact
from trainer.explain.cube.wording import score_text


def _short_scores(nearest: int, opponent_nearest: int) -> list[Score]:
    """Scores to 7-away at which the cube is unlike money: both within 5, or one within 3."""
    return [
        Score(away, opponent_away)
        for away in range(nearest, 8)
        for opponent_away in range(opponent_nearest, 8)
        if max(away, opponent_away) <= 5 or min(away, opponent_away) <= 3
    ]


def _skills(facts: Sequence[Fact], title: str) -> tuple[Skill, ...]:
    """The title may name the {score}, the {cube} and what it is {doubled} to."""
    return tuple(
        Skill(
            fact.key,
            title.format(score=score_text(fact.score), cube=fact.cube, doubled=2 * fact.cube),
            fact.commonness,
        )
        for fact in facts
    )


MATCH_EQUITY_FACTS = (
    *(Fact(Score(leader, trailer)) for trailer in range(3, 10) for leader in range(2, trailer)),
    *(Fact(Score(1, trailer, crawford=True)) for trailer in range(2, 8)),
    *(Fact(Score(1, trailer)) for trailer in range(2, 7)),
)
_DEAD_TAKE_POINTS = (
    *(Fact(score) for score in _short_scores(2, 2)),
    *(Fact(score, cube=2) for score in _short_scores(3, 3)),
)
# Where a redouble is useless or automatic, the two take points are one.
_PRACTICAL_TAKE_POINTS = tuple(
    fact._replace(with_redoubles=True)
    for fact in _DEAD_TAKE_POINTS
    if fact.score.away > 2 * fact.cube and fact.score.opponent_away > 2 * fact.cube
)
TAKE_POINT_FACTS = (*_PRACTICAL_TAKE_POINTS, *_DEAD_TAKE_POINTS)
GAMMON_VALUE_FACTS = (
    *(Fact(Score(away, opponent_away)) for away in range(2, 6) for opponent_away in range(2, 6)),
    *(Fact(Score(away, 1, crawford=True)) for away in range(2, 6)),
    *(Fact(score, cube=2) for score in _short_scores(3, 2) if score.opponent_away <= 5),
)


def _on_the_back(drill: str, facts: Sequence[Fact], skill: str) -> Iterator[tuple[str, str]]:
    """The neighbours in its own table, and the match equities that its sum is made of."""
    own = next(fact for fact in facts if fact.key == skill)
    mine, theirs = own.score.away, own.score.opponent_away
    # A match equity is asked from either side, so its back may show either patch of the table.
    corners = {(mine, theirs), (theirs, mine)} if facts is MATCH_EQUITY_FACTS else {(mine, theirs)}
    for fact in facts:
        steps = [(fact.score.away - row, fact.score.opponent_away - column) for row, column in corners]
        near = any(min(step) >= -1 and max(step) <= 3 for step in steps)
        if (near and fact.cube == own.cube) or (fact.score.crawford and own.score.crawford):
            yield drill, fact.key
    for stake in (own.cube, 2 * own.cube, 4 * own.cube):
        reached = ({mine - stake, theirs}, {mine, theirs - stake})
        for fact in MATCH_EQUITY_FACTS:
            if {fact.score.away, fact.score.opponent_away} in reached:
                yield "match-equity", fact.key


MATCH_EQUITY = Listing(
    key="match-equity",
    game=Game.BACKGAMMON,
    title="Match equity",
    blurb="Your chance of winning the match from each score.",
    lesson="match-equity",
    code="score_facts.match_equity:MATCH_EQUITY",
    skills=_skills(MATCH_EQUITY_FACTS, "Match equity at {score}"),
    is_facts=True,
    back_shows=partial(_on_the_back, "match-equity", MATCH_EQUITY_FACTS),
)

TAKE_POINT = Listing(
    key="take-point",
    game=Game.BACKGAMMON,
    title="Take points",
    blurb="The winning chance you need to take, score by score.",
    lesson="take-points",
    code="score_facts.take_point:TAKE_POINT",
    skills=(
        *_skills(_PRACTICAL_TAKE_POINTS, "Taking a cube on {doubled} at {score}, with redoubles"),
        *_skills(_DEAD_TAKE_POINTS, "Taking a cube on {doubled} at {score}"),
    ),
    is_facts=True,
    back_shows=partial(_on_the_back, "take-point", TAKE_POINT_FACTS),
)

GAMMON_VALUE = Listing(
    key="gammon-value",
    game=Game.BACKGAMMON,
    title="Gammon values",
    blurb="What a gammon is worth, score by score.",
    lesson="gammon-values",
    code="score_facts.gammon_value:GAMMON_VALUE",
    skills=_skills(GAMMON_VALUE_FACTS, "Your gammon at {score}, cube on {cube}"),
    is_facts=True,
    back_shows=partial(_on_the_back, "gammon-value", GAMMON_VALUE_FACTS),
)

LISTINGS = (MATCH_EQUITY, TAKE_POINT, GAMMON_VALUE)
