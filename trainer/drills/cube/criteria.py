"""What a problem should be like, and whether a board at a score is like that."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf

from trainer.backgammon.analysis import DOUBLE_PASS, Action, CubeAnalysis, Equities
from trainer.backgammon.position_types import PositionType
from trainer.drills.cube.answers import LEAST_MARGIN, Answer, AnswerSet, Band

# A double that the player is asked to answer may be a mistake, but not an absurd one.
WORST_DOUBLE_FACED = 0.12
# Static equities may miss the band by this much, and a full analysis by the second figure.
STATIC_SLACK = 0.02
BAND_SLACK = 0.015


@dataclass(frozen=True, slots=True)
class Criteria:
    """A field that is None accepts anything."""

    answers: AnswerSet
    answer: Answer | None
    band: Band
    unlike_money: bool | None = None
    kind: PositionType | None = None

    def may_accept(self, static: Equities, money: Equities) -> bool:
        """Whether a full analysis is worth its time."""
        least, most, other = self.band
        band = Band(least - STATIC_SLACK, most + STATIC_SLACK, other - STATIC_SLACK)
        return self._fits(static, money, band)

    def accepts(self, analysis: CubeAnalysis, money: CubeAnalysis) -> bool:
        least, most, other = self.band
        band = Band(max(least - BAND_SLACK, LEAST_MARGIN), most + BAND_SLACK, other)
        return analysis.action is not Action.TOO_GOOD_TAKE and self._fits(
            analysis.equities, money.equities, band
        )

    def _fits(self, equities: Equities, money: Equities, band: Band) -> bool:
        answer = self.answer or self.answers.best(*equities)
        doubling, reply = answer.margins(*equities)
        # Without a double the reply is never made, so it cannot be the point of the problem.
        points = (doubling, reply) if answer.doubles else (min(doubling, reply),)
        if min(doubling, reply) < band.other or not any(band.least <= each <= band.most for each in points):
            return False
        doubling_error = equities.no_double - min(equities.double_take, DOUBLE_PASS)
        if answer.doubles is None and doubling_error > WORST_DOUBLE_FACED:
            return False
        if answer.doubles is False and max(equities.double_take, money.double_take) < 0:
            # Nobody is tempted to double a game in which the taker would be the favourite.
            return False
        money_answer = self.answers.best(*money)
        # Whichever half of the decision the score changes is what the problem is about, so it must be clear.
        changed = (
            doubling if answer.doubles != money_answer.doubles else inf,
            reply if answer.passes != money_answer.passes else inf,
        )
        return self.unlike_money in (None, answer != money_answer) and min(changed) >= LEAST_MARGIN
