"""Games in which both sides still have something to build: an attack, a prime, or neither yet."""

from __future__ import annotations

from trainer.backgammon import features
from trainer.backgammon.features import BACK, ROLL, Prime
from trainer.backgammon.position import BAR, pips, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.english import count_of, listed
from trainer.explain.cube import threats
from trainer.explain.cube.board import facts
from trainer.explain.cube.board.next_roll import REAL_THREAT, Kind
from trainer.explain.cube.board.view import Clause, View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.games.story import Story
from trainer.explain.cube.wording import counted, spelt

_BIG_LEAD, _GAMMONISH = 0.15, 0.2
_MANY_SHOTS, _OPENING = 20, 150

_A_LEAD = 0.58
"""In winning chance."""


def counterplay(decision: Decision, with_the_race: bool = True) -> list[Clause | None]:
    """What a taker can have in any fight."""
    me, other = decision.roller, decision.roller.other
    is_blocked = me.is_hemmed_in and len(other.blocks) >= 4
    is_attacking = other.back and not me.prime and not other.own[BAR] and (me.zone >= 10 or other.back > 2)
    return [
        facts.on_the_bar(other) if len(other.home_points) >= 3 or me.own[BAR] > 1 else None,
        facts.prime(other),
        facts.high_anchor(other),
        facts.still_back(me) if is_blocked else None,
        facts.crashed(me),
        facts.anchor(other),
        facts.better_board(other) or facts.strong_board(other),
        facts.off(other),
        facts.good_points(other) if len(other.home_points) <= 2 and pips(me.own) >= _OPENING else None,
        facts.race_lead(other) if with_the_race else None,
        facts.at_the_edge(other),
        threats.bad_rolls(decision),
        facts.few_points(me) if is_attacking and not facts.better_board(other) else None,
        facts.on_the_bar(other),
        facts.still_back(me),
        threats.return_hits(decision),
        facts.in_the_race(other) if with_the_race and _is_a_running_game(me) else None,
    ]


def _is_a_running_game(me: View) -> bool:
    """Only once one side has at most a checker to free does a close race offer a way to win."""
    return min(me.back, me.other.back) <= 1 and not me.prime and pips(me.own) < _OPENING


def open_game(decision: Decision) -> Story:
    me, other, roll = decision.roller, decision.roller.other, decision.next_roll
    is_ready = me.live_zone >= features.FULL_ATTACK and features.buried(me.own) <= 2 and not other.anchors
    is_attacking = is_ready and roll and roll.played[Kind.ATTACK] >= REAL_THREAT
    assets = [
        facts.on_the_bar(me) if len(me.home_points) >= 3 or other.own[BAR] > 1 else None,
        facts.prime(me),
        threats.shots(decision, _MANY_SHOTS),
        threats.threat(decision),
        facts.many_back(other, 4),
        facts.attack(me, is_played=True) if is_attacking else None,
        facts.off(me),
        facts.crashed(other) or facts.dead_on_the_ace_point(other),
        facts.better_board(me, by=2),
        facts.race_lead(me, _BIG_LEAD),
        threats.shots(decision),
        facts.escaped(me),
        facts.race_lead(me),
        facts.many_back(other),
        facts.block(me),
        facts.better_board(me, by=2) or facts.strong_board(me) or facts.good_points(me),
        facts.on_the_bar(me),
        facts.high_anchor(me),
    ]
    return Story(PositionType.MIDDLEGAME.label, assets, counterplay(decision), _open_plan(decision))


