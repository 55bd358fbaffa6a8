"""How to see the gammons on a board: a rule for their share of the wins, and where they come from."""

from __future__ import annotations

from trainer.backgammon import features
from trainer.backgammon.features import BACK
from trainer.backgammon.position import BAR, OFF, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import checkers_left, crossovers
from trainer.english import listed, percent
from trainer.explain.cube.board import facts
from trainer.explain.cube.board.next_roll import REAL_THREAT
from trainer.explain.cube.board.view import View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.wording import really, spelt

# In gammons for 100 wins, with two checkers back. These are near the medians over self-play.
_SHELTERS = {"a high anchor": 15, "a low anchor": 25, "no anchor": 40}
_A_STEP = 10
_MOST_BACK = 6
# In gammons: the fewest that are worth a sum, and how near it must come.
_WORTH_A_SUM, _NEAR = 0.14, 0.045
_MORE_THAN_ONE = 0.08
"""More gammons than one closed-out checker accounts for."""
_A_PIP = 0.013
"""In gammons: the most that each pip outside adds to a close-out."""
_FAR_FROM_HOME = 10
"""In pips that the other checkers need to get home."""


def usual_share(me: View) -> int | None:
    """The gammons in 100 of its wins. None unless both sides have still to bring checkers round."""
    other = me.other
    is_late = me.own[OFF] or other.own[OFF] or me.is_bearing_in or me.kind is PositionType.CLOSEOUT
    # With no anchor, it takes a fight at both ends to keep a loose checker or two in danger.
    backs = range(2, _MOST_BACK + 1) if other.home_anchors else range(1, 4) if me.back else range(0)
    # A spent board attacks nothing, and a checker on the bar point needs no anchor.
    is_safe = features.has_crashed(me.own) or rearmost(other.own) <= BACK.start
    # One checker is seldom gammoned once the others are home.
    is_nearly_home = other.back == 1 and features.spare_pips(other.own) < 2 * _FAR_FROM_HOME
    if is_late or is_safe or is_nearly_home or other.back not in backs:
        return None
    steps = other.back - 2 + bool(facts.stuck_on_the_bar(me)) - (not me.back)
    return _SHELTERS[_shelter(other)] + _A_STEP * steps


def _shelter(view: View) -> str:
    high, low, none = _SHELTERS
    return none if not view.home_anchors else high if features.is_advanced(view.home_anchors[0]) else low


def gammon_sum(decision: Decision) -> str:
    """Empty where the gammons matter little, or something that the rule leaves out decides them."""
    me, chances, share = decision.roller, decision.analysis.chances, usual_share(decision.roller)
    if share is None or not decision.gammons_matter or chances.win_gammon < _WORTH_A_SUM:
        return ""
    estimate, other = share / 100 * round(chances.win, 2), me.other
    steps = [f"add {_A_STEP} for each further checker back"] * (other.back > 2)
    steps += [f"take off {_A_STEP} for a lone checker"] * (other.back == 1)
    if facts.stuck_on_the_bar(me):
        stuck = "two on the bar" if other.own[BAR] > 1 else "being on the bar against three points or more"
        steps.append(f"add {_A_STEP} for {stuck}")
    steps += [f"take off {_A_STEP} once the winning side has escaped"] * (not me.back)
    inside = " (the bar point shelters nobody)" * bool(other.anchors and not other.home_anchors)
    usual = listed(f"{each}% with {shelter}" for shelter, each in _SHELTERS.items())
    return (
        f"Of the games that a side with two checkers back loses, the gammons are roughly {usual}"
        f"{'; ' * bool(steps)}{', and '.join(steps)}. Here, with {spelt(other.back)} back and "
        f"{_shelter(other)}{inside}, that is {share}% of {percent(chances.win, 0)}, or "
        f"{percent(estimate, 0)}{really(estimate, chances.win_gammon)}."
    ) * (abs(estimate - chances.win_gammon) <= _NEAR)


def source_of_gammons(decision: Decision) -> str:
    """Where no feature was priced: a second checker, or the distance from home of those that are held up."""
    me, other, gammons = decision.roller, decision.roller.other, decision.analysis.chances.win_gammon
    far = features.spare_pips(other.own)
    rule = "With the others home, one closed-out checker loses only 3 to 5% gammons."
    is_shot_at = me.shots(other.outside_blots) >= REAL_THREAT
    if other.own[OFF] or gammons < _MORE_THAN_ONE:
        return ""
    if me.own[OFF] and me.not_home and other.back == 1 and len(other.outside_blots) > 1:
        return (
            "A straggler has no attack behind it, so its gammons come from the blots that it picks up on "
            f"the way round. Here {other.voice.pronoun} have {spelt(len(other.outside_blots))} in its path."
        )
    is_loose = me.back and len(other.outside_blots) > 1
    is_by_the_pips = (gammons <= _MORE_THAN_ONE + _A_PIP * far and not is_loose) or not other.outside_blots
    if (
        other.back == other.own[BAR] == 1
        and len(me.home_points) >= 3
        and far >= _FAR_FROM_HOME
        and is_by_the_pips
    ):
        return (
            f"{rule} But while it waits on the bar the others cannot come home, so count their pips to get "
            f"there: {far} here.{' A second blot adds to it.' * is_shot_at}"
        )
    if other.back == 1 and (not far or is_shot_at or (other.own[BAR] and other.outside_blots and me.back)):
        early = ", or from closing it out before the others get home" * (far >= _FAR_FROM_HOME)
        return f"{rule} More come from picking up a second checker{early}."
    if other.back == 1 and not other.own[BAR] and far >= 3 * _FAR_FROM_HOME and gammons >= 2 * _MORE_THAN_ONE:
        return (
            f"{rule} But if it is attacked early the others cannot come home, and here they have {far} pips "
            "to go."
        )
    if (
        other.back >= 2
        and not other.anchors
        and len(me.home_points) >= 3
        and other.own[BAR]
        and (me.has_ammunition or other.own[BAR] > 1)
        and me.own[6] >= 2
    ):
        return (
            "The gammon depends on how many checkers are closed out. With the others home, one loses it "
            f"3 to 5% of the time, two about 40%, and three about 75%. Here {spelt(other.back)} are in the "
            "board or on the bar. Each escape or anchor takes from that, and every other blot or checker "
            "far from home adds to it."
        )
    is_held = (
        len(other.anchors) == 1
        and BAR - other.anchors[0] <= 2
        and not features.has_crashed(other.own)
        and not is_shot_at
        and not any(point in other.blots for point in features.BACK)
        and (not me.back or me.has_a_long_prime)
    )
    if gammons < 2 * _MORE_THAN_ONE:
        return ""
    if is_held:
        return (
            "A low anchor is often gammoned, as it stays to the end for its shot and then has the whole "
            f"board to cross, with {spelt(other.back)} checkers here."
        )
    if me.own[OFF] and me.not_home and not set(me.home_points) & set(features.in_contact(me.own, other.own)):
        return (
            "Once a straggler is round, the gammon is a race of its own: checkers left against crossovers. "
            f"Here {me.voice.pronoun} have {checkers_left(me.own)} to bear off, and {other.voice.pronoun} "
            f"need {crossovers(other.own)} crossovers to get home."
        )
    more = " Each loose blot may be one more." * is_shot_at
    return (
        "Gammons grow with every checker that is sent back, as each has the whole board to cross. Here "
        f"{spelt(other.back)} are back.{more}"
    ) * (other.back >= 4)
