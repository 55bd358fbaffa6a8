"""A board beside a figure that a player can remember. A figure that does not fit the board is not quoted."""

from __future__ import annotations

from statistics import linear_regression
from typing import NamedTuple

from numpy import interp

from trainer.backgammon.features import HOME, buried, checkers_on, in_contact, pips_outside
from trainer.backgammon.position import rearmost
from trainer.backgammon.position_types import PositionType
from trainer.english import count_of, listed, percent
from trainer.explain.cube.board.next_roll import HITS, Kind
from trainer.explain.cube.board.running import Running
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.lessons.yardsticks import PIPS_A_STEP, Yardstick, by_pips_outside, scale, yardsticks
from trainer.explain.cube.taking import points_to_the_reply
from trainer.explain.cube.threats import OFTEN
from trainer.explain.cube.wording import counted, really, spelt

# In winning chance: how near a board must be to its step, and the least that a scale must rise.
_TYPICAL, _FARTHEST, _SLOPE = 0.04, 0.08, 0.04
_MOST_ROLLS = 24
_CLEARING = ((1 / 3, "a third"), (0.5, "half"))
"""From three or four pips away, and from five or six. These are medians over self-play."""
_GAMMONISH, _MORE_GAMMONS, _UNLIKE = 0.2, 0.06, 0.035


class Comparison(NamedTuple):
    words: str
    gap: float
    """The roller's wins, less those of a typical board."""
    is_typical: bool
    """Whether the typical figure is near, and leads to the right reply."""


def against_a_yardstick(decision: Decision) -> Comparison | None:
    """The most particular scale that fits, if any."""
    me = decision.roller
    if me.kind is PositionType.CLOSEOUT or (
        me.other.back >= 2 and not me.other.anchors and not me.has_ammunition
    ):
        return None
    # A prime that is about to grow is between two steps, and one that is about to break is on none.
    played = decision.next_roll.played if decision.next_roll else dict.fromkeys(Kind, 0)
    if me.prime and me.back and (played[Kind.POINT] >= _MOST_ROLLS or played[Kind.BREAK] >= OFTEN):
        return None
    known = (each for each in yardsticks(decision.roller) if len(scale(each)) > 1)
    return next(filter(None, (_win_scale(decision, each) for each in known)), None)


def gammon_scale(decision: Decision) -> str:
    """The gammons of a close-out, if this board's are near them."""
    loser, gammons = decision.roller.other, decision.analysis.chances.win_gammon
    yardstick = by_pips_outside(loser)
    steps = scale(yardstick)
    if len(steps) < 2 or not decision.gammons_matter:
        return ""
    slope, start = linear_regression(
        [PIPS_A_STEP * step for step in steps], [each.gammon for each in steps.values()]
    )
    if abs(gammons - start - slope * pips_outside(loser.own)) > _UNLIKE:
        return ""
    usual = listed(
        f"{each.gammon:.0%} {yardstick.words(step, step == min(steps))}" for step, each in steps.items()
    )
    return (
        f"Count the pips that the other checkers need to get home. {yardstick.setting} wins a gammon about "
        f"{usual}. Here, {yardstick.here}, it is {gammons:.0%}."
    )


def _win_scale(decision: Decision, yardstick: Yardstick) -> Comparison | None:
    steps, chances = scale(yardstick), decision.analysis.chances
    typical, wins = steps[yardstick.step], [each.win for each in steps.values()]
    usual = float(interp(yardstick.place, list(steps), wins))
    gap = chances.win - usual
    is_steady = wins in (sorted(wins), sorted(wins, reverse=True)) and max(wins) - min(wins) >= _SLOPE
    if not is_steady or abs(gap) > _FARTHEST:
        return None
    figures = (f"{each.win:.0%} {yardstick.words(step, step == min(steps))}" for step, each in steps.items())
    place = f"Here, {yardstick.here or yardstick.words(yardstick.step, is_first=False)},"
    said = (
        f"{yardstick.setting} typically wins {listed(figures)}. {place} {decision.doubler.voice.pronoun} "
        f"win {percent(chances.win, 0)}."
    )
    is_gammonish = decision.gammons_matter and chances.win_gammon >= _GAMMONISH
    if (
        is_gammonish
        and len(decision.roller.other.home_anchors) < 2
        and abs(chances.win_gammon - typical.gammon) < _MORE_GAMMONS
    ):
        said += f" About {typical.gammon:.0%} gammons are usual."
    return Comparison(said, gap, abs(gap) <= _TYPICAL and points_to_the_reply(decision, usual))


