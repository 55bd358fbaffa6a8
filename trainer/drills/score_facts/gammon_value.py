"""Fact cards: what a gammon is worth at each common score."""

from __future__ import annotations

from trainer.backgammon.match_equity import MONEY, Stakes, gammon_value
from trainer.backgammon.position import Score
from trainer.drills.questions import Estimate
from trainer.drills.score_facts import listing
from trainer.drills.score_facts.data import Fact
from trainer.drills.score_facts.drill import ScoreFacts
from trainer.explain.cube.score_tables import neighbours
from trainer.explain.cube.wording import YOU, shown_gap, standing
from trainer.explain.figures import Explanation, Paragraph, Section


class GammonValue(ScoreFacts):
    facts = listing.GAMMON_VALUE_FACTS
    tolerance = 0.07
    reply = Estimate("within 0.07", unit="", highest=2)

    def value(self, fact: Fact) -> float:
        return gammon_value(fact.stakes, fact.cube)

    def prompt(self, fact: Fact) -> str:
        return "What is your gammon value?"

    def assumptions(self, fact: Fact) -> str:
        return (
            f"The cube is on {fact.cube} and stays there. The gammon value is what a gammon adds to a win, "
            f"divided by the swing from a loss to a win: {gammon_value(MONEY, 1):.2f} for money."
        )

    def back_of(self, fact: Fact) -> Explanation:
        stakes, cube = fact.stakes, fact.cube
        won, gammon = (standing(stakes, points, YOU, 1, unit="") for points in (cube, 2 * cube))
        swing = shown_gap(stakes.win(cube), stakes.loss(cube))
        extra = shown_gap(stakes.win(2 * cube), stakes.win(cube))
        reason = (
            f"Lose, and {standing(stakes, -cube, YOU, 1)}; win, and {won}; win a gammon, and {gammon}. "
            f"Winning instead of losing is worth {swing:.1f} and the gammon adds {extra:.1f}, so its value "
            f"is {extra:.1f} ÷ {swing:.1f}, about {self.value(fact):.2f}."
        )

        def cell(away: int, opponent_away: int) -> str:
            score = Score(away, opponent_away, crawford=1 in (away, opponent_away))
            return f"{gammon_value(Stakes(score), cube):.2f}"

        table = neighbours(f"Your gammon value, cube on {cube}", fact.score, cell, range(cube, 10))
        return Explanation(reason, (Section("Neighbours", (Paragraph(_memory_aid(fact)), table)),))


def _memory_aid(fact: Fact) -> str:
    away = fact.score.away
    if fact.score.crawford:
        return "In the Crawford game a gammon is worth much if you need an even number, little if odd."
    if away == 2 * fact.cube:
        return "A gammon is dearest when, as here, it wins the match with no point to spare."
    if away < 2 * fact.cube:
        return "Part of this gammon is wasted: it wins more points than you need."
    if away == 2 * fact.cube + 1:
        return "A gammon that takes you to the Crawford game, as here, is worth more than for money."
    return "Start from 0.50, as for money. The value peaks where a gammon wins the match exactly."


GAMMON_VALUE = GammonValue(listing.GAMMON_VALUE)
