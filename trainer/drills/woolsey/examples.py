"""Woolsey's four worked examples, on the table that he used."""

from __future__ import annotations

from trainer.backgammon.equity_table import equity_table
from trainer.backgammon.match_equity import Stakes
from trainer.backgammon.position import Score
from trainer.drills.woolsey import situations
from trainer.drills.woolsey.data import Case, Course
from trainer.explain.cube.outcomes import Outcome

TABLE = "woolsey-1982"
_TWELVE_AWAY_THREE_AWAY = 0.07


def four_cube() -> Case:
    score = Score(3, 6)
    return Case(
        score, 2, situations.take_story(2, 0.35), *situations.take_or_pass(_stakes(score), 2, 0.35), TABLE
    )


def last_roll() -> Case:
    """The opponent wins only if the doubler rolls no double, and he then rolls 2-2 or better."""
    score, win = Score(3, 6), 1 - 5 / 6 * 5 / 36
    return Case(
        score,
        2,
        situations.last_roll_story(2, win),
        *situations.double_or_hold(_stakes(score), 2, win),
        TABLE,
    )


def last_shot() -> Case:
    score, odds = Score(6, 3), (11, 0.8, 0.5)
    return Case(score, 2, situations.shot_story(2, *odds), *situations.shot(_stakes(score), 2, *odds), TABLE)


def long_race() -> Case:
    """It starts past the end of his table, so he estimates the one figure that the table lacks."""
    table, win, leverage = equity_table(TABLE), 0.6, 0.1

    def course(key: str, chance: float, stake: int, won: Score, lost: float) -> Course:
        return Course(
            key, (Outcome("Win", chance, stake, table.chance(won)), Outcome("Lose", 1 - chance, -stake, lost))
        )

    hold = course("no_double", win + leverage, 4, Score(8, 7), _TWELVE_AWAY_THREE_AWAY)
    double = course("double", win, 8, Score(4, 7), 0.0)
    estimate = f"The table stops at 8-away: take 12-away, 3-away to be {_TWELVE_AWAY_THREE_AWAY:.0%}."
    return Case(Score(12, 7), 4, f"{situations.race_story(4, win, leverage)} {estimate}", hold, double, TABLE)


def _stakes(score: Score) -> Stakes:
    return Stakes(score, equity_table(TABLE))


IN_ORDER = {"take": four_cube, "last-roll": last_roll, "shot": last_shot, "race": long_race}
BY_SKILL = {**IN_ORDER, "gammonish-take": four_cube}
