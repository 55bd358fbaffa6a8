"""Which game a board is, seen from the side that may double.

A board gets a plan only if it clearly is that game. Any other is an open game, which has none.
"""

from __future__ import annotations

from trainer.backgammon import features
from trainer.backgammon.features import BACK, HOME
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.backgammon.position_types import BACKGAME_DEFICIT, PositionType, attacks
from trainer.explain.cube import threats
from trainer.explain.cube.board import facts
from trainer.explain.cube.board.running import Running
from trainer.explain.cube.board.view import View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.games import (
    anchors,
    backgames,
    close_outs,
    fights,
    getting_past,
    primes,
    stragglers,
)
from trainer.explain.cube.games.story import Story

_FAR_BEHIND = 0.15
"""As a share of the roller's pips."""
_AN_ATTACK = 0.15
"""In gammons."""
_A_SECOND = 15
"""In shots."""


def story_of(decision: Decision) -> Story:
    return _ending(decision) or _against_an_anchor(decision) or _fight(decision)


def _ending(decision: Decision) -> Story | None:
    me, other = decision.roller, decision.roller.other
    is_home, is_closed = rearmost(me.own) in HOME, other.own[BAR] and len(me.home_points) == len(HOME)
    was_hit = other.own[OFF] and rearmost(other.own) not in HOME
    if is_closed:
        return close_outs.late_hit(decision) if was_hit else close_outs.close_out(decision)
    if me.own[BAR] and len(other.home_points) == len(HOME) and me.prime:
        return close_outs.shut_out(decision)
    if is_home:
        return None if other.anchors else getting_past.bearing_off(decision)
    if was_hit and other.own[OFF] > me.own[OFF] and not features.has_crashed(me.own):
        return close_outs.late_hit(decision)
    if was_hit and rearmost(me.own) < features.MIDPOINT:
        return getting_past.bearing_off(decision)
    is_a_race = me.kind is PositionType.LATE_CONTACT or _only_wants_to_pass(decision)
    is_a_race &= not other.back or decision.analysis.chances.win_gammon < _AN_ATTACK
    if is_a_race and (race := Running.of(me)).lead < -_FAR_BEHIND * race.own and threats.shots(decision):
        return anchors.waiting(decision)
    if is_a_race and not me.own[OFF] and not other.own[OFF]:
        return getting_past.race_with_contact(decision)
    is_waited_for = other.home_anchors and rearmost(me.own) <= BACK.start
    if _has_only_stragglers(me) and not is_waited_for:
        return stragglers.straggler(decision)
    is_spent = features.has_crashed(other.own) and other.back == 1 and not features.has_crashed(me.own)
    if (me.kind is PositionType.CONTAINMENT and attacks(me.board)) or (is_spent and me.back):
        return stragglers.containing(decision)
    return None


def _only_wants_to_pass(decision: Decision) -> bool:
    """Whether a race leader cannot block the checkers that wait for it, and will not attack them."""
    me, other, roll = decision.roller, decision.roller.other, decision.next_roll
    is_free = other.back <= 2 and not other.anchors and not other.own[BAR] and other.blocked_numbers <= 2
    is_quiet = roll is not None and (roll.hits < features.DIRECT_SHOT or me.live_zone <= 6)
    is_late = me.is_bearing_in or (other.back == 1 and me.live_zone <= 7)
    is_ahead = me.race_lead > facts.CLEAR_LEAD or (me.race_lead > 0 and me.live_zone <= 4)
    return is_free and is_quiet and is_late and not me.back and is_ahead


def _has_only_stragglers(me: View) -> bool:
    """Whether its board is spent, and a checker or two have still to get round."""
    is_deep = features.has_crashed(me.own) or (features.buried(me.own) >= 6 and len(me.home_points) <= 4)
    is_spent = me.own[OFF] or (is_deep and not me.anchors)
    return bool(is_spent and 1 <= me.not_home <= 2 and (me.stragglers or me.back))


