"""What carries over: the lessons of the deciding arguments, and a yardstick if one fits."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.analysis import DOUBLE_PASS
from trainer.backgammon.position import BAR, OFF, pips
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import Race
from trainer.backgammon.score_effect import Cause, Threshold
from trainer.english import percent
from trainer.explain.cube.arguments import View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.reason import Reason
from trainer.explain.cube.score_words import ScoreReason
from trainer.explain.cube.taking import points_to_the_reply
from trainer.explain.cube.themes import Theme
from trainer.explain.cube.wording import YOU

# In winning chance. A yardstick that is further out than this would mislead, and is left out.
_FITS = 0.045
_PARTLY_RACES = (PositionType.LATE_CONTACT, PositionType.HOLDING, PositionType.ONE_BACK)
_AFTER_CRAWFORD = (
    "After the Crawford game, look at what the trailer needs. If it is even, the only question is who is the "
    "favourite in this game; if odd, the leader takes unless gammons threaten."
)
_PLAYING_ON = "Play on while gammons are likely and nearly every sequence would still leave you a cash."
_ODDS = "A take point is the drop from a pass to a loss, divided by the swing from a loss to a win."
# For a threshold that comes sooner than for money, and one that comes later.
_SCORE_LESSONS = {
    Cause.MY_GAMMONS: (
        "When a doubled gammon wins the match, or nearly, double and pass gammonish games sooner.",
        "When a doubled gammon overshoots the match, double gammonish games later and take them deeper.",
    ),
    Cause.THEIR_GAMMONS: (
        "A double that makes the taker's gammons count for less can come sooner.",
        "When the taker's own gammons gain from the cube, double later and take deeper.",
    ),
    Cause.CUBE_USE: (
        "A taker who has little use for the cube needs more wins, so the double comes sooner too.",
        "A taker with a strong redouble needs fewer wins, so the double comes later too.",
    ),
    Cause.POINTS: (_ODDS, _ODDS),
}
_RACE = (
    "Add wastage to the pips. For money the last take, 78%, is a lead of count ÷ 10 + 2, or (count − 5) ÷ 7 "
    "at 62 or less, rounded down. Double from 3 pips short of it, and redouble from 2. Four behind is 50%."
)
_ROLLS = (
    "With no misses and equal rolls, the roller wins 86% with two rolls each, 79% with three, 75% with four "
    "and 72% with five. Needing a roll more, the roller wins 17% to 35%. "
    "A miss costs a roll, unless the number of checkers is odd."
)
CLOSE_OUT_WINS = (96, 95, 93, 89, 84, 78, 70, 60, 50, 41, 32, 24, 17, 22, 9)
"""Against one checker closed out, by the checkers that its side has off."""


def guide(decision: Decision, reason: Reason) -> str:
    roller = decision.roller
    if not roller.board.has_contact:
        return _ROLLS if Race(roller.board).counts_rolls else _RACE
    score = decision.analysis.position.score
    if score and score.post_crawford and decision.analysis.position.has_decision and decision.cube == 1:
        return _AFTER_CRAWFORD
    themes = [argument.theme for argument in reason.deciding]
    unfit = {Theme.RACE_LEAD} if roller.prime or roller.other.prime else set()
    if Theme.RACE_LEAD in themes:
        unfit |= {Theme.PRIME, Theme.HOME_PRIME}
    if not decision.gammons_matter:
        unfit |= {Theme.ATTACK, Theme.LOOSE_BLOTS, Theme.MANY_BACK, Theme.NO_ANCHOR}
    if roller.kind is PositionType.CONTACT_BEAROFF:
        unfit |= {Theme.ON_THE_BAR, Theme.OFF}
    if decision.analysis.action.passes:
        unfit.add(Theme.SLOT)
    lessons = dict.fromkeys(
        filter(
            None,
            [
                _beyond_the_board(decision, reason.score),
                *(each.lesson for each in themes if each not in unfit),
            ],
        )
    )
    return " ".join(filter(None, (*list(lessons)[:2], _measure(decision))))


def _beyond_the_board(decision: Decision, score: ScoreReason) -> str:
    """The lesson of the score where that changes the answer, or of playing on."""
    if decision.analysis.double_take is None:
        return ""
    if decision.analysis.no_double > DOUBLE_PASS and decision.doubler.voice == YOU:
        return _PLAYING_ON
    if score.flipped and score.effect and score.effect.threshold is not Threshold.TOO_GOOD_POINT:
        return _SCORE_LESSONS[score.effect.main_cause][score.effect.shift > 0]
    return ""


def _measure(decision: Decision) -> str:
    """A way to reach the winning chance at the table."""
    roller, win = decision.roller, decision.analysis.chances.win
    for wins, words in yardsticks(roller):
        if abs(wins / 100 - win) <= _FITS and points_to_the_reply(decision, wins / 100):
            return words
    race = Race(roller.board)
    if (
        roller.kind in _PARTLY_RACES
        and not roller.back
        and not roller.other.own[BAR]
        and 0.4 < race.win < 0.97
    ):
        counts = f"{race.count.total} to {race.opponent_count.total} with wastage"
        really = "about right" if abs(race.win - win) < 0.03 else f"{percent(win, 0)} with the contact"
        estimate = f"the count gives {roller.voice.object} {percent(race.win, 0)}"
        return f"As a race, {counts}, {estimate}; it is {really}."
    return ""


def yardsticks(roller: View) -> Iterator[tuple[int, str]]:
    """The roller's usual winning percentage in such a position: a median over self-play."""
    other, kind = roller.other, roller.kind
    if kind is PositionType.BLITZ and other.own[BAR] and not roller.own[BAR]:
        yield from _blitz(len(roller.home_points), roller.zone)
    elif kind is PositionType.PRIME and roller.prime and not other.prime:
        yield from _prime(roller, roller.prime)
    elif kind is PositionType.PRIME_AGAINST_PRIME and roller.prime and other.prime:
        if len(roller.prime.points) == len(other.prime.points) + 1:
            yield 70, "A prime one point longer than the other typically wins 70%."
    elif kind in (PositionType.HOLDING, PositionType.LOW_ANCHOR) and other.anchors and not roller.back:
        yield from _against_an_anchor(roller)
    elif kind is PositionType.BACKGAME and len(other.anchors) >= 2 and features.buried(other.own) <= 4:
        yield 65, "While its board is sound, a backgame typically wins a third of the games."
    elif kind is PositionType.CLOSEOUT and other.own[BAR] == 1 and not roller.own[OFF]:
        scale = (
            "Closing out one checker wins about 96% against none off, 78% against five and 32% against ten."
        )
        yield CLOSE_OUT_WINS[other.own[OFF]], scale