def _open_plan(decision: Decision) -> str:
    """Only where one thing stands out."""
    me, other = decision.roller, decision.roller.other
    gammons = decision.analysis.chances.win_gammon
    if decision.analysis.chances.win < _A_LEAD or me.own[BAR]:
        return ""
    if decision.gammons_matter and gammons >= _GAMMONISH and threats.shots(decision) and len(other.blots) > 2:
        return (
            f"Count the blots as well as the shots: {other.voice.pronoun} have {spelt(len(other.blots))}. "
            f"One hit often leads to another, so gammons mount: {gammons:.0%} here."
        )
    if other.prime:
        return ""
    if facts.better_board(me, by=2) and len(me.home_points) < len(features.HOME) and other.back:
        return (
            f"With hits still to come, compare the boards: {other.voice.pronoun} would enter with "
            f"{features.entering_rolls(me.own)} rolls in 36, and {me.voice.pronoun} with "
            f"{features.entering_rolls(other.own)}."
        )
    return (
        "Once one side has escaped its back checkers, the other has nothing to attack or prime. It is left "
        "with the race and a shot, so look at the lead and at the board that waits."
    ) * bool(
        facts.escaped(me) and not other.own[BAR] and not threats.threat(decision) and gammons < _GAMMONISH / 2
    )


def blitz(decision: Decision) -> Story:
    me, other = decision.roller, decision.roller.other
    assets = [
        facts.on_the_bar(me),
        threats.shots(decision, _MANY_SHOTS),
        facts.attack(
            me, is_played=not (roll := decision.next_roll) or roll.played[Kind.ATTACK] >= REAL_THREAT
        ),
        threats.threat(decision),
        facts.race_lead(me, _BIG_LEAD) if not me.back else None,
        facts.no_anchor(other),
        threats.shots(decision),
        facts.better_board(me, by=2),
        facts.race_lead(me),
    ]
    chances = decision.analysis.chances
    plan = (
        f"Judge a blitz by its home points (here {spelt(len(me.home_points))}), its checkers in the zone "
        f"({me.zone}) and the checkers that it can close out ({spelt(other.back)}). The defender plays for "
        "an anchor or a return hit"
    )
    if decision.gammons_matter:
        plan += f", and without one is often gammoned: {chances.win_gammon:.0%} of all games here"
    plan += "."
    hopes = [*counterplay(decision, with_the_race=False), facts.room_to_anchor(other)]
    return Story(f"Blitz, by {me.voice.name}", assets, hopes, plan)


def prime(decision: Decision) -> Story:
    me, other = decision.roller, decision.roller.other
    assets = [
        facts.prime(me),
        facts.on_the_bar(me) if len(me.home_points) >= 3 else None,
        threats.shots(decision, _MANY_SHOTS),
        threats.threat(decision),
        facts.crashed(other) or facts.dead_on_the_ace_point(other),
        threats.shots(decision),
        facts.escaped(me),
        facts.race_lead(me),
        facts.better_board(me, by=2),
    ]
    return Story(
        f"Prime, by {me.voice.name}", assets, counterplay(decision, other.back == 1), _prime_plan(decision)
    )


def _prime_plan(decision: Decision) -> str:
    me, other = decision.roller, decision.roller.other
    if me.prime and me.prime.is_full:
        if me.back and me.spare_moves <= 3 * ROLL:
            return (
                "Nothing gets past a full prime, but it holds only while its owner has other moves. Here "
                f"{me.voice.pronoun} have {count_of(me.spare_moves, 'spare pip')}, and "
                f"{counted(me.back, 'back checker')} to get moving."
            )
        held_up = ", or its owner to be held up at the other end" * bool(me.back)
        return (
            f"Nothing gets past a full prime, so the side behind it needs a late hit{held_up}. Here "
            f"{other.voice.pronoun} win {decision.taker.chances.win:.0%}."
        )
    if other.back == 1 and me.prime and len(me.prime.points) == 5 and facts.lead_with_wastage(me) < ROLL:
        return (
            "Behind five points, the race counts only once the last checker is out, and meanwhile it can be "
            f"attacked or the sixth point made. Here {_way_out(other)}, and if it hits back, "
            f"{_the_board(other)}."
        )
    if other.back == 1:
        return _last_checker(me)
    own = f"{counted(me.back, 'back checker')} to look after"
    if not me.back:
        own = "no back checkers to worry about"
    elif me.has_high_anchor and rearmost(me.own) == me.anchors[0]:
        own = "a high anchor, which is hard to trap"
    return (
        "Judge a prime by the way out of it, and by its owner's back checkers, which must get out before it "
        f"breaks. Here {_way_out(other)}, and {me.voice.pronoun} have {own}."
    )