def _against_an_anchor(decision: Decision) -> Story | None:
    me, other = decision.roller, decision.roller.other
    is_early = pips(other.own) >= facts.OPENING_PIPS - features.ROLL and not me.has_high_anchor
    if not other.back and me.back and pips(me.own) > pips(other.own) and not is_early:
        return anchors.waiting(decision)
    has_two = len(other.home_anchors) >= 2
    # The 4- and 5-points together are a holding game.
    is_deep = has_two and not features.is_advanced(other.anchors[-1]) and BAR - other.anchors[-2] < HOME[-1]
    if is_deep and pips(other.own) >= pips(me.own) + BACKGAME_DEFICIT / 2:
        return backgames.backgame(decision)
    is_far_behind = pips(me.own) >= pips(other.own) + BACKGAME_DEFICIT
    if (
        len(me.home_anchors) >= 2
        and is_far_behind
        and other.back == 1
        and not me.prime
        and not features.has_crashed(other.own)
        and not me.has_high_anchor
    ):
        return backgames.backgame_on_roll(decision)
    # With a checker on the bar against a real board, or loose behind the bar point, it is a fight again.
    is_sheltered = bool(other.home_anchors)
    is_attacked = other.own[BAR] and len(me.home_points) >= 3 and (me.back or other.has_high_anchor)
    if is_attacked and not me.is_bearing_in and (me.back or decision.gammons_matter):
        return None
    if other.back > other.own[BACK.start] and not is_sheltered:
        return None
    # A high anchor behind a full prime has no race to count.
    if other.has_high_anchor and me.prime and me.prime.is_full:
        return None
    is_free = me.back <= 2 and not me.own[BAR] and not features.has_crashed(me.own)
    if is_sheltered and features.has_crashed(other.own) and is_free:
        return anchors.high_anchor(decision) if other.has_high_anchor else anchors.low_anchor(decision)
    if me.kind is PositionType.HOLDING and me.has_high_anchor and other.has_high_anchor:
        return anchors.two_high_anchors(decision)
    is_nearly_home = me.is_coming_home and (me.is_bearing_in or has_two)
    is_nearly_home |= is_sheltered and _has_only_stragglers(me)
    if is_nearly_home or (me.kind in (PositionType.HOLDING, PositionType.LOW_ANCHOR) and attacks(me.board)):
        return anchors.high_anchor(decision) if other.has_high_anchor else anchors.low_anchor(decision)
    return None


def _fight(decision: Decision) -> Story:
    me, other = decision.roller, decision.roller.other
    if _is_a_blitz(decision):
        return fights.blitz(decision)
    # Against a checker on the bar, a strong board with time in hand is an attack and not a timing battle.
    is_strong = len(me.home_points) >= 4 or threats.shots(decision, fights.MANY_SHOTS)
    is_closing = other.own[BAR] and not other.anchors and is_strong
    if (
        me.prime
        and other.prime
        and not (is_closing and (me.spare_moves > 2 * features.ROLL or not facts.prime(me)))
    ):
        return primes.two_primes(decision)
    if me.walls_in and not me.own[OFF] and decision.analysis.chances.win > 0.5:
        return primes.prime(decision)
    # With a second checker under fire, it is no longer about the one.
    if me.kind is PositionType.ONE_BACK and attacks(me.board) and not threats.shots(decision, _A_SECOND):
        return fights.one_back(decision)
    return fights.open_game(decision)


def _is_a_blitz(decision: Decision) -> bool:
    me, other, roll = decision.roller, decision.roller.other, decision.next_roll
    # A prime that is a home board is there to close checkers out.
    is_priming = me.prime and me.prime.points[-1] not in HOME
    is_priming = is_priming and not (other.own[BAR] >= 2 and me.prime and len(me.prime.points) == 4)
    if is_priming or not me.has_ammunition or features.buried(me.own) > 4:
        return False
    is_under_fire = other.own[BAR] > me.own[BAR] and other.back >= 2 and not other.anchors
    if is_under_fire and len(me.home_points) >= 2 and me.zone >= 9:
        return True
    is_hitting = bool(other.own[BAR]) or not roll or roll.attacks
    return me.kind is PositionType.BLITZ and attacks(me.board) and is_hitting and me.has_a_target
