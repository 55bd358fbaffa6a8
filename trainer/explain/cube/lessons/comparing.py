"""A board beside a figure that a player can remember. A figure that does not fit the board is not quoted."""

from __future__ import annotations

from trainer.backgammon.features import HOME
from trainer.backgammon.position import rearmost
from trainer.backgammon.position_types import PositionType, attacks
from trainer.backgammon.race import Race, crossovers
from trainer.english import listed, percent
from trainer.explain.cube.board.arguments import View
from trainer.explain.cube.board.next_roll import Kind
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.lessons.yardsticks import Yardstick, by_crossovers, scale, yardsticks
from trainer.explain.cube.taking import points_to_the_reply
from trainer.explain.cube.wording import counted, really

# In winning chance: how near a board must be to its step, and the least that a scale must rise.
_TYPICAL, _SLOPE = 0.04, 0.04
_DECIDED, _ROUGH = 0.95, 0.07
_SHOTS = 0.1
"""Where contact costs more than this, the race is no guide."""
_CLEARING = ((1 / 3, "a third"), (0.5, "half"))
"""From three or four pips away, and from five or six. These are medians over self-play."""
_GAMMONISH, _MORE_GAMMONS, _UNLIKE = 0.2, 0.06, 0.15
_GAMMON_SHARES = {
    PositionType.BLITZ: (
        0.52,
        "Checkers with no anchor can be closed out, so expect about half of a blitz's wins to be gammons",
    ),
    PositionType.BACKGAME: (0.5, "With so many checkers back, about half of a backgame's losses are gammons"),
    PositionType.PRIME: (
        0.33,
        "A prime is less gammonish than a blitz. Expect a third of its wins to be gammons",
    ),
}
"""Medians over self-play, where the attacker wins 62 to 82%."""
_NEAR_SHARE = 0.06


def against_a_yardstick(decision: Decision) -> str:
    """The most particular scale that fits, if any."""
    if decision.roller.kind is PositionType.CLOSEOUT:
        return ""
    known = (each for each in yardsticks(decision.roller) if len(scale(each)) > 1)
    return next(filter(None, (_win_scale(decision, each) for each in known)), "")


def crossover_scale(decision: Decision) -> str:
    """The gammons of a close-out, if this board's are near them."""
    loser = decision.roller.other
    yardstick = by_crossovers(loser)
    steps = scale(yardstick)
    gap = decision.analysis.chances.win_gammon - steps[yardstick.step].gammon
    if not decision.gammons_matter or not -_UNLIKE <= gap <= _MORE_GAMMONS:
        return ""
    gammons = listed(f"{each.gammon:.0%} {yardstick.steps[step]}" for step, each in steps.items())
    less = " Expect fewer while the board is still open." * (
        decision.roller.kind is not PositionType.CLOSEOUT and gap < -_MORE_GAMMONS
    )
    return (
        f"Count the crossovers to get home, here {crossovers(loser.own)}: a close-out wins a gammon about "
        f"{gammons}.{less}"
    )


def _win_scale(decision: Decision, yardstick: Yardstick) -> str:
    steps, chances = scale(yardstick), decision.analysis.chances
    typical, wins = steps[yardstick.step], [each.win for each in steps.values()]
    rises = wins == sorted(set(wins)) and wins[-1] - wins[0] >= _SLOPE
    if (
        not rises
        or abs(chances.win - typical.win) > _TYPICAL
        or not points_to_the_reply(decision, typical.win)
    ):
        return ""
    figures = (f"{each.win:.0%} {yardstick.words(step, step == min(steps))}" for step, each in steps.items())
    place = f"Here, {yardstick.here or yardstick.words(yardstick.step, is_first=False)},"
    said = (
        f"{yardstick.setting} typically wins {listed(figures)}. {place} {decision.doubler.voice.pronoun} "
        f"win {percent(chances.win, 0)}"
    )
    is_gammonish = decision.gammons_matter and chances.win_gammon >= _GAMMONISH
    if is_gammonish and abs(chances.win_gammon - typical.gammon) < _MORE_GAMMONS:
        return f"{said}. About {typical.gammon:.0%} gammons are usual."
    return f"{said}."