def one_back(decision: Decision) -> Story:
    me, other = decision.roller, decision.roller.other
    assets = [
        threats.kept_out(decision),
        facts.prime(me),
        threats.threat(decision),
        facts.race_lead(me),
        threats.shots(decision),
        facts.crashed(other),
        facts.better_board(me, by=2),
        facts.block(me),
        facts.strong_board(me),
        facts.escaped(me),
    ]
    alone = (
        None if me.prime else other.says("have only one checker to free", other.mark(BACK, "last checker"))
    )
    hopes = [
        facts.in_the_race(other),
        *counterplay(decision, with_the_race=False),
        alone,
        facts.to_clear(me),
    ]
    return Story(PositionType.ONE_BACK.label, assets, hopes, _last_checker(me))


def _last_checker(me: View) -> str:
    other = me.other
    if (
        other.own[BAR]
        and features.buried(me.own) <= 4
        and len(other.home_points) < 5
        and me.live_zone >= 9
        and not me.is_bearing_in
        and not me.is_stripped
    ):
        return (
            "A last checker cannot anchor, so once on the bar it can be hit again and again. Compare the "
            f"boards, and ask who wins the race if it gets out. Here it enters with "
            f"{features.entering_rolls(me.own)} rolls, {_the_board(other)}, and {_the_race(me)}."
        )
    if other.own[BAR]:
        return (
            "With a last checker on the bar, add its wait to the race, and ask how much a return hit would "
            f"hurt. Here {_the_race(me)}, it stays out with {36 - features.entering_rolls(me.own)} rolls, "
            f"and {_the_board(other)}."
        )
    return (
        "Against a last checker, ask who wins the race if it gets out, what is in its way, and how much a "
        f"return hit would hurt. Here {_the_race(me)}, {way_round(other)}, and {_the_board(other)}."
    )


def _the_race(me: View) -> str:
    lead = facts.lead_with_wastage(me)
    is_raw = abs(lead - pips(me.other.own) + pips(me.own)) == 0
    if abs(lead) <= ROLL // 2:
        return f"the race is close{'' if is_raw else ' with wastage'}"
    leader = (me if lead > 0 else me.other).voice
    return f"{leader.pronoun} lead by {counted(abs(lead), 'pip')}{'' if is_raw else ' with wastage'}"


def way_round(runner: View) -> str:
    if runner.own[BAR]:
        return f"the checker on the bar enters with {features.entering_rolls(runner.other.own)} rolls"
    blocked = runner.blocked_numbers
    return (
        f"{spelt(blocked) if blocked else 'none'} of its six numbers {'are' if blocked > 1 else 'is'} blocked"
    )


def _the_board(view: View) -> str:
    state = "crashed" if features.has_crashed(view.own) else counted(len(view.home_points), "point")
    return f"{view.voice.possessive} board has {state}"


def two_primes(decision: Decision) -> Story:
    me, other = decision.roller, decision.roller.other
    assets = [
        facts.prime(me),
        facts.on_the_bar(me),
        threats.threat(decision),
        facts.at_the_edge(me),
        threats.shots(decision),
        facts.high_anchor(me),
    ]
    hopes = [
        facts.prime(other),
        facts.on_the_bar(other),
        facts.anchor(other),
        facts.at_the_edge(other),
        threats.bad_rolls(decision),
    ]
    own, theirs = _edges(me), _edges(other)
    level = "" if _time_in_hand(me) or _time_in_hand(other) else _clocks(me)
    said = [
        f"{view.voice.pronoun} have {listed(edges)}" for view, edges in ((me, own), (other, theirs)) if edges
    ]
    plan = (
        "In prime against prime, compare the primes, the checkers behind them, and who must break first. "
        f"Here {'; '.join(said) or 'the first two are level'}."
        f"{level}"
    )
    # A favourite with no edge here has one elsewhere.
    win = decision.analysis.chances.win
    plan *= bool(own or win < _A_LEAD) and not (decision.plays_on and other.own[BAR])
    return Story(PositionType.PRIME_AGAINST_PRIME.label, assets, hopes, plan, plan)


