"""What to remember about a score that changes the answer."""

from __future__ import annotations

from trainer.backgammon.match_equity import double_wager, gammon_value
from trainer.backgammon.score_effect import Cause, Threshold
from trainer.english import percent
from trainer.explain.cube.decision import MANY_GAMMONS, Decision
from trainer.explain.cube.score_words import ScoreReason
from trainer.explain.cube.taking import GAMMONS_COUNT, MONEY_TAKE_POINT, gammons_cost, money_take_point
from trainer.explain.cube.wording import amount

_DEAR_GAMMON = 0.55
_WORTH_A_RULE = 0.02
"""In winning chance."""
# For a threshold that comes later than for money, and one that comes sooner.
_LESSONS = {
    Cause.MY_GAMMONS: (
        "Late in a match, a leader's gammons lose value as the cube rises. So the leader doubles gammonish "
        "games later, and the trailer takes them deeper.",
        "Check the gammon value on the turned cube. Where it is above money's 0.50, as here, a gammonish "
        "game is a double sooner, and a pass sooner too.",
    ),
    Cause.THEIR_GAMMONS: (
        "When the taker's own gammons gain from the cube, the double comes later and the take is easier.",
        "If the taker needs so few points that the higher cube wastes its gammons, a double risks less "
        "than usual, and comes sooner.",
    ),
    Cause.CUBE_USE: (
        "A side that trails in the match can redouble much earlier than for money, so it takes with fewer "
        "wins, and is doubled later.",
        "A taker with little use for the cube needs more wins, so the double comes sooner too.",
    ),
}


def score_lesson(score: ScoreReason) -> str:
    decision, effect = score.decision, score.effect
    if not score.flipped or not effect or effect.threshold is Threshold.TOO_GOOD_POINT or not score.named:
        return ""
    if abs(effect.shift) < _WORTH_A_RULE and effect.threshold is Threshold.CASH_POINT:
        return ""
    if rule := _at_the_end(decision, effect.threshold, sooner=effect.shift < 0):
        return rule
    cause = Cause.MY_GAMMONS if Cause.MY_GAMMONS in score.named else next(iter(score.named))
    # The take point's own figures teach the rest.
    if effect.threshold is Threshold.CASH_POINT and cause not in (Cause.MY_GAMMONS, Cause.CUBE_USE):
        return ""
    # Far from the end of the match, a gammon neither wins it nor overshoots it.
    if cause is Cause.MY_GAMMONS and decision.doubler.away > 4 * decision.cube + 1:
        return ""
    if cause is Cause.MY_GAMMONS and effect.shift > 0 and decision.doubler.away >= decision.taker.away:
        return (
            "When a gammon is already worth the match, the cube wastes it: double gammonish games later."
        ) * (decision.doubler.away <= 2 * decision.cube)
    if cause is Cause.CUBE_USE and effect.shift > 0 and decision.taker.away <= decision.doubler.away:
        return ""
    is_kept = decision.taker.away >= 4 * decision.cube or decision.redouble_is_automatic
    if cause is Cause.THEIR_GAMMONS and effect.shift < 0 and is_kept:
        return ""
    is_dear = gammon_value(decision.doubler.model.stakes, 2 * decision.cube) > _DEAR_GAMMON
    if cause is Cause.MY_GAMMONS and effect.shift < 0 and not is_dear:
        return ""
    if cause is Cause.POINTS:
        return _window_opens(decision) * (effect.shift < 0)
    return _LESSONS[cause][effect.shift < 0]


def _at_the_end(decision: Decision, threshold: Threshold, sooner: bool) -> str:
    """Where a doubled win would give one of the players the match."""
    doubler, taker, stake = decision.doubler, decision.taker, 2 * decision.cube
    if max(doubler.away, taker.away) <= stake:
        return (
            "When a take plays for the whole match, gammons and the redouble drop out: the take point is "
            "just what a pass keeps."
        ) * (threshold is Threshold.CASH_POINT)
    if decision.redouble_is_automatic and not sooner:
        wastes = "wastes the leader's gammons and " * (doubler.chances.win_gammon >= MANY_GAMMONS)
        what = "" if decision.gammonless_take_point < MONEY_TAKE_POINT else " gammonish games"
        deep = f", and the trailer takes{what} deep" * (
            decision.take_point < money_take_point(decision) - 0.02
        )
        return (
            f"When a doubled win is all that the leader needs, the cube {wastes}comes straight back. So the "
            f"leader doubles late{deep}."
        )
    return dead_cube(decision) * sooner


def dead_cube(decision: Decision) -> str:
    """For a leader who is doubled, and could never redouble."""
    doubler, stake = decision.doubler, 2 * decision.cube
    analysis = decision.analysis
    if not analysis.position.score or analysis.double_take is None or decision.is_after_crawford:
        return ""
    if not decision.taker.away <= stake < doubler.away:
        return ""
    value, need = gammon_value(doubler.model.stakes, stake), decision.gammonless_take_point
    if need < MONEY_TAKE_POINT and not decision.gammons_matter:
        return ""
    gammons = f", plus {value:.2g} × the gammons lost" * (
        decision.gammons_matter or gammons_cost(decision) >= GAMMONS_COUNT
    )
    when = " with gammon threats" * (need < MONEY_TAKE_POINT)
    return (
        f"With a dead cube the leader's take point at this score is {percent(need, 0)}{gammons}, so the "
        f"trailer doubles early{when}."
    )


def _window_opens(decision: Decision) -> str:
    stakes, cube, stake = decision.doubler.model.stakes, decision.cube, decision.stake
    risk, gain = double_wager(stakes, cube, stake)
    return (
        f"At this score a double risks {amount(stakes, risk)} of the match to gain {amount(stakes, gain)}, "
        f"so before gammons even a last-roll double needs {percent(risk / (risk + gain), 0)} wins, not 50%."
    )
