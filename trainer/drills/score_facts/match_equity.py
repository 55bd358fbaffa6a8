"""Fact cards: the chance of winning the match from each common score."""

from __future__ import annotations

from random import Random

from trainer.backgammon import shortcuts
from trainer.backgammon.position import Score
from trainer.drills.questions import Estimate
from trainer.drills.score_facts import listing
from trainer.drills.score_facts.data import Fact
from trainer.drills.score_facts.drill import ScoreFacts
from trainer.english import percent
from trainer.explain.cube.score_tables import equity_neighbours, shortcut_table
from trainer.explain.cube.wording import points, score_text
from trainer.explain.figures import Explanation, Section


class MatchEquity(ScoreFacts):
    facts = listing.MATCH_EQUITY_FACTS
    tolerance = 2
    reply = Estimate("within 2 points")

    def as_asked(self, fact: Fact, rng: Random) -> Fact:
        """The leader's figure and the trailer's are one fact."""
        return rng.choice((fact, Fact(fact.score.swapped())))

    def value(self, fact: Fact) -> float:
        return 100 * fact.stakes.table.chance(fact.score)

    def prompt(self, fact: Fact) -> str:
        return "How often do you win the match?"

    def assumptions(self, fact: Fact) -> str:
        return "A new game is about to start, between equal players."

    def back_of(self, fact: Fact) -> Explanation:
        score = fact.score
        sections = [Section("Neighbours", (equity_neighbours(fact.stakes, score),))]
        if 1 not in (score.away, score.opponent_away):
            sections.append(Section("Shortcuts", (shortcut_table(score),)))
        chance = percent(fact.stakes.table.chance(score))
        return Explanation(
            f"At {score_text(score)} you win {chance} of matches. {_memory_aid(fact)}", tuple(sections)
        )


def _memory_aid(fact: Fact) -> str:
    score, table = fact.score, fact.stakes.table
    leader, trailer = sorted((score.away, score.opponent_away))
    if score.crawford:
        run = ", ".join(f"{100 * table.chance(Score(away, 1, crawford=True)):.0f}" for away in range(2, 8))
        return f"Learn the trailer's Crawford figures as one run, from 2-away to 7-away: {run}."
    if score.post_crawford:
        wins = (trailer + 1) // 2
        return (
            f"The trailer doubles every game, so needs {wins} {'win' if wins == 1 else 'wins'}, "
            f"the same as at {trailer + (1 if trailer % 2 else -1)}-away. The even score is a "
            "shade worse for the trailer, because of the leader's free drop."
        )
    lead = trailer - leader
    leaders = round(shortcuts.neil(lead, trailer))
    yours = "" if score.away == leader else f" and leaves you {100 - leaders}%"
    return (
        f"By Neil's numbers, when the trailer needs {trailer} each point of lead is worth about "
        f"{shortcuts.neils_number(trailer):.2g}%, so a lead of {points(lead)} gives the leader "
        f"{leaders}%{yours}."
    )


MATCH_EQUITY = MatchEquity(listing.MATCH_EQUITY)
