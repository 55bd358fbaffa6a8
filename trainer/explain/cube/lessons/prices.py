"""Features that the engine has priced on this board, by valuing it with each of them changed.

A change also moves pips, and may do two things at once. So it counts only where its feature is at work.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from trainer.backgammon import features
from trainer.backgammon.contrasts import Contrast, Feature
from trainer.backgammon.features import FULL_ATTACK, HOME
from trainer.backgammon.match_equity import gammon_value
from trainer.backgammon.position import BAR, OFF, rearmost
from trainer.backgammon.what_if import Shift
from trainer.english import percent
from trainer.explain.cube import threats
from trainer.explain.cube.board import facts
from trainer.explain.cube.board.running import Running
from trainer.explain.cube.board.view import Clause, View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.wording import YOU, sentence, spelt

# In winning chance. A change that does more shows a different game, not a feature of this one.
_ANOTHER_GAME = 0.25
# Smaller changes, in wins and in gammons, are left unsaid.
_WINS, _GAMMONS = 0.025, 0.05
_RACE_WON = 0.9
_DEAR, _NOTABLE = 0.035, 0.02
_COMMON = {Feature.POINT_MADE: 0.5, Feature.FREED: 0.7, Feature.CLEARED: 0.7, Feature.ANCHORED: 0.7}
"""Any side would gain by another point or an escape, so those gains count for less."""


MOSTLY_PIPS = (Feature.BROUGHT_HOME, Feature.EXTRAS_OUT)
"""These change the race so much that only their gammons mean anything."""


class Price(NamedTuple):
    contrast: Contrast
    worth: float
    """To the doubler, with gammons at their value. Negative where the feature helps the taker."""
    fact: Clause
    principle: str
    example: str
    is_a_source_of_gammons: bool


Reading = tuple[Clause | None, str]
"""The fact, or None where the feature is not at work, and the principle."""


def prices(decision: Decision, has_a_plan: bool) -> list[Price]:
    """The dearest first. A game with no plan to teach makes do with cheaper features."""
    return sorted(_priced(decision, _DEAR if has_a_plan else _NOTABLE), key=lambda each: -abs(each.worth))


def _priced(decision: Decision, least: float) -> Iterator[Price]:
    chances, roller = decision.analysis.chances, decision.roller
    value = gammon_value(decision.doubler.model.stakes, decision.cube * (1 if decision.plays_on else 2))
    for contrast in decision.evidence.contrasts:
        side = roller if contrast.shifts[0].by_roller else roller.other
        wins = contrast.win - chances.win
        gain = wins * (contrast.feature not in MOSTLY_PIPS)
        gain += (contrast.win_gammon - chances.win_gammon) * value
        gain *= _COMMON.get(contrast.feature, 1)
        if gain * contrast.way < least or not -0.01 <= wins * contrast.way <= _ANOTHER_GAME:
            continue
        if abs(wins) < _WINS and not decision.gammons_matter:
            continue
        fact, principle = _READINGS[contrast.feature](decision, side, contrast)
        if fact:
            is_a_source = contrast.win_gammon <= chances.win_gammon - _GAMMONS
            yield Price(contrast, -gain, fact, principle, _example(decision, side, contrast), is_a_source)


def _brings_gammons(decision: Decision, side: View, contrast: Contrast) -> bool:
    """Whether a flaw of the taker's accounts for a quarter of the gammons."""
    gammons = decision.analysis.chances.win_gammon
    is_much = gammons - contrast.win_gammon >= max(gammons / 4, _GAMMONS)
    return is_much and not side.on_roll and decision.gammons_matter


def _is_left_alone(side: View) -> bool:
    """Otherwise moving its checkers would also tidy up the blots that are being shot at."""
    return side.other.shots(side.outside_blots) < features.DIRECT_SHOT


def _dead_checkers(decision: Decision, side: View, contrast: Contrast) -> Reading:
    unmade = [point for point in features.open_high_points(side.own) if side.other.own[BAR - point] < 2]
    is_at_work = len(contrast.shifts) >= 2 and unmade and side.other.back
    return (
        facts.buried(side) if is_at_work and len(contrast.shifts) == features.buried(side.own) else None,
        "Checkers buried on the ace and deuce points are missed when the high points have still to be made.",
    )


def _checkers_to_free(decision: Decision, side: View, contrast: Contrast) -> Reading:
    other = side.other
    is_blocked = side.on_roll and side.is_hemmed_in and len(other.blocks) >= 4 and not side.has_high_anchor
    return (
        (facts.prime(other) or facts.still_back(side)) if is_blocked else None,
        "Look at both ends of the board: the doubler's own back checkers have still to get out.",
    )


