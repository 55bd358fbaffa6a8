"""What to count in each kind of game, answered for one board."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.analysis import Action
from trainer.backgammon.features import HOME, ROLL
from trainer.backgammon.position import BAR, OFF, pips
from trainer.backgammon.position_types import PositionType, attacks
from trainer.backgammon.race import checkers_left
from trainer.english import count_of, listed
from trainer.explain.cube.arguments import View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.market_words import in_36
from trainer.explain.cube.timing import WAITING_GAMES
from trainer.explain.cube.wording import counted, spelt
from trainer.explain.cube.yardsticks import contains

_RACE_LEAD = 0.07


def three_things(decision: Decision) -> str:
    """Race, position and threats. The rule is quoted only where it is right, here and for money."""
    me, roll = decision.roller, decision.next_roll
    if roll is None or decision.is_after_crawford or any(map(features.has_crashed, (me.own, me.other.own))):
        return ""
    # It is a rule for money, and would have a trailer double far too late.
    score = decision.analysis.position.score
    if score and min(score.away, score.opponent_away) <= 2 * decision.cube:
        return ""
    has_market_losers = bool(decision.market and in_36(decision.market.losers) >= 3)
    edges = {
        "the race": pips(me.other.own) / pips(me.own) - 1 >= _RACE_LEAD,
        "the position": _structure(me) > _structure(me.other),
        "the threats": roll.threatens and me.own[BAR] < 2 and has_market_losers,
    }
    held, lacking = ([name for name in edges if edges[name] == wanted] for wanted in (True, False))
    actions = {decision.money.action, decision.analysis.action}
    # A favourite with no edge has one that this count has missed.
    if not held and decision.analysis.chances.win > 0.52:
        return ""
    if any((len(held) >= 2) == (action is Action.NO_DOUBLE_TAKE) for action in actions):
        return ""
    if not lacking:
        has = f"all three{', which tends to be a pass' * all(action.passes for action in actions)}"
    else:
        has = f"{listed(held)}, but not {listed(lacking, 'or')}" if held else "none of them"
    rule = "In an open game, a double needs a clear edge in two of race, position and threats"
    return f"{rule}. Here {me.voice.pronoun} have {has}."


def _structure(view: View) -> int:
    is_safe = any(map(features.is_advanced, view.anchors)) or not view.back
    return view.good_points + len(view.home_points) + is_safe - view.own[BAR]


def two_primes(me: View) -> str:
    edges = {view.voice.pronoun: list(_prime_edges(view)) for view in (me, me.other)}
    verdict = "; ".join(f"{who} have {listed(held)}" for who, held in edges.items() if held)
    on_bar = " A side that stays on the bar keeps its prime." * bool(me.own[BAR] or me.other.own[BAR])
    return (
        "In prime against prime, forget the race: compare the lengths, the checkers trapped, who is at the "
        f"edge and who must break first. Here {verdict}.{on_bar}"
    )


def _prime_edges(me: View) -> Iterator[str]:
    other = me.other
    assert me.prime
    assert other.prime
    if me.on_roll:
        yield "the roll"
    if (len(me.prime.points), other.prime.is_broken) > (len(other.prime.points), me.prime.is_broken):
        yield f"the better prime{' for now' * (me.spare_moves < ROLL)}"
    if me.anchors and not other.anchors:
        yield "the only anchor"
    if me.back == other.prime.trapped < me.prime.trapped == other.back:
        yield f"fewer to get out ({other.prime.trapped} to {me.prime.trapped})"
    if me.is_at_the_edge and not other.is_at_the_edge and not me.prime.is_broken:
        yield "the only checker at the edge"
    if me.spare_moves >= other.spare_moves + ROLL and not me.own[BAR] + other.own[BAR]:
        yield f"more pips to play with spare checkers ({me.spare_moves} to {other.spare_moves})"


def bearing_off(me: View) -> str:
    other = me.other
    outside = sum(other.own[point] * (point - HOME[-1]) for point in range(HOME.stop, BAR + 1))
    own, theirs = (checkers_left(me.own) + 1) // 2, round(outside / ROLL + checkers_left(other.own) / 2)
    return (
        "Bearing off past a checker, count two risks: the rolls that leave a shot, and the race in rolls "
        f"rather than pips. {me.voice.pronoun.capitalize()} need about {count_of(own, 'roll')}; once moving, "
        f"{other.voice.pronoun} need about {theirs} to come round and bear off."
    )


def what_to_count(me: View) -> str:
    """For a board that no scale fits."""
    other, home = me.other, len(me.home_points)
    if contains(me):
        return (
            "To contain a straggler, count the points in front of it, the rolls that get it past, and the "
            "board that a loose hit would face."
        )
    if me.back and (me.own[OFF] or features.has_crashed(me.own)):
        return (
            "With no board left, a straggler's pip lead means little: count the points and shooters that it "
            "must pass, and the board that would hold it if hit."
        )
    if me.kind in WAITING_GAMES and not attacks(me.board) and not other.back:
        return (
            "The side that waits for a shot doubles only at a good shot, or after it: count the shots now, "
            "and the points in its board that would hold a hit checker."
        )
    if other.anchors and not me.back:
        return _against_an_anchor(me)
    if other.back == 1 and not me.prime and not other.own[BAR] and me.good_points >= 4:
        return (
            f"Against a last checker, count the points that block it ({me.good_points}) and the builders for "
            "the next, and then ask who wins the race if it gets out."
        )
    if me.prime:
        return (
            "Judge a prime by its length, by the numbers that jump it, and by whether its owner's back "
            "checkers can get out before it has to break."
        )
    if home < len(HOME) and not other.anchors and (other.own[BAR] or (other.back and me.zone >= 9)):
        return (
            f"In an attack, count home points ({home}) and checkers in the zone ({me.zone}), and then the "
            f"board that a return hit would face ({counted(len(other.home_points), 'point')})."
        )
    return ""


def _against_an_anchor(me: View) -> str:
    other, depth = me.other, BAR - me.other.anchors[0]
    if features.has_crashed(other.own):
        board = "has crashed"
    elif other.can_run:
        board = f"holds {spelt(len(set(other.home_points) - {1, 2}))} of its four best points"
    else:
        board = f"can last {counted(features.rolls_of_time(other.own), 'more roll')}"
    usual = "a low anchor wins 15 to 25%" if depth <= 3 else "a high anchor wins 20 to 30% even far behind"
    if me.kind is PositionType.BACKGAME:
        usual = "a backgame wins about 35%"
    left = counted(len(features.points_made(me.own, features.in_contact(me.own, other.own))), "point")
    return (
        f"With a sound board, {usual}. Go from there by what is still to clear ({left}) and by the "
        f"waiting board, which {board}."
    )
