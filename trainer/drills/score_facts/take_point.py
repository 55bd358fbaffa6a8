"""Fact cards: the chance needed to take a double or a redouble at each common score."""

from __future__ import annotations

from trainer.backgammon.cube_model import CubeModel
from trainer.backgammon.match_equity import MONEY, Wager, dead_take_point, stake_after_take, take_wager
from trainer.backgammon.position import Score
from trainer.drills.questions import Estimate
from trainer.drills.score_facts import listing
from trainer.drills.score_facts.data import Fact
from trainer.drills.score_facts.drill import ScoreFacts
from trainer.english import percent
from trainer.explain.cube.score_tables import NO_FIGURE, neighbours, sheet_tables
from trainer.explain.cube.wording import YOU, shown_gap, standing
from trainer.explain.figures import Explanation, Section


class TakePoint(ScoreFacts):
    facts = listing.TAKE_POINT_FACTS
    tolerance = 1.5
    reply = Estimate("within 1.5 points")

    def value(self, fact: Fact) -> float:
        return 100 * _take_point(fact)

    def prompt(self, fact: Fact) -> str:
        return "What winning chance do you need to take?"

    def assumptions(self, fact: Fact) -> str:
        offer = "doubled to 2" if fact.cube == 1 else f"redoubled to {2 * fact.cube}"
        if fact.with_redoubles:
            return (
                f"You are {offer} in a long race. Count your chance to redouble, as you would at the table."
            )
        return f"You are {offer}. There are no gammons, and you will redouble only if it costs you nothing."

    def back_of(self, fact: Fact) -> Explanation:
        def cell(away: int, opponent_away: int) -> str:
            if opponent_away <= fact.cube:
                return NO_FIGURE
            return percent(_take_point(fact._replace(score=Score(away, opponent_away))), 0)

        title = f"Take points{' with redoubles' * fact.with_redoubles}, cube to {2 * fact.cube}"
        table = neighbours(title, fact.score, cell, range(2, 10))
        with_redoubles = sheet_tables(fact.stakes, fact.cube)[0]
        return Explanation(
            _reason(fact), (Section("Neighbours", (table,)), Section("Redoubles", (with_redoubles,)))
        )


def _reason(fact: Fact) -> str:
    stakes, cube = fact.stakes, fact.cube
    stake = stake_after_take(stakes, cube)
    lost, won = (standing(stakes, points, YOU, 1, unit="") for points in (-stake, stake))
    taken = f"Take and lose, and {lost}; take and win, and {won}."
    if (stakes.loss(stake), stakes.win(stake)) == (0, 1):
        taken = "Take, and this game decides the match."
    automatic = f" A take comes with a free redouble to {stake}." if stake > 2 * cube else ""
    risk, gain = (
        shown_gap(stakes.loss(cube), stakes.loss(stake)),
        shown_gap(stakes.win(stake), stakes.loss(cube)),
    )
    return (
        f"Pass, and {standing(stakes, -cube, YOU, 1)}.{automatic} {taken} You risk {risk:.1f} to gain "
        f"{gain:.1f}, so you need {risk:.1f} ÷ {risk + gain:.1f}, "
        f"about {percent(_wager(fact).break_even, 0)}, "
        f"against {percent(dead_take_point(MONEY, cube), 0)} for money.{_with_redoubles(fact)}"
    )


def _with_redoubles(fact: Fact) -> str:
    """Said on both cards of a score, so that the dead figure is never taken to the table."""
    practical = fact._replace(with_redoubles=True)
    if practical not in listing.TAKE_POINT_FACTS:
        return ""
    cash_point = 1 - CubeModel(fact.stakes.swapped()).take_point(2 * fact.cube)
    return (
        f" But owning the cube you need only reach {percent(cash_point, 0)}, where a redouble cashes, so in "
        f"practice the take point is {percent(_take_point(practical), 0)} "
        f"({percent(CubeModel(MONEY).take_point(fact.cube), 0)} for money)."
    )


def _take_point(fact: Fact) -> float:
    return CubeModel(fact.stakes).take_point(fact.cube) if fact.with_redoubles else _wager(fact).break_even


def _wager(fact: Fact) -> Wager:
    return take_wager(fact.stakes, fact.cube, stake_after_take(fact.stakes, fact.cube))


TAKE_POINT = TakePoint(listing.TAKE_POINT)
