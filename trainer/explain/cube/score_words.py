"""What the score does to a decision, and why, in one sentence."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from trainer.backgammon.analysis import DOUBLE_PASS, Action, CubeAnalysis
from trainer.backgammon.cube_model import estimate
from trainer.backgammon.position import Owner
from trainer.backgammon.score_effect import Cause, ScoreEffect, Threshold
from trainer.explain.cube.decision import MANY_GAMMONS, Decision
from trainer.explain.cube.score_causes import cause_words
from trainer.explain.cube.wording import YOU, double_word

# In winning chance. A threshold that the score moves by less is the same as for money.
_NOTABLE, _NOTABLE_WHEN_FLIPPED = 0.03, 0.02
# In equity: how clear the money action must be to be quoted, from the solver and from the cube model.
_CLEAR_SOLVED, _CLEAR_ESTIMATED = 0.015, 0.06
_LARGE = 0.045
HARDLY_MATTERS = "The score hardly matters here."
_SAME_EQUITY = 0.15


@dataclass(frozen=True)
class ScoreReason:
    decision: Decision

    @cached_property
    def money(self) -> CubeAnalysis:
        """The solver's analysis for money or, without one, an estimate of it by the cube model."""
        here = self.decision.analysis
        position = replace(here.position, score=None, jacoby=False, beavers=False)
        equities = self.decision.evidence.money or here.moved_as(
            estimate(here.position, here.chances), estimate(position, here.chances)
        )
        return replace(
            here, position=position, no_double=equities.no_double, double_take=equities.double_take
        )

    @cached_property
    def flipped(self) -> Threshold | None:
        """The threshold that the score has carried across this position, among those the player faces."""
        here, money = self.decision.analysis.action, self.money
        clear = _CLEAR_SOLVED if self.decision.evidence.money else _CLEAR_ESTIMATED
        taken = money.double_take or 0
        reply = here.passes != money.action.passes and abs(taken - DOUBLE_PASS) >= clear
        if self._is_about_the_reply:
            return Threshold.CASH_POINT if reply else None
        doubling = abs(min(taken, DOUBLE_PASS) - money.no_double) >= clear
        if doubling and here.passes and money.action.passes and here is not money.action:
            return Threshold.TOO_GOOD_POINT
        if doubling and (here is Action.NO_DOUBLE_TAKE) != (money.action is Action.NO_DOUBLE_TAKE):
            return Threshold.DOUBLING_POINT
        return Threshold.CASH_POINT if reply else None

    @cached_property
    def effect(self) -> ScoreEffect | None:
        """None where the score hardly matters, or does what the cube model cannot account for."""
        decision = self.decision
        if decision.analysis.position.score is None or decision.analysis.double_take is None:
            return None
        for threshold in (self.flipped,) if self.flipped else self._thresholds():
            effect = ScoreEffect(decision.doubler.model, decision.cube, decision.owner, threshold)
            if abs(effect.shift) >= (_NOTABLE_WHEN_FLIPPED if self.flipped else _NOTABLE):
                return effect if not self.flipped or self._supports_the_key(effect) else None
        return None

    @property
    def cause(self) -> Cause | None:
        if self.effect is None:
            return None
        return self.effect.main_cause

    def sentence(self) -> str:
        words = self._sentence()
        # Under the Jacoby rule, which most money games use, nobody is too good with the cube in the centre.
        if "money" in words and self.decision.owner is Owner.CENTRE and self.money.no_double > DOUBLE_PASS:
            return words if self._is_about_the_reply else f"{words[:-1]} (money without the Jacoby rule)."
        return words

    def _sentence(self) -> str:
        if self.decision.analysis.position.score is None:
            return ""
        because = self._because(self.effect) if self.effect else ""
        if self.flipped and because:
            return f"For money it is {self._money_action()}, but here {because}."
        if self.flipped:
            tips = "turns" if self.effect and abs(self.effect.shift) >= _LARGE else "just tips"
            return f"The score {tips} it: for money it is {self._money_action()}."
        if self.effect and self._supports_the_key(self.effect) and because:
            return f"{self._leaning(self.effect)}: {because}."
        here, money = self.decision.analysis, self.money
        if self.effect and because and abs(self.effect.shift) >= _LARGE:
            return f"{self._leaning(self.effect)} ({because}), but not by enough."
        is_alike = abs(here.equities.double_take - money.equities.double_take) <= _SAME_EQUITY
        if (oddity := self._oddity()) and here.action.passes == money.action.passes:
            return f"{oddity}, but the money answer stands."
        if is_alike and not self.effect:
            return self._hardly()
        return "It is the same for money." if here.action is money.action else ""

    def _hardly(self) -> str:
        decision = self.decision
        effect = ScoreEffect(decision.doubler.model, decision.cube, decision.owner, self._thresholds()[0])
        in_a_race = effect.shift_without([Cause.MY_GAMMONS, Cause.THEIR_GAMMONS])
        if (
            effect.threshold is Threshold.TOO_GOOD_POINT
            or abs(in_a_race) < _NOTABLE
            or abs(in_a_race - effect.shift) < _NOTABLE_WHEN_FLIPPED
        ):
            return HARDLY_MATTERS
        cube = "a later double" if in_a_race > 0 else "an earlier double"
        if effect.threshold is Threshold.CASH_POINT:
            cube = "an easier take" if in_a_race > 0 else "a harder take"
        return f"In a race this score would mean {cube}, but its gammon values cancel that."

    def _oddity(self) -> str:
        """What a player would notice about this score, and wrongly expect to change the answer."""
        decision, doubled = self.decision, 2 * self.decision.cube
        doubler, taker = decision.doubler, decision.taker
        if decision.analysis.action is not self.money.action and doubler.voice == YOU:
            return ""
        if doubler.chances.win_gammon >= MANY_GAMMONS and doubler.away <= doubled:
            if decision.analysis.no_double > DOUBLE_PASS and doubler.voice == YOU:
                return "A gammon wins you the match"
            return f"The cube kills {doubler.voice.possessive} gammons"
        if decision.redouble_is_automatic:
            return f"{taker.voice.pronoun.capitalize()} could redouble at no risk"
        return f"{taker.voice.pronoun.capitalize()} could never redouble" if taker.away <= doubled else ""

    def _because(self, effect: ScoreEffect) -> str:
        first, second, *_ = [*(cause_words(self.decision, effect, cause) for cause in effect.causes), "", ""]
        # Two causes often start from the same need: "they need only 2, so ...".
        need, so, _ = first.partition(", so ")
        if so and second.startswith(need + so):
            return f"{first} and {second.removeprefix(need + so)}"
        suffices = first and effect.main_cause is not Cause.POINTS
        return first if suffices else ", and ".join(filter(None, (first, second)))

    def _thresholds(self) -> tuple[Threshold, ...]:
        """Those that bear on the right action, the nearest first."""
        analysis = self.decision.analysis
        if self._is_about_the_reply or analysis.action is Action.DOUBLE_PASS:
            return (Threshold.CASH_POINT,)
        if analysis.no_double > DOUBLE_PASS:
            return (Threshold.TOO_GOOD_POINT,)
        if analysis.action is Action.NO_DOUBLE_TAKE:
            return (Threshold.DOUBLING_POINT,)
        taken = analysis.double_take or 0
        order = (Threshold.DOUBLING_POINT, Threshold.CASH_POINT)
        return order if taken - analysis.no_double < DOUBLE_PASS - taken else order[::-1]

    @property
    def _is_about_the_reply(self) -> bool:
        """Also where the double is free, which needs no more explaining."""
        decision = self.decision
        return decision.taker.voice == YOU or decision.doubler.model.stakes.doubles_free(decision.cube)

    def _supports_the_key(self, effect: ScoreEffect) -> bool:
        return self._is_past(effect.threshold) == (effect.shift < 0)

    def _is_past(self, threshold: Threshold) -> bool:
        action = self.decision.analysis.action
        if threshold is Threshold.CASH_POINT:
            return action.passes
        return (
            not action.doubles
            if threshold is Threshold.TOO_GOOD_POINT
            else action is not Action.NO_DOUBLE_TAKE
        )

    def _money_action(self) -> str:
        action, word = self.money.action, double_word(self.decision.cube)
        if self.flipped is Threshold.CASH_POINT:
            return "a pass" if action.passes else "a take"
        if action.doubles:
            return "a cash" if self.flipped is Threshold.TOO_GOOD_POINT else f"a {word}"
        if action is Action.NO_DOUBLE_TAKE:
            return f"no {word}"
        return "too good" if self.flipped is Threshold.TOO_GOOD_POINT or not action.passes else "a pass"

    def _leaning(self, effect: ScoreEffect) -> str:
        sooner = effect.shift < 0
        if effect.threshold is Threshold.CASH_POINT:
            return f"The score favours {'passing' if sooner else 'taking'}"
        if effect.threshold is Threshold.TOO_GOOD_POINT:
            return f"The score favours {'playing on' if sooner else 'cashing'}"
        return f"The score favours {'an early' if sooner else 'a late'} {double_word(self.decision.cube)}"