def _edges(view: View) -> list[str]:
    """What one side has over the other, between two primes."""
    other, wall, facing = view.other, view.prime, view.other.prime
    assert wall and facing
    edges = {
        f"the better prime ({_length(wall)} against {_length(facing)})": len(wall.points) - wall.is_broken / 2
        > len(facing.points) - facing.is_broken / 2,
        f"fewer checkers to get out ({spelt(facing.trapped)} to {spelt(wall.trapped)})": facing.trapped
        < wall.trapped,
        "a checker ready to jump": _jumps(view) and not _jumps(other) and not view.own[BAR],
        _time_in_hand(view): True,
    }
    return [words for words, holds in edges.items() if words and holds]


def _length(wall: Prime) -> str:
    return "five of six" if wall.is_broken else f"{spelt(len(wall.points))} in a row"


def _has_a_runner(view: View) -> bool:
    """Whether a spare on an anchor can jump, and bring several rolls of time with it."""
    return bool(_jumps(view)) and any(view.own[anchor] > 2 for anchor in view.anchors)


def _clocks(me: View) -> str:
    """Where neither side has a clear edge in time."""
    other = me.other
    said = f"{me.voice.pronoun} have {me.spare_moves} and {other.voice.pronoun} {other.spare_moves}"
    if me.own[BAR] or other.own[BAR]:
        said += ", but a side on the bar spends none until it enters"
    elif abs(me.spare_moves - other.spare_moves) < ROLL:
        said += ", less than a roll apart"
    else:
        said += ", but a spare back checker that jumps adds two or three rolls"
    return f" For the timing, count the pips that can be played without breaking a point: {said}."


def _time_in_hand(view: View) -> str:
    """Empty unless the other side must clearly break first."""
    other, spare, theirs = view.other, view.spare_moves, view.other.spare_moves
    if other.own[BAR] or _has_a_runner(other):
        return ""
    if view.own[BAR] and len(other.home_points) >= 4 and theirs <= 3 * ROLL:
        return f"the timing (a side on the bar need not move, and the other has {theirs} spare pips)"
    return f"more time ({count_of(spare, 'spare pip')} to {theirs})" * (spare >= theirs + ROLL)


def _jumps(view: View) -> list[int]:
    """The numbers that take a checker past the other side's prime."""
    wall = view.other.prime
    assert wall
    starts = [start for start in range(1, wall.points[0]) if view.own[BAR - start]]
    last = wall.points[-1]
    return [
        die
        for die in features.HOME
        if any(start + die > last and view.other.own[start + die] < 2 for start in starts)
    ]


def _way_out(view: View) -> str:
    """For a side that is behind a prime."""
    if view.own[BAR]:
        return "a checker must enter first"
    if jumps := _jumps(view):
        return f"a {listed(jumps, 'or')} gets {'it' if view.back == 1 else 'one checker'} past"
    wall = view.other.prime
    assert wall
    gaps = set(range(wall.points[0], wall.points[-1])) - set(wall.points)
    starts = [start for start in range(1, wall.points[0]) if view.own[BAR - start]]
    if dice := sorted({gap - start for gap in gaps for start in starts} & set(features.HOME)):
        return f"a {listed(dice, 'or')} reaches the prime's gap"
    return "no single number gets past"
