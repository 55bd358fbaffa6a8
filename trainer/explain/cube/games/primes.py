"""Games in which one side, or each, is behind a prime."""

from __future__ import annotations

from trainer.backgammon import features
from trainer.backgammon.features import ROLL, Prime
from trainer.backgammon.position import BAR, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.english import count_of, listed
from trainer.explain.cube import threats
from trainer.explain.cube.board import facts
from trainer.explain.cube.board.next_roll import REAL_THREAT, Kind
from trainer.explain.cube.board.running import wait_on_the_bar
from trainer.explain.cube.board.view import View, joined
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.games.fights import A_LEAD, MANY_SHOTS, counterplay, last_checker, the_board
from trainer.explain.cube.games.story import Story
from trainer.explain.cube.lessons.timing import out_of_moves
from trainer.explain.cube.wording import counted, spelt


def prime(decision: Decision) -> Story:
    me, other = decision.roller, decision.roller.other
    assets = [
        facts.prime(me),
        facts.waits_for_a_crash(me) or out_of_moves(decision, other),
        facts.stuck_on_the_bar(me),
        threats.shots(decision, MANY_SHOTS),
        threats.threat(decision),
        facts.crashed(other) or facts.dead_on_the_ace_point(other),
        threats.shots(decision),
        facts.escaped(me),
        facts.race_lead(me),
        facts.better_board(me, by=2),
        facts.high_anchor(me),
    ]
    return Story(
        f"Prime, by {me.voice.name}",
        assets,
        counterplay(decision, other.back == 1),
        _prime_plan(decision),
        is_open=not _is_solid(me),
    )


def _is_solid(me: View) -> bool:
    return me.prime is not None and me.has_a_long_prime and not me.prime.is_broken


def _prime_plan(decision: Decision) -> str:
    me, other = decision.roller, decision.roller.other
    is_full = me.prime and me.prime.is_full
    is_closing = other.own[BAR] and len(me.home_points) >= 5
    is_held = me.back and not (me.has_high_anchor or me.own[BAR] or is_closing) and me.blocked_numbers >= 3
    is_at_risk = (is_held and me.spare_moves <= 2 * ROLL) or facts.must_get_moving(me)
    if is_at_risk and not decision.analysis.action.passes:
        return (
            f"Even a {'full' if is_full else 'good'} prime holds only while its owner has other moves. Here "
            f"{me.voice.pronoun} have {counted(me.spare_moves, 'pip')} to play with spares, "
            f"and {counted(me.back, 'back checker')} to get moving."
        )
    if is_full and not me.back and me.race_lead < 0:
        return (
            "Nothing gets past a full prime. The side behind it must wait for it to open, and meanwhile "
            f"spends its race lead on its own board. Here {other.voice.pronoun} win "
            f"{decision.taker.chances.win:.0%}, by a late hit or by running."
        )
    if is_full:
        held_up = ", or its owner to be held up at the other end" * bool(me.back)
        return (
            f"Nothing gets past a full prime, so the side behind it needs a late hit{held_up}. Here "
            f"{other.voice.pronoun} win {decision.taker.chances.win:.0%}."
        )
    if other.back == 1 and me.prime and len(me.prime.points) == 5 and facts.lead_with_wastage(me) < ROLL:
        return (
            "Behind five points, the race counts only once the last checker is out, and meanwhile it can be "
            f"attacked or the sixth point made. Here {way_out(other)}. A loose hit on it risks a return "
            f"shot, and {the_board(other)}."
        )
    if other.back == 1:
        return last_checker(decision)
    if len(me.home_anchors) >= 2:
        return (
            "A side that has both a prime and two anchors is in no hurry, so ask how long the trapped side "
            f"can wait. Here {way_out(other)}, and {other.voice.pronoun} have "
            f"{counted(features.spare_pips(other.own), 'pip')} to play outside."
        )
    own = f"{counted(me.back, 'back checker')} to look after"
    if me.back and me.beyond_the_midpoint > me.back:
        own = f"{counted(me.beyond_the_midpoint, 'checker')} to bring round"
    elif not me.back:
        own = "no back checkers to worry about"
    elif me.has_high_anchor and rearmost(me.own) == me.anchors[0]:
        own = "a high anchor, which is hard to trap"
    return (
        "Judge a prime by the way out of it, and by its owner's back checkers, which must get out before it "
        f"breaks. Here {way_out(other)}, and {me.voice.pronoun} have {own}."
    )