def _blitz(home: int, zone: int) -> Iterator[tuple[int, str]]:
    low = min(zone, 12) // 2 * 2
    typical = {
        (2, 8): 61,
        (2, 10): 66,
        (3, 8): 65,
        (3, 10): 70,
        (3, 12): 79,
        (4, 8): 70,
        (4, 10): 77,
        (4, 12): 84,
    }
    if wins := typical.get((home, low)):
        ready = "12 or more" if low == 12 else f"{low} or {low + 1}"
        yield (
            wins,
            f"With a checker on the bar, {home} home points and {ready} in the zone typically win {wins}%.",
        )


def _prime(roller: View, prime: features.Prime) -> Iterator[tuple[int, str]]:
    if len(prime.points) == 4 and roller.back:
        yield 67, "With the primer's checkers still back, four points typically win 67%."
    elif len(prime.points) == 5:
        stuck = 68 if prime.is_broken else 75
        name = "A broken five-point prime" if prime.is_broken else "A five-point prime"
        yield (
            stuck if roller.back else 85,
            f"{name} typically wins {stuck}% until the back checkers are out, and 85% after.",
        )


def _against_an_anchor(roller: View) -> Iterator[tuple[int, str]]:
    other = roller.other
    anchor, lead = BAR - other.anchors[0], pips(other.own) / pips(roller.own) - 1
    if features.buried(other.own) > 4:
        if anchor <= 3:
            yield 93, "Once its board has crashed, a low anchor typically wins under 10%."
    elif len(features.points_to_clear(roller.own, other.own)) < 2:
        return
    elif anchor <= 3:
        scale = (
            "With two or more outside points to clear, the 3-point typically wins 25%, and a lower one 20%."
        )
        yield 75 if anchor == 3 else 80, scale
    elif lead > -0.05:
        scale = (
            "Against a high anchor, a 10% race lead typically wins 66%, a 20% lead 71% and a bigger one 75%."
        )
        yield (59, 66, 71, 75)[min(round(10 * lead), 3)], scale