def race_and_shots(decision: Decision) -> str:
    """The count, and both sides' shots. A small gap is put down to neither: the count has its own error."""
    me, other, roll = decision.roller, decision.roller.other, decision.next_roll
    race, win, (share, after) = Running.of(me), decision.analysis.chances.win, decision.hit_at_once
    own = me.shots(other.blots) * (win > race.win and (not roll or roll.hitting_pays))
    # Against a strong board, many of the rolls that could hit dare not.
    if own and roll and 3 * roll.hits < 2 * own:
        own = 0
    if not own and (rule := _point_to_clear(decision, race.win)):
        return f"{race.worked_out} {rule}"
    # A hit costs only the games that the race would have won.
    left_by_shots = race.win - share * max(after - (1 - race.win), 0)
    if left_by_shots - win > _TYPICAL and (share or me.distance_to_pass > 2):
        left = checkers_on(me.own, in_contact(me.own, other.own))
        made = len(other.home_points)
        board = f" Look at the board that waits, too: it has {counted(made, 'point')}." * (made >= 4)
        return (
            f"A race lead is not banked until the last checker is safe. As a race {me.voice.pronoun} would "
            f"win {percent(race.win, 0)}, but with {counted(left, 'checker')} to bring past a side that can "
            f"wait for a shot, it is {percent(win, 0)}.{board}"
        )
    shots = [f"{me.voice.pronoun} can hit now with {count_of(own, 'roll')}"] * bool(own)
    if (times := round(36 * share)) > 1:
        hits = f"hit next turn about {times} times in 36, and then win {percent(after, 0)}"
        shots.append(f"{other.voice.pronoun} {hits}")
    if shots:
        adds_up = bool(own) or win <= left_by_shots + _TYPICAL / 2
        total = f"In all {me.voice.pronoun} win {percent(win, 0)}."
        return f"{race.worked_out} Then count the shots: {'; '.join(shots)}. {total}" * adds_up
    if race.win > win + _TYPICAL / 2 and me.distance_to_pass > 2:
        return f"{race.worked_out} With the contact that is left, it is really {percent(win, 0)}."
    slower = other if win > race.win else me
    if abs(win - race.win) > _TYPICAL / 2 and (deep := buried(slower.own)) >= buried(slower.other.own) + 3:
        return (
            f"{race.worked_out} But {slower.voice.possessive} {spelt(deep)} checkers on the ace and deuce "
            f"points waste more than that allows for: it is really {percent(win, 0)}."
        )
    if abs(win - race.win) > _TYPICAL / 2:
        return (
            f"{race.worked_out} The count is rough, and leaves out the last of the contact: it is really "
            f"{percent(win, 0)}."
        )
    # With an attack on, the contact matters even where it comes out level.
    is_quiet = not (roll and roll.threat and roll.threat.does(*HITS))
    return f"{race.worked_out} The contact changes little{really(race.win, win)}." * is_quiet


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


def is_off_its_scale(decision: Decision) -> bool:
    """Whether something decides this board that its scale does not count."""
    steps = (scale(each).get(each.step) for each in yardsticks(decision.roller))
    return any(abs(decision.analysis.chances.win - step.win) > _TYPICAL for step in steps if step)
