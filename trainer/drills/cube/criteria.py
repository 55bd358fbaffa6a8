"""What a problem should be like, and whether a board at a score is like that."""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import inf

from trainer.backgammon.analysis import DOUBLE_PASS, Action, CubeAnalysis
from trainer.backgammon.engine import Equities
from trainer.backgammon.position import Position
from trainer.backgammon.position_types import PositionType
from trainer.drills.cube.answers import LEAST_MARGIN, Answer, AnswerSet, Band
from trainer.drills.cube.screening import PlayedBoard

# A double that the player is asked to answer may be a mistake, but not an absurd one.
WORST_DOUBLE_FACED = 0.12
STATIC_SLACK = 0.06
# Screening aims at the level's band, and the full analysis may then land this far outside it.
BAND_SLACK = 0.015


@dataclass(frozen=True, slots=True)
class Criteria:
    """A field that is None accepts anything."""

    answers: AnswerSet
    answer: Answer | None
    band: Band
    unlike_money: bool | None = None
    kind: PositionType | None = None

    def candidate(self, played: PlayedBoard, position: Position) -> Candidate | None:
        """The position, if screening expects it to meet the criteria."""
        money = played.at(None, position.cube)
        if not self._near(played.static_equities(position), STATIC_SLACK):
            return None
        if (
            self.unlike_money
            and self.answer
            and self.answer.margin(*played.static_equities(money)) > STATIC_SLACK / 2
        ):
            return None
        expected, money_answer = (
            played.one_roll_equities(position),
            self.answers.best(*played.one_roll_equities(money)),
        )
        answer = self.answers.best(*expected)
        if not self._near(expected, 0.0) or self.unlike_money not in (None, answer != money_answer):
            return None
        return Candidate(self, position, money_answer) if _clear_of(money_answer, answer, expected) else None

    def accepts(self, analysis: CubeAnalysis, money_answer: Answer) -> bool:
        if analysis.double_take is None or analysis.action is Action.TOO_GOOD_TAKE:
            return False
        equities = Equities(analysis.no_double, analysis.double_take)
        least, most, other = self.band
        widened = replace(
            self, band=Band(max(least - BAND_SLACK, LEAST_MARGIN), most + 2 * BAND_SLACK, other)
        )
        return widened._near(equities, 0.0) and _clear_of(
            money_answer, self.answers.right(analysis), equities
        )

    def _near(self, equities: Equities, slack: float) -> bool:
        answer = self.answer or self.answers.best(*equities)
        doubling_error = equities.no_double - min(equities.double_take, DOUBLE_PASS)
        if answer.doubles is None and doubling_error > WORST_DOUBLE_FACED + slack:
            return False
        margins = answer.margins(*equities)
        # Without a double the reply is never made, so it cannot be the point of the problem.
        points = margins if answer.doubles else [min(margins)]
        return min(margins) >= self.band.other - slack and any(
            self.band.least - slack <= margin <= self.band.most + slack for margin in points
        )


@dataclass(frozen=True, slots=True)
class Candidate:
    """A position worth a full analysis."""

    criteria: Criteria
    position: Position
    money_answer: Answer


def _clear_of(money_answer: Answer, answer: Answer, equities: Equities) -> bool:
    """Whatever half of the decision the score changes is what the problem is about, so it must be clear."""
    doubling, reply = answer.margins(*equities)
    changed = (
        doubling if answer.doubles != money_answer.doubles else inf,
        reply if answer.passes != money_answer.passes else inf,
    )
    return min(changed) >= LEAST_MARGIN
