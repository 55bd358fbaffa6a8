"""Games in which one side holds two anchors, and is far behind in the race."""

from __future__ import annotations

from trainer.backgammon import features
from trainer.backgammon.analysis import Action
from trainer.backgammon.features import BACK, MIDPOINT
from trainer.backgammon.position import BAR, pips, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.explain.cube import threats
from trainer.explain.cube.board import facts
from trainer.explain.cube.board.view import Clause, View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.games.anchors import holders_hopes, no_board, past_two_anchors
from trainer.explain.cube.games.fights import MANY_SHOTS
from trainer.explain.cube.games.story import Story
from trainer.explain.cube.lessons.comparing import against_a_yardstick
from trainer.explain.cube.wording import counted, in_a_row, spelt

# In pips behind.
_TOO_FEW, _ENOUGH, _FOR_THE_ACE_AND_DEUCE = 65, 80, 100
_WELL_TIMED, _NEAR_ENOUGH = 0.35, 0.02
"""In wins."""
_MANY_GAMMONS = 0.25
_HIGH = (
    "When one of two anchors is high, timing matters less, as the holder can settle for a holding game. "
    "Judge it by what the leader has left to clear."
)


def backgame(decision: Decision) -> Story:
    """The roller is the leader. The deficit is a backgame's time, so the lead is no asset."""
    me, other = decision.roller, decision.roller.other
    nearly_in = _nearly_in(me) if decision.analysis.chances.win > 1 - _WELL_TIMED else None
    assets = [
        facts.crashed(other),
        facts.prime(me),
        nearly_in,
        _short_of_time(decision),
        threats.shots(decision, MANY_SHOTS),
        facts.many_back(other, 5) if decision.gammons_matter else None,
        threats.kept_out(decision) if len(me.home_points) >= 4 else None,
        threats.safe_roll(decision),
        facts.off(me),
        facts.escaped(me),
        facts.strong_board(me),
        threats.threat(decision),
        threats.shots(decision),
        facts.many_back(other),
    ]
    hopes = [
        facts.prime(other),
        facts.anchor(other),
        facts.on_the_bar(other),
        facts.crashed(me) or facts.dead_on_the_ace_point(me) if rearmost(me.own) >= MIDPOINT else None,
        *([_to_get_round(me), facts.strong_board(other)] if me.back else holders_hopes(decision)),
    ]
    if nearly_in:
        hopes = [each for each in hopes if each != facts.to_clear(me)]
    plan = no_board(other) if features.has_crashed(other.own) else _plan(decision)
    return Story(
        PositionType.BACKGAME.label, assets, hopes, plan, plan * (not _is_about_something_else(decision))
    )


def _is_about_something_else(decision: Decision) -> bool:
    return bool(
        decision.roller.own[BAR] or decision.plays_on or features.has_crashed(decision.roller.other.own)
    )


def _deficit(holder: View) -> int:
    return pips(holder.own) - pips(holder.other.own)


def _nearly_in(me: View) -> Clause | None:
    points = features.points_to_clear(me.own, me.other.own)
    if len(points) != 1 or rearmost(me.own) != points[0] or points[0] > 9:
        return None
    return me.says(f"have only {me.point(points[0])} left outside", me.mark(points, "to clear"))


def _short_of_time(decision: Decision) -> Clause | None:
    me, other = decision.roller, decision.roller.other
    is_short = _deficit(other) < _TOO_FEW and decision.taker.chances.win < _WELL_TIMED
    if not is_short or me.back or other.has_high_anchor or features.has_crashed(other.own):
        return None
    return other.says(f"are only {_deficit(other)} pips behind, too few to time a backgame")


def _to_get_round(me: View) -> Clause | None:
    """Left to the other side's `prime` or `on_the_bar`, where those say it."""
    if me.other.prime or me.own[BAR]:
        return None
    task = f"must still bring {counted(me.back, 'back checker')} all the way round"
    return me.says(task, me.mark(BACK, "still back"))


def _plan(decision: Decision) -> str:
    me, other = decision.roller, decision.roller.other
    if me.back and (forward := _going_forward(decision)):
        return in_a_row(forward, _gammons(decision))
    gaps, deep = features.open_high_points(other.own), features.checkers_on(other.own, (1, 2, 3))
    if len(gaps) > 1 and deep >= 4:
        board = (
            "Two anchors win by a hit, so look first at the board that must hold it. Here "
            f"{other.points(gaps)} are not made, and {spelt(deep)} checkers are already on the three lowest "
            "points."
        )
        return in_a_row(board, _gammons(decision))
    if BAR - other.home_anchors[0] >= 5:
        if me.has_a_long_prime or me.back:
            return ""
        rule = _HIGH
    else:
        rule = "A backgame needs time to keep its board until the shots come, and the race measures it."
    scale = against_a_yardstick(decision)
    here = scale.words if scale and scale.is_typical else _off_the_scale(decision)
    if not here and other.has_high_anchor and not me.back and not me.has_a_long_prime:
        return in_a_row(past_two_anchors(decision), _gammons(decision))
    return in_a_row(rule, here, _gammons(decision)) if here else ""