def against_a_race(decision: Decision) -> str:
    """For a game with so little contact left that the count finds the answer."""
    me, roll = decision.roller, decision.next_roll
    race, win = Race(me.board), decision.analysis.chances.win
    if race.win < 0.3:
        return ""
    start, estimate = _as_a_race(me), min(race.win, 0.99)
    if roll and roll.good and roll.good.does(Kind.HIT):
        shots = f"The {roll.good.count} rolls that hit are extra, and lift it to {percent(win, 0)}."
        return f"{start} {shots}" * (
            estimate >= 0.55
            and win > estimate + 0.02
            and abs(roll.win_without(roll.good) - estimate) <= _TYPICAL
        )
    if me.kind is PositionType.LATE_CONTACT and (rule := _point_to_clear(decision, estimate)):
        return f"{start} {rule}"
    if abs(estimate - win) <= _TYPICAL and points_to_the_reply(decision, estimate):
        is_quiet = (not roll or roll.swing < _SHOTS) and decision.hit_at_once.share < _SHOTS
        return f"{start} The contact matters little{really(estimate, win)}." * is_quiet
    if win > estimate or (me.is_coming_home and race.win > _DECIDED):
        return ""
    if me.other.back:
        shots = f"Then take off for the shots on the way home, which makes it {percent(win, 0)}."
        return f"{start} {shots}" * (estimate - win <= _SHOTS)
    return (
        f"{start} But the trailer can wait, so the leader must get past first and may leave a shot: that "
        f"makes it {percent(win, 0)}."
    ) * (
        race.lead > 0
        and not me.shots(me.other.blots)
        and me.distance_to_pass > 2
        and estimate - win <= _SHOTS / 2 + decision.hit_at_once.share
    )


def _as_a_race(me: View) -> str:
    race = Race(me.board)
    return (
        f"Count it as a race first. With wastage it is {race.count.total} to {race.opponent_count.total}; "
        f"{race.last_take} ahead is 78% and 4 behind is 50%, so that gives {me.voice.object} "
        f"{percent(min(race.win, 0.99), 0)}."
    )


def race_and_contact(decision: Decision) -> str:
    """Where it is not clear how much of the gap is the contact, and how much the count's own error."""
    win = decision.analysis.chances.win
    if abs(Race(decision.roller.board).win - win) > _ROUGH:
        return ""
    return (
        f"{_as_a_race(decision.roller)} That is only a start while there is contact: it is really "
        f"{percent(win, 0)}."
    )


def _point_to_clear(decision: Decision, as_a_race: float) -> str:
    """What the leader's last point costs, by how far it stands behind the trailer's."""
    me, win = decision.roller, decision.analysis.chances.win
    last = rearmost(me.own)
    distance = me.distance_to_pass
    if me.own[last] < 2 or as_a_race < 0.6 or not 2 < distance <= len(HOME):
        return ""
    cost, share = _CLEARING[distance > 4]
    estimate = as_a_race - cost * (as_a_race - 0.5)
    if abs(estimate - win) > min(0.03, abs(as_a_race - win)) or not points_to_the_reply(decision, estimate):
        return ""
    return (
        f"Then allow for getting past. When the leader's last point is {counted(distance, 'pip')} from the "
        f"other side's, the shots cost about {share} of its edge over 50%. That leaves "
        f"{percent(estimate, 0)}{really(estimate, win)}."
    )


def gammon_share(decision: Decision) -> str:
    """How to put a figure on the gammons, where they matter and this board is typical of its kind."""
    chances, me = decision.analysis.chances, decision.roller
    if (
        me.kind not in _GAMMON_SHARES
        or not attacks(me.board)
        or me.other.back < 2
        or not decision.gammons_matter
    ):
        return ""
    share, words = _GAMMON_SHARES[me.kind]
    if abs(chances.win_gammon / chances.win - share) > _NEAR_SHARE:
        return ""
    return f"{words}: {percent(chances.win_gammon, 0)} out of {percent(chances.win, 0)} here."


def by_the_shots(decision: Decision) -> str:
    """For a taker who has lost the race, and wins mostly by the shot that comes now."""
    me, wins, (share, after) = decision.roller, decision.taker.chances.win, decision.hit_at_once
    times, now = round(36 * share), share * after
    if me.back or times < 3 or not 0.4 * wins <= now <= wins or Race(me.board).win < 0.8:
        return ""
    return (
        f"Add up the ways to win, starting with the shot. {me.voice.other.pronoun.capitalize()} hit at once "
        f"about {times} times in 36 and then win {percent(after, 0)}, which makes {percent(now, 0)}. Later "
        f"shots and the race bring it to {percent(wins, 0)}."
    )