def _open_point(decision: Decision, side: View, contrast: Contrast) -> Reading:
    other, point = side.other, contrast.shifts[0].target
    if not side.on_roll:
        is_a_fight = point in (4, 5) and other.back and side.back and not other.prime
        # Beside three others, the point would be worth more as part of a prime.
        is_a_fight = is_a_fight and len(side.blocks) < 3
        return (
            facts.better_board(other, by=2) if is_a_fight else None,
            f"Compare the boards: after a hit {side.voice.pronoun} enter with "
            f"{features.entering_rolls(other.own)} rolls in 36, and {other.voice.pronoun} with "
            f"{features.entering_rolls(side.own)}.",
        )
    # Shots are worth little to a side with no board.
    if facts.crashed(other) and side.is_coming_home:
        return None, ""
    if (gaps := facts.gaps(side)) and point in gaps.marks[0].points:
        return gaps, "An open point in front of an anchor leaves fewer places to land, and so more shots."
    if side.is_coming_home and point in (4, 5) and not other.has_high_anchor:
        return (
            side.says(f"have yet to make {side.point(point)}", side.stretch([point], "open")),
            "An open point in front of a low anchor is a way out for it, and one place fewer to land.",
        )
    is_an_attack = (
        point in HOME and (other.back > 1 or other.own[BAR]) and not other.anchors and not side.prime
    )
    return (
        (facts.better_board(other) or facts.few_points(side))
        if is_an_attack
        and len(side.home_points) <= 3
        and not side.own[BAR]
        and side.zone + other.own[BAR] >= FULL_ATTACK
        else None,
        f"An attack needs a board behind it: here a hit checker enters with "
        f"{features.entering_rolls(side.own)} rolls in 36.",
    )


def _blots(decision: Decision, side: View, contrast: Contrast) -> Reading:
    # A checker that comes back from deep in its board is also a checker back in play.
    is_plain = not side.on_roll and all(shift.source > 3 for shift in contrast.shifts)
    # A side that is bearing off has more blots in range than it wants to hit.
    hits = threats.shots(decision) if is_plain and not side.other.own[OFF] else None
    return hits, "Count the loose blots, and the shots at them: each is another checker to send back."


def _rear_point(decision: Decision, side: View, contrast: Contrast) -> Reading:
    is_at_work = side.on_roll and side.is_coming_home and not side.stragglers and side.other.has_high_anchor
    # Clearing a point gains many pips too, which matter unless the race is won already.
    is_at_work = is_at_work and Running.of(side).win >= _RACE_WON and not facts.crashed(side)
    return (
        facts.to_clear(side) if is_at_work else None,
        "Against an anchor, the shots come as the points in front of it are cleared.",
    )


def _no_anchor(decision: Decision, side: View, contrast: Contrast) -> Reading:
    other = side.other
    is_attacked = not side.on_roll and other.live_zone >= 8 and rearmost(other.own) not in HOME
    # Blots that the best plays leave alone are being primed, not attacked.
    roll = decision.next_roll
    is_attacked &= bool(side.own[BAR] or (roll and roll.attacks and other.zone >= FULL_ATTACK))
    is_attacked &= contrast.shifts[0].target < BAR - 1 or len(other.home_points) >= 3
    is_attacked &= side.back <= 3 and len(other.home_points) >= max(len(side.home_points) - 1, 2)
    return (
        facts.no_anchor(side) if is_attacked and features.buried(other.own) <= 4 else None,
        "In an attack, first ask whether the defender has an anchor. Without one, every hit may lead to a "
        "close-out.",
    )


def _high_anchor(decision: Decision, side: View, contrast: Contrast) -> Reading:
    other = side.other
    is_shelter = not side.on_roll and BAR - side.anchors[0] in HOME and other.back and not other.prime
    is_shelter = is_shelter and not facts.crashed(side) and features.spare_pips(side.own) >= features.ROLL
    return (
        facts.anchor(side) if is_shelter else None,
        "A high anchor cannot be closed out and is hard to prime, so it stays in the game to the end.",
    )


def _low_anchor(decision: Decision, side: View, contrast: Contrast) -> Reading:
    other = side.other
    is_shelter = (
        not side.on_roll
        and other.back
        and not other.prime
        and len(other.home_points) >= 2
        and (other.zone >= FULL_ATTACK or side.own[BAR])
    )
    return (
        facts.anchor(side) if is_shelter else None,
        "Even a low anchor stops a close-out, which takes much of the sting out of an attack.",
    )


def _thin_attack(decision: Decision, side: View, contrast: Contrast) -> Reading:
    other, zone = side.other, f"{side.zone} checkers in the zone"
    is_an_attack = side.on_roll and other.own[BAR] == 1 and not other.anchors and not side.own[BAR]
    # Beside a prime, two more checkers would be another point of it.
    is_an_attack = is_an_attack and not side.prime
    return (
        side.says("lack the ten checkers that an attack wants", side.stretch(features.ZONE, zone))
        if is_an_attack
        else None,
        f"An attack needs about {FULL_ATTACK} checkers in the zone, and with fewer it often stalls.",
    )


def _far_from_home(decision: Decision, side: View, contrast: Contrast) -> Reading:
    return (
        facts.far_from_home(side)
        if _is_left_alone(side) and _brings_gammons(decision, side, contrast)
        else None,
        "While a checker waits on the bar against a strong board, the others cannot come home.",
    )


