"""What to remember about a score that changes the answer."""

from __future__ import annotations

from trainer.backgammon.match_equity import gammon_value
from trainer.backgammon.score_effect import Cause, Threshold
from trainer.english import percent
from trainer.explain.cube.decision import MANY_GAMMONS, Decision
from trainer.explain.cube.score_words import ScoreReason
from trainer.explain.cube.taking import MONEY_TAKE_POINT

# For a threshold that comes later than for money, and one that comes sooner.
_LESSONS = {
    Cause.MY_GAMMONS: (
        "Near the end, a leader's gammons lose value as the cube rises. So the leader doubles gammonish "
        "games later, and the trailer takes them deeper.",
        "When a doubled gammon wins the match, or nearly, double and pass gammonish games sooner.",
    ),
    Cause.THEIR_GAMMONS: (
        "When the taker's own gammons gain from the cube, double later and take deeper.",
        "When the cube would waste the taker's own gammons, double and pass sooner.",
    ),
    Cause.CUBE_USE: (
        "A taker with a strong redouble needs fewer wins, so the double comes later too.",
        "A taker with little use for the cube needs more wins, so the double comes sooner too.",
    ),
    Cause.POINTS: (
        "When a double risks more of the match than it gains, double later.",
        "When a double gains more of the match than it risks, double earlier.",
    ),
}


def score_lesson(score: ScoreReason) -> str:
    decision, effect = score.decision, score.effect
    if not score.flipped or not effect or effect.threshold is Threshold.TOO_GOOD_POINT or not score.named:
        return ""
    if rule := _at_the_end(decision, effect.threshold, sooner=effect.shift < 0):
        return rule
    cause = Cause.MY_GAMMONS if Cause.MY_GAMMONS in score.named else next(iter(score.named))
    # The take point's own figures teach the rest.
    if effect.threshold is Threshold.CASH_POINT and cause is not Cause.MY_GAMMONS:
        return ""
    # Far from the end of the match, a gammon neither wins it nor overshoots it.
    if cause is Cause.MY_GAMMONS and decision.doubler.away > 4 * decision.cube + 1:
        return ""
    if cause is Cause.MY_GAMMONS and effect.shift > 0 and decision.doubler.away >= decision.taker.away:
        return (
            "When a gammon is already worth the match, or nearly, the cube wastes it: double gammonish "
            "games later."
        )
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
        return (
            f"When a doubled win is all that the leader needs, the cube {wastes}comes straight back. So the "
            "leader doubles late, and the trailer takes deep."
        )
    if taker.away <= stake and sooner:
        value, need = gammon_value(doubler.model.stakes, stake), decision.gammonless_take_point
        gammons = f", plus {value:.2g} × the gammons lost" * decision.gammons_matter
        when = " with gammon threats" * (need < MONEY_TAKE_POINT)
        return (
            f"With a dead cube the leader's take point at this score is {percent(need, 0)}{gammons}, so the "
            f"trailer doubles early{when}."
        )
    return ""
