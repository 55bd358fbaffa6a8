"""The principle that a board illustrates best. Those here rest on a count that the player can repeat."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.analysis import Action
from trainer.backgammon.features import HOME, MIDPOINT, ROLL
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.reference import Series, references
from trainer.explain.cube.assets import CLEAR_LEAD
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.priced_maxims import priced_maxims
from trainer.explain.cube.themes import Maxim, Theme
from trainer.explain.cube.wording import YOU, counted, spelt

_WORTH_TEACHING = 0.03


def maxim_for(decision: Decision) -> Maxim | None:
    """One that argues for the right action: for a double or a pass, or for waiting or a take."""
    action = decision.analysis.action
    is_for = action.passes or (decision.doubler.voice == YOU and action is not Action.NO_DOUBLE_TAKE)
    sources = (
        priced_maxims,
        _waiting,
        _anchor_games,
        _on_the_bar,
        _prime,
        _boards,
        _escaped,
        _gammons,
        _stripped,
    )
    found = [each for source in sources for each in source(decision) if each.weight >= _WORTH_TEACHING]
    fitting = [each for each in found if each.for_the_doubler == is_for]
    # A double that is taken has two sides to it.
    if not fitting and action is Action.DOUBLE_TAKE and is_for:
        fitting = found
    return max(fitting, key=lambda each: each.weight, default=None)


def _waiting(decision: Decision) -> Iterator[Maxim]:
    roller, holder = decision.roller, decision.roller.other
    if not roller.is_coming_home or holder.own[BAR] or holder.own[OFF]:
        return
    rolls, wait = features.rolls_of_time(holder.own), holder.rolls_to_wait
    rule = "An anchor wins only if its board is still there when the shot comes."
    if features.has_crashed(holder.own):
        yield Maxim(0.07, True, (Theme.BURIED,), f"{rule} With the high points gone, even a hit often loses.")
    elif not holder.can_run and len(holder.home_points) >= 3 and abs(rolls - wait) >= 2:
        times = (
            f"{rule} Count spare moves, at {ROLL} pips a roll: {holder.voice.possessive} board can last "
            f"{counted(rolls, 'roll') if rolls else 'hardly a roll'}, and the late shots are about {counted(wait, 'roll')} away."
        )
        yield Maxim(0.05, rolls < wait, (Theme.TIMING,), times)


def _anchor_games(decision: Decision) -> Iterator[Maxim]:
    """What an anchor is worth once the race is lost, if this board bears it out."""
    roller, wins = decision.roller, decision.taker.chances.win
    holder, passes = roller.other, decision.analysis.action.passes
    if not roller.is_coming_home or pips(holder.own) < 1.15 * pips(roller.own):
        return
    if roller.kind is PositionType.LOW_ANCHOR and 0.12 <= wins <= 0.26:
        usual = (
            "Once the other side has escaped, a low anchor seldom gets out to race. It wins about one game in "
            "five, by a late shot, and pays for the wait in gammons."
        )
        yield Maxim(0.035, passes, (Theme.ESCAPED,), usual)
    elif holder.has_high_anchor and rearmost(roller.own) < MIDPOINT and 0.1 <= wins <= 0.22:
        usual = (
            "Far behind, a high anchor wins only by a shot. That is about one game in four while the midpoint is "
            "still to clear, and one in six or so afterwards."
        )
        yield Maxim(0.035, passes, (Theme.NEARLY_HOME,), usual)


def _on_the_bar(decision: Decision) -> Iterator[Maxim]:
    roller, made = decision.roller, len(decision.roller.home_points)
    can_improve = features.checkers_on(roller.own, HOME) <= 12 and not roller.own[BAR] and not roller.own[OFF]
    if roller.other.own[BAR] and 3 <= made <= 5 and can_improve and not decision.plays_on:
        words = (
            "A checker on the bar stays out 9 times in 36 against three points, 16 against four and 25 against "
            "five, and each time the attacker gets a free roll to improve."
        )
        yield Maxim(0.015 * made - 0.005, True, (Theme.ON_THE_BAR,), words)


def _prime(decision: Decision) -> Iterator[Maxim]:
    wall, trapped = decision.roller.prime, decision.roller.other
    if not wall or wall.is_broken or trapped.prime or trapped.back > wall.trapped or trapped.has_high_anchor:
        return
    themes, length = (Theme.PRIME, Theme.HOME_PRIME), len(wall.points)
    if length == len(HOME):
        words = (
            "Nothing gets past a full prime, so ask only whether its owner can keep it while coming round."
        )
        yield Maxim(0.06, True, themes, words)
        return
    jump = "a 6 (11 rolls in 36)" if length == 5 else "a 5 or a 6 (20 rolls in 36)"
    words = f"{spelt(length).capitalize()} in a row can be jumped from the edge with {jump}"
    if wall.trapped > 1:
        yield Maxim(
            0.01 * length + 0.01,
            True,
            themes,
            f"{words}, and each of the {spelt(wall.trapped)} checkers has to do it.",
        )
    elif not trapped.is_at_the_edge:
        yield Maxim(
            0.01 * length + 0.01,
            True,
            themes,
            f"{words}, but a checker that has first to get there can be attacked on the way.",
        )
    else:
        yield Maxim(
            0.01 * length, False, (Theme.EDGE,), f"{words}, so a checker already there has real chances."
        )


def _boards(decision: Decision) -> Iterator[Maxim]:
    """Where hits may be exchanged."""
    roller = decision.roller
    if not roller.other.back or roller.other.anchors or roller.own[OFF] or roller.other.own[OFF]:
        return
    strong, weak = sorted((roller, roller.other), key=lambda view: -len(view.home_points))
    made, fewer = len(strong.home_points), len(weak.home_points)
    if made - fewer >= 2 and made < len(HOME):
        words = (
            f"The better board wins an exchange of hits: {weak.voice.pronoun} would enter with "
            f"{features.entering_rolls(strong.own)} rolls in 36, and {strong.voice.pronoun} with "
            f"{features.entering_rolls(weak.own)}."
        )
        words += f" So {strong.voice.pronoun} can hit loose with little to fear." * strong.on_roll
        yield Maxim(0.02 * (made - fewer), strong.on_roll, (Theme.BETTER_BOARD, Theme.WEAK_BOARD), words)
    elif (
        len(roller.other.home_points) >= 4
        and not features.has_crashed(roller.other.own)
        and len(roller.home_points) < len(HOME)
    ):
        words = (
            "Look at the defender's board too: with four points or more, any return hit may win, so every loose "
            "hit is a gamble."
        )
        yield Maxim(0.045, False, (Theme.WAITING_BOARD, Theme.STRONG_BOARD), words)


def _escaped(decision: Decision) -> Iterator[Maxim]:
    roller, other = decision.roller, decision.roller.other
    if other.anchors or not other.back or roller.own[OFF] or other.own[OFF]:
        return
    lead = pips(other.own) / pips(roller.own) - 1
    if not roller.back and lead >= CLEAR_LEAD:
        words = (
            "A race leader who has escaped has two ways to win, by attacking what is left or just by coming "
            "home. For the other side, getting out is not enough."
        )
        yield Maxim(0.055, True, (Theme.ESCAPED, Theme.RACE_LEAD), words)
    elif other.back == 1 and lead < CLEAR_LEAD and not features.has_crashed(other.own):
        words = (
            "Against a last checker, ask who wins the race if it gets out. Without a clear lead the attacker "
            "must contain it, so one good escape puts it right back in the game."
        )
        yield Maxim(0.04, False, (Theme.LONE_CHECKER, Theme.CLOSE_RACE, Theme.RACE_LEAD), words)


def _gammons(decision: Decision) -> Iterator[Maxim]:
    roller, other, gammons = decision.roller, decision.roller.other, decision.analysis.chances.win_gammon
    if not decision.gammons_matter or gammons < 0.18:
        return
    if other.back >= 3 and other.anchors:
        words = (
            "Even with an anchor, count the checkers back. A game starts with 14% gammons a side, and every "
            f"extra one adds to them: there are {spelt(other.back)} back here."
        )
        yield Maxim(min(gammons / 5, 0.06), True, (Theme.MANY_BACK,), words)
    elif other.back >= 2 and not other.anchors and len(roller.home_points) >= 4 and gammons >= 0.35:
        closed_out = {
            each.analysis.position.board.opponent[BAR]: each.analysis.chances.win_gammon
            for each in references()
            if each.series is Series.ON_THE_BAR
        }
        words = (
            "The gammon depends on how many are closed out. Even with all the others home, two lose it "
            f"{closed_out[2]:.0%} of the time and three {closed_out[3]:.0%}."
        )
        yield Maxim(0.08, True, (Theme.ON_THE_BAR, Theme.MANY_BACK), words)


def _stripped(decision: Decision) -> Iterator[Maxim]:
    roller, roll = decision.roller, decision.next_roll
    is_an_attack = roller.zone >= 9 and roller.other.back and not roller.other.anchors
    if is_an_attack and roller.is_stripped and len(roller.home_points) <= 4 and roll and roll.builds_little:
        words = "Count builders, not just the zone: with no spare in range, a new point costs an old one."
        yield Maxim(0.06, False, (Theme.STRIPPED,), words)