def _timing(decision: Decision, side: View, contrast: Contrast) -> Reading:
    # A hit would hand out all the time that is needed.
    is_at_work = (len(side.home_points) >= 3 or side.prime) and not threats.shots(decision)
    return (
        facts.short_of_time(side) if is_at_work else None,
        f"A side that has to wait must still play about {features.ROLL} pips a roll, so count its spare "
        "moves: being further behind can help.",
    )


def _outside_the_anchor(decision: Decision, side: View, contrast: Contrast) -> Reading:
    is_in_the_board = BAR - side.anchors[0] in HOME
    can_hold = len(side.anchors) == 1 and len(side.other.home_points) >= (3 if is_in_the_board else 2)
    return (
        facts.behind_the_anchor(side) if can_hold and _brings_gammons(decision, side, contrast) else None,
        "An anchor shelters only the checkers that are on it. One that is kept on the bar holds up all the "
        "others, and that brings gammons."
        if is_in_the_board
        else "The bar point is no refuge: a checker behind it can still be closed out and gammoned.",
    )


def _extra_checkers(decision: Decision, side: View, contrast: Contrast) -> Reading:
    is_quiet = side.home_anchors and not side.has_a_forward_blot and _is_left_alone(side)
    return (
        facts.many_back(side) if is_quiet and _brings_gammons(decision, side, contrast) else None,
        "Count the checkers back. Each one beyond the usual two has the whole board to cross, and that "
        "brings gammons.",
    )


_READINGS: dict[Feature, Callable[[Decision, View, Contrast], Reading]] = {
    Feature.UNBURIED: _dead_checkers,
    Feature.FREED: _checkers_to_free,
    Feature.POINT_MADE: _open_point,
    Feature.TIDIED: _blots,
    Feature.CLEARED: _rear_point,
    Feature.ANCHORED: _no_anchor,
    Feature.ANCHOR_LOWERED: _high_anchor,
    Feature.ANCHOR_SPLIT: _low_anchor,
    Feature.REINFORCED: _thin_attack,
    Feature.BROUGHT_HOME: _far_from_home,
    Feature.DELAYED: _timing,
    Feature.EXTRAS_OUT: _extra_checkers,
    Feature.SHELTERED: _outside_the_anchor,
}


def _example(decision: Decision, side: View, contrast: Contrast) -> str:
    what_if = decision.evidence.what_if
    # One board must not get two sets of figures, and the what-if's come from a full analysis.
    if what_if and _is_the_same(contrast, what_if.shift):
        contrast = contrast._replace(win=what_if.win, win_gammon=what_if.win_gammon)
    chances, doubles = decision.analysis.chances, decision.doubler.voice == YOU
    said = []
    if abs(contrast.win - chances.win) >= _WINS and contrast.feature not in MOSTLY_PIPS:
        then, now = (percent(win if doubles else 1 - win, 0) for win in (contrast.win, chances.win))
        said.append(f"you would win {then}, not {now}")
    more_gammons = (contrast.win_gammon - chances.win_gammon) * contrast.way
    if not said or (decision.gammons_matter and more_gammons >= _GAMMONS):
        whose = decision.doubler.voice.possessive
        said.append(f"{whose} gammons would be {contrast.win_gammon:.0%}, not {chances.win_gammon:.0%}")
    return sentence(f"{_changed(side, contrast)}, {', and '.join(said)}")


def _is_the_same(contrast: Contrast, shift: Shift) -> bool:
    first, *others = contrast.shifts
    if others or first.by_roller != shift.by_roller:
        return False
    if contrast.feature is Feature.TIDIED:
        return first == shift
    return contrast.feature is Feature.ANCHORED and first.target == shift.target


def _changed(side: View, contrast: Contrast) -> str:
    first, count = contrast.shifts[0], len(contrast.shifts)
    whose, source, target = side.voice.possessive, side.point(first.source), side.point(first.target)

    def some(noun: str) -> str:
        return f"{whose} {noun}" if count == 1 else f"{whose} {spelt(count)} {noun}s"

    return {
        Feature.UNBURIED: f"with {some('deepest checker')} back on {target}",
        Feature.FREED: f"with {some('back checker')} safe on {target}",
        Feature.POINT_MADE: f"with {target} made",
        Feature.TIDIED: f"with {whose} blot on {source} safe" if count == 1 else f"with {some('blot')} safe",
        Feature.CLEARED: f"with the checkers on {source} already safe on {target}",
        Feature.ANCHORED: f"with {side.voice.object} anchored on {target}",
        Feature.ANCHOR_LOWERED: f"with that anchor back on {target}",
        Feature.ANCHOR_SPLIT: "with that anchor split",
        Feature.REINFORCED: f"with two more brought to {target}",
        Feature.BROUGHT_HOME: f"with {some('outside checker')} home",
        Feature.EXTRAS_OUT: f"with {some('extra back checker')} on {target}",
        Feature.DELAYED: f"with two of {whose} spares back on {target}",
        Feature.SHELTERED: f"with {some('loose back checker')} moved up to {target}",
    }[contrast.feature]