def _going_forward(decision: Decision) -> str:
    me, other = decision.roller, decision.roller.other
    blocks = len(other.blocks)
    if (
        (blocks >= 3 and not me.is_hemmed_in)
        or (me.prime and blocks < 4)
        or (blocks < 3 and len(me.home_points) > 3)
    ):
        return ""
    facing = "a prime" if other.prime else counted(blocks, "point")
    if not other.prime and blocks < 3:
        return (
            "Two anchors this early are not yet a backgame. The holder can still build a board, hit and win "
            "going forward, but any plan that fails may lose a gammon."
        ) * (features.spare_pips(other.own) >= 2 * features.ROLL)
    return (
        "While the leader has checkers back, the side with two anchors has a second way to win: to hit or "
        f"prime them. So look at that end first. Here {me.voice.pronoun} have {spelt(me.back)} to get past "
        f"{facing}."
    )


def _off_the_scale(decision: Decision) -> str:
    me, other, wins = decision.roller, decision.roller.other, decision.taker.chances.win
    is_deepest = BAR - other.home_anchors[0] == 2
    enough, deficit = _FOR_THE_ACE_AND_DEUCE if is_deepest else _ENOUGH, _deficit(other)
    here = f"{other.voice.pronoun} win {wins:.0%}"
    if (deep := features.buried(me.own)) >= 4 and wins >= _WELL_TIMED:
        return (
            f"Look at the leader's spares too: with {spelt(deep)} checkers buried, there are few safe "
            f"moves, and {here}."
        )
    if other.has_high_anchor:
        return ""
    if me.prime and me.has_a_long_prime and not me.prime.is_broken and wins < _WELL_TIMED - _NEAR_ENOUGH:
        return (
            f"Behind so long a prime the extra back checkers cannot come round to buy time, and {here}."
            * (other.back > 4 and not other.is_at_the_edge)
        )
    wants = f"{'An ace-deuce game' if is_deepest else 'It'} wants to be about {enough} pips behind."
    if (deficit >= enough - features.ROLL) == (wins >= _WELL_TIMED) or abs(wins - _WELL_TIMED) < _NEAR_ENOUGH:
        return f"{wants} Here {other.voice.pronoun} are {deficit} behind, and win {wins:.0%}."
    if wins >= _WELL_TIMED and rearmost(me.own) >= MIDPOINT and me.good_points <= 3:
        return (
            f"{wants} Here it is only {deficit}, but the leader has built little and has far to come: {here}."
        )
    return ""


def _gammons(decision: Decision) -> str:
    other, gammons = decision.roller.other, decision.analysis.chances.win_gammon
    return (
        f"The price is gammons, which grow with the checkers back: {gammons:.0%} here, with "
        f"{spelt(other.back)}."
    ) * (decision.gammons_matter and gammons >= _MANY_GAMMONS and other.back > 4)


def backgame_on_roll(decision: Decision) -> Story:
    """The roller is the one with two anchors, and the leader is not yet out of trouble."""
    me, other = decision.roller, decision.roller.other
    assets = [
        facts.stuck_on_the_bar(me),
        facts.prime(me),
        threats.threat(decision),
        facts.block(me),
        facts.short_of_time(other),
        facts.anchor(me),
        facts.crashed(other),
        threats.shots(decision),
    ]
    spares = features.checkers_on(me.own, range(1, BACK.start)) - 2 * len(me.home_points)
    is_thin = me.back > 4 and not facts.short_of_time(other)
    hopes = [
        facts.on_the_bar(other),
        facts.at_the_edge(other),
        facts.many_back(me) if is_thin else None,
        facts.unclosed(me),
        facts.prime(other),
    ]
    plan = (
        "Against two anchors a race lead is no comfort. The leader must first get its last checker round, "
        "and then still come home past both."
    )
    if is_thin and decision.analysis.action is Action.NO_DOUBLE_TAKE:
        plan = (
            "A backgame that attacks early does it with few checkers, so count those that can help. Here "
            f"{spelt(me.back)} are still back, which leaves {counted(spares, 'spare')} to contain the last "
            "checker. If it gets away, the backgame is still there."
        )
    return Story(PositionType.BACKGAME.label, assets, [*hopes, threats.return_hits(decision)], plan)
