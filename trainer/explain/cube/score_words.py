"""What the score does to a decision, and why, in one sentence."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from trainer.backgammon.analysis import DOUBLE_PASS, Action, CubeAnalysis
from trainer.backgammon.cube_model import estimate
from trainer.backgammon.match_equity import MONEY, Stakes, gammon_value, take_wager
from trainer.backgammon.score_effect import Cause, ScoreEffect, Threshold
from trainer.english import percent
from trainer.explain.cube.decision import MANY_GAMMONS, Decision, Player
from trainer.explain.cube.wording import YOU, amount, double_word

# In winning chance. A threshold that the score moves by less is the same as for money.
_NOTABLE, _NOTABLE_WHEN_FLIPPED = 0.03, 0.02
# In equity: how clear the money action must be to be quoted, from the solver and from the cube model.
_CLEAR_SOLVED, _CLEAR_ESTIMATED = 0.015, 0.06
_LARGE = 0.045
_SAME_EQUITY = 0.15
_PRICED = 0.045
"""A gammon value nearer than this to money's explains nothing."""
_MONEY_GAMMON = gammon_value(MONEY, 1)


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
        if self.decision.analysis.position.score is None:
            return ""
        because = self._because(self.effect) if self.effect else ""
        if self.flipped and because:
            return f"For money it is {self._money_action()}, but here {because}."
        if self.flipped:
            tips = "turns" if self.effect else "just tips"
            return f"The score {tips} it: for money it is {self._money_action()}."
        if self.effect and self._supports_the_key(self.effect):
            return f"{self._leaning(self.effect)}{f': {because}' if because else ''}."
        if self.effect:
            if because and abs(self.effect.shift) >= _LARGE:
                return f"{self._leaning(self.effect)} ({because}), but not by enough."
            return "The answer is the same as for money."
        here, money, doubler = self.decision.analysis, self.money, self.decision.doubler
        if (
            here.chances.win_gammon >= MANY_GAMMONS
            and _away(doubler) <= 2 * self.decision.cube
            and here.action.doubles
        ):
            whose = doubler.voice.possessive
            return f"On balance the score changes little, though the cube kills {whose} gammons."
        if abs(here.equities.double_take - money.equities.double_take) <= _SAME_EQUITY:
            return "The score hardly matters here."
        return "The answer is the same as for money." if here.action is money.action else ""

    def _because(self, effect: ScoreEffect) -> str:
        first, second, *_ = [*(_words(self.decision, effect, cause) for cause in effect.causes), "", ""]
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
        return f"no {word}" if action is Action.NO_DOUBLE_TAKE else "too good"

    def _leaning(self, effect: ScoreEffect) -> str:
        sooner = effect.shift < 0
        if effect.threshold is Threshold.CASH_POINT:
            return f"The score favours {'passing' if sooner else 'taking'}"
        if effect.threshold is Threshold.TOO_GOOD_POINT:
            return f"The score favours {'playing on' if sooner else 'cashing'}"
        return f"The score favours {'an early' if sooner else 'a late'} {double_word(self.decision.cube)}"


def _words(decision: Decision, effect: ScoreEffect, cause: Cause) -> str:
    """The first statement that is true of this score and points the way that the threshold moved."""
    statements = {
        Cause.MY_GAMMONS: _doublers_gammons,
        Cause.THEIR_GAMMONS: _takers_gammons,
        Cause.CUBE_USE: _cube_use,
        Cause.POINTS: _points,
    }[cause](decision, effect)
    return next((words for words, holds in statements.items() if holds), "")


def _away(player: Player) -> int:
    assert player.model.stakes.score
    return player.model.stakes.score.away


def _priced(whose: str, stakes: Stakes, cube: int) -> str:
    return f"{whose} gammon value on a {cube}-cube is {gammon_value(stakes, cube):.2f}, not 0.50"


def _doublers_gammons(decision: Decision, effect: ScoreEffect) -> dict[str, bool]:
    stakes, voice, cube = decision.doubler.model.stakes, decision.doubler.voice, decision.cube
    away, whose, doubling = (
        _away(decision.doubler),
        voice.possessive,
        effect.threshold is Threshold.DOUBLING_POINT,
    )
    undoubled, doubled = (gammon_value(stakes, value) - _MONEY_GAMMON for value in (cube, 2 * cube))
    if effect.threshold is Threshold.TOO_GOOD_POINT:
        return {
            f"a gammon wins {voice.object} the match": effect.shift < 0 and away <= 2 * cube,
            _priced(whose, stakes, cube): undoubled * effect.shift < 0 and abs(undoubled) >= _PRICED,
        }
    if effect.shift < 0:
        return {
            f"a gammon on a {2 * cube}-cube wins {voice.object} the match": away <= 4 * cube and doubled > 0,
            _priced(whose, stakes, 2 * cube): doubled >= _PRICED,
            f"{whose} gammons are worth little until the cube is turned": doubling and undoubled < 0,
        }
    gammons = percent(decision.doubler.chances.win_gammon, 0)
    return {
        f"{whose} {gammons} gammons already win the match, and the cube would waste them": doubling
        and away <= 2 * cube,
        f"{voice.pronoun} need only {away}, so the cube makes {whose} gammons worthless": away <= 2 * cube,
        f"{voice.pronoun} need only {away}, so part of a gammon for {4 * cube} is wasted": away < 4 * cube
        and doubled < 0,
        _priced(whose, stakes, 2 * cube): doubled <= -_PRICED,
        f"{whose} gammons are worth more with the cube left on {cube}": doubling and undoubled > doubled,
        f"a redouble to {4 * cube} would make {whose} gammons worthless": away <= 4 * cube,
        f"a redouble to {4 * cube} would make {whose} gammons worth little": gammon_value(stakes, 4 * cube)
        < 0.4,
    }


