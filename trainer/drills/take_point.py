"""Fact cards: the chance needed to take a double or a redouble at each common score."""

from __future__ import annotations

from trainer.backgammon.match_equity import MONEY, Wager, dead_take_point, stake_after_take, take_wager
from trainer.backgammon.position import Score
from trainer.drills.coaching.facts import Fact, ScoreFacts, short_scores, skills_for
from trainer.drills.coaching.score_tables import NO_FIGURE, neighbours, sheet_tables
from trainer.drills.coaching.wording import YOU, digits_for, percent, risk_and_gain, standing
from trainer.drills.figures import Explanation, Section
from trainer.drills.questions import Estimate

_FACTS = (
    *(Fact(score) for score in short_scores(2, 2)),
    *(Fact(score, cube=2) for score in short_scores(3, 3)),
)


class TakePoint(ScoreFacts):
    key = "take-point"
    title = "Take points"
    blurb = "The winning chance you need to take, score by score."
    facts = _FACTS
    skills = skills_for(_FACTS, "Taking a cube on {doubled} at {score}")
    tolerance = 1.5
    reply = Estimate("within 1.5 points")

    def value(self, fact: Fact) -> float:
        return 100 * _wager(fact).break_even

    def prompt(self, fact: Fact) -> str:
        return "What winning chance do you need to take?"

    def assumptions(self, fact: Fact) -> str:
        offer = "doubled to 2" if fact.cube == 1 else f"redoubled to {2 * fact.cube}"
        return f"You are {offer}. There are no gammons, and you will redouble only if it costs you nothing."

    def back(self, fact: Fact) -> Explanation:
        stakes, wager = fact.stakes, _wager(fact)
        stake, digits = stake_after_take(stakes, fact.cube), digits_for(wager)
        passed, lost, won = (standing(stakes, points, YOU, digits) for points in (-fact.cube, -stake, stake))
        automatic = f" If you take, you redouble to {stake} at once." if stake > 2 * fact.cube else ""
        reason = (
            f"Pass, and {passed}.{automatic} Take and lose, and {lost}; take and win, and {won}. "
            f"You risk {risk_and_gain(stakes, wager)}. Risk ÷ (risk + gain) is "
            f"{percent(wager.break_even, 1)}, against {percent(dead_take_point(MONEY, fact.cube))} for money."
        )

        def cell(away: int, opponent_away: int) -> str:
            if opponent_away <= fact.cube:
                return NO_FIGURE
            return percent(_wager(Fact(Score(away, opponent_away), fact.cube)).break_even)

        table = neighbours(f"Take points, cube to {2 * fact.cube}", fact.score, cell, range(2, 10))
        with_redoubles = sheet_tables(stakes, fact.cube)[0]
        return Explanation(reason, (Section("Neighbours", (table,)), Section("Redoubles", (with_redoubles,))))


def _wager(fact: Fact) -> Wager:
    return take_wager(fact.stakes, fact.cube, stake_after_take(fact.stakes, fact.cube))


DRILL = TakePoint()
