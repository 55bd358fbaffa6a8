"""What the score does to a decision, and why, in one sentence."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from trainer.backgammon.analysis import DOUBLE_PASS, Action
from trainer.backgammon.match_equity import gammon_value, take_wager
from trainer.backgammon.position import Owner
from trainer.backgammon.score_effect import FACTORS, Cause, ScoreEffect, Threshold
from trainer.english import percent
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.score_causes import Pull, Statement, cause_words
from trainer.explain.cube.taking import Count, has_usual_take_point, money_take_point
from trainer.explain.cube.wording import YOU, amount, double_word

# In winning chance. A threshold that the score moves by less is the same as for money.
_NOTABLE, _NOTABLE_WHEN_FLIPPED = 0.03, 0.008
# In equity: how clear the money action must be to be quoted, from the solver and from the cube model.
_CLEAR_SOLVED, _CLEAR_ESTIMATED = 0.015, 0.06
_LARGE = 0.045
HARDLY_MATTERS = "The score hardly matters here."
_SAME_EQUITY, _HUGE_PASS = 0.15, 1.5
_DEAR_GAMMON, _GAMMONISH = 0.7, 0.15


@dataclass(frozen=True)
class ScoreReason:
    decision: Decision

    @cached_property
    def flipped(self) -> Threshold | None:
        """The threshold that the score has carried across this position, among those the player faces."""
        here, money = self.decision.analysis.action, self.decision.money
        clear = _CLEAR_SOLVED if self.decision.evidence.money else _CLEAR_ESTIMATED
        taken = money.double_take or 0
        reply = here.passes != money.action.passes and abs(taken - DOUBLE_PASS) >= clear
        if self._is_about_the_reply:
            return Threshold.CASH_POINT if reply else None
        if reply and here.passes and not self.decision.plays_on:
            return Threshold.CASH_POINT
        doubling = abs(min(taken, DOUBLE_PASS) - money.no_double) >= clear
        is_past_cashing = money.action.passes or self.decision.plays_on
        if (doubling or reply) and here.passes and is_past_cashing and here is not money.action:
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
            notable = _NOTABLE / 2 if self._has_dear_gammons and effect.shift < 0 else _NOTABLE
            if abs(effect.shift) >= (_NOTABLE_WHEN_FLIPPED if self.flipped else notable):
                return effect if not self.flipped or self._supports_the_key(effect) else None
        return None

    @cached_property
    def named(self) -> dict[Cause, Statement]:
        """The causes that something plain can be said of."""
        if self.effect is None:
            return {}
        causes = self.effect.causes
        if self._is_points_and_gammons:
            causes = (Cause.POINTS, Cause.MY_GAMMONS)
        elif self.effect.gammons_cancel:
            causes = tuple(cause for cause in causes if cause in (Cause.CUBE_USE, Cause.POINTS))
        said = {cause: cause_words(self.decision, Pull.of(self.effect), cause) for cause in causes}
        return {cause: words for cause, words in said.items() if words}

    @property
    def _is_points_and_gammons(self) -> bool:
        """Where the points carry most of it, but dear gammons are what a player would notice."""
        effect = self.effect
        return bool(
            effect and effect.causes == (Cause.POINTS,) and effect.shift < 0 and self._has_dear_gammons
        )

    @property
    def _gammons(self) -> float:
        return self.decision.doubler.chances.win_gammon

    @property
    def _doubled_gammon_value(self) -> float:
        return gammon_value(self.decision.doubler.model.stakes, 2 * self.decision.cube)

    @property
    def _has_dear_gammons(self) -> bool:
        return self._doubled_gammon_value >= _DEAR_GAMMON and self._gammons >= _GAMMONISH

    @property
    def _lacks_its_gammons(self) -> bool:
        """At a score that is known for early doubles, but owes them to gammons that this board has not."""
        effect = self.effect
        is_late = effect is not None and effect.threshold is Threshold.DOUBLING_POINT and effect.shift > 0
        return is_late and self._doubled_gammon_value >= _DEAR_GAMMON and self._gammons < _NOTABLE

    @property
    def _has_odd_gammons(self) -> bool:
        return abs(self._doubled_gammon_value - 0.5) * self._gammons >= _NOTABLE

    @property
    def cause(self) -> Cause | None:
        return self.effect.main_cause if self.effect else None

    def sentence(self, brief: bool = False) -> str:
        decision = self.decision
        if decision.analysis.position.score is None:
            return ""
        because = self._because(brief or not self.flipped)
        if self.flipped and because:
            return f"{self._for_money()}, but here {because}."
        if self.flipped:
            return f"{self._for_money()}{self._plain_odds()}."
        # The take point may pull either way, but this is what a player must see.
        if decision.plays_on and decision.doubler.away <= 2 * decision.cube:
            is_dear = gammon_value(decision.doubler.model.stakes, decision.cube) >= _DEAR_GAMMON
            return f"{'The score adds to the prize: a' if is_dear else 'A'} gammon wins you the match."
        if self.effect and self._is_idle(self.effect):
            return ""
        if self.effect and self._supports_the_key(self.effect) and because:
            start = "With no gammons to win, the" if self._lacks_its_gammons else "The"
            return f"{start} score favours {self._leaning(self.effect)}: {because}."

        if self.effect and because and abs(self.effect.shift) >= _LARGE:
            is_taken = self.effect.threshold is Threshold.CASH_POINT and decision.doubler.voice == YOU
            what = f"The {'pass' if decision.analysis.action.passes else 'take'}" if is_taken else "That"
            return f"{what} holds although the score favours {self._leaning(self.effect)}: {because}."
        here, money = decision.analysis, decision.money
        if self.effect or here.no_double > DOUBLE_PASS or here.action.passes != money.action.passes:
            return ""
        is_alike = abs(here.equities.double_take - money.equities.double_take) <= _SAME_EQUITY
        # An odd take point that gammon values cancel is two effects, not none.
        is_ordinary = has_usual_take_point(decision) and not self._is_lopsided and not self._has_dear_gammons
        bare = take_wager(decision.taker.model.stakes, decision.cube, decision.stake).break_even
        return HARDLY_MATTERS * (
            is_alike and is_ordinary and abs(bare - 0.25) < _LARGE and not self._has_odd_gammons
        )

    @property
    def _is_lopsided(self) -> bool:
        """Whether a redouble would play for the match, which nobody would call an ordinary score."""
        return min(self.decision.doubler.away, self.decision.taker.away) <= 4 * self.decision.cube

    def _plain_odds(self) -> str:
        """Where no one cause carries the change, the odds that it comes to."""
        decision, money = self.decision, self.decision.money
        if self.flipped is Threshold.CASH_POINT:
            need = money_take_point(decision)
            is_clear = Count(need, decision.taker.chances.win).is_enough != money.action.passes
            if abs((money.double_take or 0) - DOUBLE_PASS) < _CLEAR_ESTIMATED:
                return ", but only just"
            return f", with a take point of {percent(need, 0)}" * is_clear
        if abs((money.doubled or 0) - money.no_double) < _CLEAR_ESTIMATED:
            return ", but only just"
        model = decision.doubler.model
        risk, gain = model.doubling_wager(decision.cube, decision.owner, decision.stake)
        if self.flipped is Threshold.DOUBLING_POINT and (risk < gain) == decision.analysis.action.doubles:
            odds = f"risks {amount(model.stakes, risk)} of the match to gain {amount(model.stakes, gain)}"
            return f", but here, gammons counted, a {double_word(decision.cube)} {odds}"
        return ""

    def _for_money(self) -> str:
        is_too_good = self.decision.money.action in (Action.TOO_GOOD_PASS, Action.TOO_GOOD_TAKE)
        # Under the Jacoby rule, which most money games use, nobody is too good with the cube in the centre.
        no_jacoby = self.flipped is Threshold.TOO_GOOD_POINT and self.decision.owner is Owner.CENTRE
        return (
            f"For money{' without the Jacoby rule' * (no_jacoby and is_too_good)} it is "
            f"{self._money_action()}"
        )

    def _because(self, brief: bool) -> str:
        said = list(self.named.values())
        if self.effect and self.effect.major_causes and not self._is_points_and_gammons:
            said = said[: 1 if brief else 2]
        elif len(said) == len(FACTORS):
            said = [Statement("both sides' gammon values differ from money's"), self.named[Cause.CUBE_USE]]
        # Two causes that both come of the redouble are one idea, and one with two parts is long enough.
        if sum(each.is_of_the_redouble for each in said) > 1 or any(
            " and " in each.words for each in said[:1]
        ):
            return str(said[0])
        # Two causes often start from the same need, which is said once.
        return ", and ".join(
            each.words if place and each.needy == said[place - 1].needy else str(each)
            for place, each in enumerate(said)
        )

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

    def _is_idle(self, effect: ScoreEffect) -> bool:
        """Whether it is a pass at any score, or the solver finds that this board does not feel the score."""
        here, money = self.decision.analysis.equities.double_take, self.decision.money.equities.double_take
        is_unmoved = abs(here - money) < _CLEAR_SOLVED and self.decision.evidence.money is not None
        return effect.threshold is Threshold.CASH_POINT and (min(here, money) > _HUGE_PASS or is_unmoved)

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
        action, word = self.decision.money.action, double_word(self.decision.cube)
        if self.flipped is Threshold.CASH_POINT:
            is_far = action is Action.NO_DOUBLE_TAKE and self.decision.doubler.voice == YOU
            return "a pass" if action.passes else f"not even a {word}" if is_far else "a take"
        if action.doubles:
            return "a cash" if self.flipped is Threshold.TOO_GOOD_POINT and action.passes else f"a {word}"
        if action is Action.NO_DOUBLE_TAKE:
            return f"no {word}"
        return "too good" if self.flipped is Threshold.TOO_GOOD_POINT or not action.passes else "a pass"

    def _leaning(self, effect: ScoreEffect) -> str:
        sooner = effect.shift < 0
        if effect.threshold is Threshold.CASH_POINT:
            return "passing" if sooner else "taking"
        if effect.threshold is Threshold.TOO_GOOD_POINT:
            return "playing on" if sooner else "cashing"
        return f"{'an early' if sooner else 'a late'} {double_word(self.decision.cube)}"