def two_primes(decision: Decision) -> Story:
    me, other = decision.roller, decision.roller.other
    assets = [
        facts.prime(me) or facts.on_the_bar(me),
        facts.waits_for_a_crash(me),
        threats.shots(decision, MANY_SHOTS),
        facts.on_the_bar(me),
        threats.threat(decision),
        facts.no_anchor(other) if me.home_anchors else None,
        facts.at_the_edge(me) if not other.is_at_the_edge else None,
        threats.shots(decision),
        facts.high_anchor(me),
    ]
    hopes = [
        facts.on_the_bar(other) if len(other.home_points) >= 4 and me.back == 1 else None,
        facts.prime(other),
        None if me.prime and me.prime.is_full else facts.on_the_bar(other),
        facts.anchor(other),
        facts.strong_board(other, 5),
        facts.at_the_edge(other) if not me.is_at_the_edge else None,
        threats.bad_rolls(decision),
    ]
    own, theirs = _edges(me), _edges(other)
    said = [
        f"{view.voice.pronoun} have {listed(edges)}" for view, edges in ((me, own), (other, theirs)) if edges
    ]
    plan = (
        "In prime against prime, compare the primes, the checkers behind them, and who must break first. "
        f"Here {'; '.join(said) or 'the first two are level'}."
        f"{_timing(decision)}"
    )
    # A favourite with no edge here has one elsewhere.
    win = decision.analysis.chances.win
    plan *= bool(own or win < A_LEAD) and not (decision.plays_on and other.own[BAR])
    # A shot at the prime itself comes before any count of the timing.
    method = "" if threats.shots(decision, MANY_SHOTS) else plan
    return Story(PositionType.PRIME_AGAINST_PRIME.label, assets, hopes, plan, method)


def _timing(decision: Decision) -> str:
    me, other, roll = decision.roller, decision.roller.other, decision.next_roll
    # Spare pips are no measure of a side whose numbers are blocked.
    is_breaking = roll and roll.bad and roll.bad.does(Kind.BREAK) and roll.bad.count >= REAL_THREAT
    if is_breaking and (breaking := threats.bad_rolls(decision)):
        return f" For the timing, ask which numbers can be played: {joined([breaking])}."
    jumps, other_jumps = bool(_jumps(me)), bool(_jumps(other))
    if roll and roll.played[Kind.BREAK] >= REAL_THREAT and not me.own[BAR]:
        return (
            f" The timing is against {me.voice.object}, though: the best play gives up a point at once with "
            f"{count_of(roll.played[Kind.BREAK], 'roll')}."
        )
    if jumps and not other_jumps and me.spare_moves < ROLL:
        return (
            f" But unless a back checker jumps, {me.voice.pronoun} have less than a roll to play before "
            "something must break."
        )
    return "" if _time_in_hand(me) or _time_in_hand(other) else _clocks(me)


def _edges(view: View) -> list[str]:
    """What one side has over the other, between two primes."""
    other, wall, facing = view.other, view.prime, view.other.prime
    assert wall and facing
    own, theirs = _to_get_out(view), _to_get_out(other)
    edges = {
        f"the better prime ({_length(wall)} against {_length(facing)})": len(wall.points) - wall.is_broken / 2
        > len(facing.points) - facing.is_broken / 2,
        f"fewer checkers to get out ({spelt(own)} to {spelt(theirs)})": own < theirs,
        "an anchor": bool(view.home_anchors)
        and not other.home_anchors
        and (other.back > 1 or view.has_high_anchor),
        "a checker ready to jump": _jumps(view)
        and not (_jumps(other) or _to_the_gap(other))
        and not view.own[BAR],
        _time_in_hand(view): True,
    }
    return [words for words, holds in edges.items() if words and holds]