def _takers_gammons(decision: Decision, effect: ScoreEffect) -> dict[str, bool]:
    stakes, voice, cube = decision.taker.model.stakes, decision.taker.voice, decision.cube
    away, whose = _away(decision.taker), voice.possessive
    undoubled, doubled = (gammon_value(stakes, value) - _MONEY_GAMMON for value in (cube, 2 * cube))
    if effect.threshold is Threshold.TOO_GOOD_POINT:
        return {_priced(whose, stakes, cube): undoubled * effect.shift > 0}
    if effect.shift < 0:
        return {
            f"{voice.pronoun} need only {away}, so the cube kills {whose} gammons": away <= 2 * cube,
            f"{voice.pronoun} need only {away}, so part of {whose} own gammon for {4 * cube} is wasted": away
            < 4 * cube
            and doubled < 0,
            _priced(whose, stakes, 2 * cube): doubled <= -_PRICED,
            f"{whose} gammons are worth less once the cube is turned": doubled < undoubled,
        }
    return {
        f"{whose} own gammon on a {2 * cube}-cube would win {voice.object} the match": away <= 4 * cube
        and doubled > 0,
        _priced(whose, stakes, 2 * cube): doubled >= _PRICED,
        f"{whose} gammons would count in full after a redouble to {4 * cube}": away > 4 * cube,
    }


def _cube_use(decision: Decision, effect: ScoreEffect) -> dict[str, bool]:
    doubler, taker, back_on = decision.doubler.voice, decision.taker.voice, 4 * decision.cube
    away, needs = _away(decision.doubler), _away(decision.taker)
    if effect.threshold is Threshold.TOO_GOOD_POINT:
        return {f"keeping the cube is worth {'more' if effect.shift < 0 else 'less'} than for money": True}
    they, them, so = taker.pronoun, taker.object, f"{taker.pronoun} need only {needs}, so"
    if effect.shift < 0:
        return {
            f"{so} {they} could never redouble": 2 * needs <= back_on,
            f"{so} {taker.possessive} redouble to {back_on} is a poor weapon": needs <= back_on,
            f"the cube is of little use to {them} as the leader": needs < away,
            f"owning the cube is worth less to {them} than for money": True,
        }
    wasted = f"a redouble to {back_on} would waste points for {doubler.object} and not for {them}"
    return {
        f"{they} can send the cube straight back on {back_on} at no risk": decision.redouble_is_automatic,
        wasted: away < back_on <= needs,
        f"the cube is a strong weapon for {them} as the trailer": needs > away,
        f"owning the cube is worth more to {them} than for money": True,
    }


def _points(decision: Decision, effect: ScoreEffect) -> dict[str, bool]:
    doubler, taker, cube, stake = decision.doubler, decision.taker, decision.cube, decision.stake
    stakes = doubler.model.stakes
    if effect.threshold is Threshold.CASH_POINT:
        theirs = taker.model.stakes
        risk, gain = take_wager(theirs, cube, stake)
        if effect.shift < 0 and (theirs.loss(stake), theirs.win(stake)) == (0, 1):
            left = f"a pass still leaves {taker.voice.object} {percent(theirs.loss(cube), 0)} of the match"
            return {f"{left}, and a take plays for all of it": True}
        if not risk or (gain < 3 * risk) != (effect.shift < 0):
            return {}
        passed, lost, won = (percent(theirs.after(points), 0) for points in (-cube, -stake, stake))
        results = f"a pass leaves {taker.voice.object} {passed} of the match and a take {lost} or {won}"
        odds = f"{'worse' if effect.shift < 0 else 'better'} odds than the usual 1 to 3"
        return {f"{results}, {odds}": True}
    risk, gain = stakes.loss(cube) - stakes.loss(stake), stakes.win(stake) - stakes.win(cube)
    odds = f"risks {amount(stakes, risk)} of the match to gain {amount(stakes, gain)}"
    doubling = effect.threshold is Threshold.DOUBLING_POINT
    return {f"a {double_word(cube)} {odds}": doubling and (risk - gain) * effect.shift > 0}