def _to_get_out(view: View) -> int:
    """A checker in the gap of a prime has still to get past the rest of it."""
    wall = view.other.prime
    assert wall
    return features.checkers_on(view.own, range(max(BAR - wall.points[-1], features.BACK.start), BAR + 1))


def _length(wall: Prime) -> str:
    return "five of six" if wall.is_broken else f"{spelt(len(wall.points))} in a row"


def _has_a_runner(view: View) -> bool:
    """Whether a spare on an anchor, or a second anchor, can jump and bring several rolls of time."""
    return bool(_jumps(view)) and sum(view.own[anchor] for anchor in view.anchors) > 2


def _clocks(me: View) -> str:
    """Where neither side has a clear edge in time."""
    other = me.other
    if any(view.own[BAR] and len(view.other.home_points) >= 4 for view in (me, other)):
        return ""  # It may stay there for longer than either count.
    # A checker that can jump has more time than any count of the spares shows.
    buts = [
        f"{view.voice.pronoun} gain two or three rolls if a back checker jumps"
        for view in (me, other)
        if _has_a_runner(view) or (_jumps(view) and not _jumps(view.other) and not view.own[BAR])
    ]
    buts += ["a side on the bar spends none until it enters"] * bool(me.own[BAR] or other.own[BAR])
    said = f"{me.voice.pronoun} have {me.spare_moves} and {other.voice.pronoun} {other.spare_moves}"
    said += (
        f"; {', and '.join(buts)}"
        if buts
        else ", less than a roll apart" * (abs(me.spare_moves - other.spare_moves) < ROLL)
    )
    return (
        " For the timing, count the pips that can be played before the prime or the board must break: "
        f"{said}."
    )


def _time_in_hand(view: View) -> str:
    """Empty unless the other side must clearly break first."""
    other, spare, theirs = view.other, view.spare_moves, view.other.spare_moves
    # Loose checkers behind one on the bar are attacked, not left to wait.
    if other.own[BAR] or _jumps(other) or (view.back > view.own[BAR] > 0 and not view.anchors):
        return ""
    wait = wait_on_the_bar(view) * (len(other.home_points) >= 4)
    clocks = f"{count_of(spare, 'spare pip')} to {theirs}"
    if wait:
        clocks = f"a side on the bar need not move, and the other has {count_of(theirs, 'spare pip')}"
    return f"more time ({clocks})" * (spare + wait >= theirs + ROLL)


def _behind(view: View, wall: Prime) -> list[int]:
    """Where its trapped checkers stand, as the prime's owner numbers the points."""
    return [start for start in range(1, wall.points[0]) if view.own[BAR - start]]


def _jumps(view: View) -> list[int]:
    """The numbers that take a checker past the other side's prime."""
    wall = view.other.prime
    assert wall
    starts = _behind(view, wall)
    last = wall.points[-1]
    return [
        die
        for die in features.HOME
        if any(start + die > last and view.other.own[start + die] < 2 for start in starts)
    ]


def _to_the_gap(view: View) -> list[int]:
    wall = view.other.prime
    assert wall
    gaps = set(range(wall.points[0], wall.points[-1])) - set(wall.points)
    starts = _behind(view, wall)
    return sorted({gap - start for gap in gaps for start in starts} & set(features.HOME))


def way_out(view: View) -> str:
    """For a side that is behind a prime."""
    wall, which = view.other.prime, "it" if view.back == 1 else "a checker"
    assert wall
    if view.own[BAR]:
        entering = features.entering_rolls(view.other.own)
        return f"{which} enters with {entering} rolls in 36 before it can try to get past"
    if jumps := _jumps(view):
        return f"a {listed(jumps, 'or')} gets {'it' if view.back == 1 else 'one checker'} past"
    if any(view.own[BAR - point] for point in range(wall.points[0], wall.points[-1])):
        return "one checker is in the prime's gap, but no single number gets one past from behind it"
    if dice := _to_the_gap(view):
        return (
            f"{which} needs a {listed(dice, 'or')} to reach the prime's gap, and then another number to leave"
        )
    return "no single number gets past"
