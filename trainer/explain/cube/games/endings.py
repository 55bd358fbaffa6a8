"""Games in which little is left to build: a close-out, a last checker to get round, or a race with shots."""

from __future__ import annotations

from collections.abc import Sequence

from trainer.backgammon import features
from trainer.backgammon.checker_play import ways
from trainer.backgammon.contrasts import Feature
from trainer.backgammon.features import BACK, DIRECT_SHOT, HOME, ROLL
from trainer.backgammon.position import BAR, OFF, Side, pips, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import Race, checkers_left, roll_race
from trainer.backgammon.reference import Series, references
from trainer.english import count_of, listed, percent
from trainer.explain.cube import threats
from trainer.explain.cube.board import facts
from trainer.explain.cube.board.view import Clause, View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.games.fights import counterplay, way_round
from trainer.explain.cube.games.story import Story
from trainer.explain.cube.lessons.comparing import crossover_scale, race_and_shots
from trainer.explain.cube.wording import counted, spelt

# In winning chance. A board this near a reference position needs no comment, and one this far is unlike it.
_ALIKE, _FAR_OFF = 0.015, 0.18
_CLOSED_OUT = 0.92
"""A closer who wins less has a problem of his own."""
_RACE_IS_LOST = 4
"""In rolls behind."""

_LEVEL = 2
"""In pips."""
_PLAIN_ROLL = 7
"""The pips of an average roll that is not a double."""
_WITHIN = {1: "31%, 52% and 67%", 2: "56%, 80% and 91%"}
"""How often one number, or either of two, comes within one, two and three rolls."""


def _ending(
    title: str, assets: Sequence[Clause | None], hopes: Sequence[Clause | None], plan: str, method: str = ""
) -> Story:
    """Nobody is building or attacking any more, so few principles still apply."""
    return Story(title, assets, hopes, plan, method, (Feature.TIDIED, Feature.BROUGHT_HOME, Feature.DELAYED))


def close_out(decision: Decision) -> Story:
    me, other = decision.roller, decision.roller.other
    far = facts.far_from_home(other) if decision.gammons_matter else None
    assets = [facts.on_the_bar(me), threats.shots(decision), far, threats.safe_roll(decision)]
    if me.back and decision.analysis.chances.win < _CLOSED_OUT:
        back = me.says(f"still have {counted(me.back, 'checker')} to get out", me.mark(BACK, "still back"))
        hopes: list[Clause | None] = [facts.prime(other) or back]
        method = _getting_out(me)
    else:
        hopes = [facts.strong_board(other), me.says("may still leave a shot while bearing off")]
        usual = "A close-out wins about 95%: it loses only to a late shot."
        method = crossover_scale(decision) or usual * (
            decision.analysis.chances.win >= _CLOSED_OUT and not decision.plays_on
        )
    return _ending(PositionType.CLOSEOUT.label, assets, hopes, method, method)


def _getting_out(me: View) -> str:
    """For a closed board whose owner has still to get out."""
    dice, wall = features.free_dice(me.own, me.other.own), me.other.prime
    start, last = BAR - rearmost(me.own), f"{me.voice.possessive} last checker"
    way = f"{last} has {counted(me.blocked_numbers, 'number')} blocked"
    if wall and len(dice) in _WITHIN and start + dice[0] > wall.points[3]:
        way = (
            f"{last} needs a {listed(dice, 'or')}, which comes within one, two and three rolls "
            f"{_WITHIN[len(dice)]} of the time"
        )
    trapped = wall.trapped if wall else me.back
    several = f"{spelt(trapped)} must get out, and " * (trapped > 1)
    time = f"Meanwhile the spares have {count_of(me.spare_moves, 'pip')} to play, at about {ROLL} a roll."
    return (
        f"A close-out wins about 95% only once the closer's own checkers are out. Here {several}{way}. {time}"
    )


def late_hit(decision: Decision) -> Story:
    """The taker was hit after bearing off."""
    me, other = decision.roller, decision.roller.other
    assets = [
        facts.on_the_bar(me),
        facts.block(me),
        threats.threat(decision),
        threats.shots(decision),
        facts.off(me),
        facts.crashed(other) if me.kind is not PositionType.CLOSEOUT else None,
        facts.strong_board(me),
    ]
    hopes = [
        facts.off(other, 3),
        facts.unclosed(me),
        facts.on_the_bar(other),
        facts.at_the_edge(other),
        facts.once_free(other) if me.kind is not PositionType.CLOSEOUT else facts.off(other),
    ]
    method = _against_the_close_out(decision)
    kind = PositionType.CLOSEOUT if me.kind is PositionType.CLOSEOUT else PositionType.CONTAINMENT
    return _ending(kind.label, assets, hopes, method, method)


def _wins_closed_out() -> dict[int, float]:
    """By the checkers off."""
    return {
        each.analysis.position.board.opponent[OFF]: 1 - each.analysis.chances.win
        for each in references()
        if each.series is Series.CLOSE_OUT
    }


def _closed_out(off: int) -> str:
    wins = _wins_closed_out()
    first, *others = sorted({off, 5 if off != 5 else 6})
    figures = [f"{wins[first]:.0%} with {spelt(first) if first else 'none'} off"]
    figures += [f"{wins[count]:.0%} with {spelt(count)}" for count in others]
    slope = " From five off, each checker adds about 9%." * (4 <= off <= 10)
    return f"A side with one checker closed out still wins {listed(figures)}.{slope}"


def _against_the_close_out(decision: Decision) -> str:
    """The reference figure, and each way in which this board differs from it."""
    me, other, wins = decision.roller, decision.roller.other, decision.taker.chances.win
    rule, gap = _closed_out(other.own[OFF]), wins - _wins_closed_out()[other.own[OFF]]
    here = f"{other.voice.pronoun} win {percent(wins, 0)}"
    if (hit := features.checkers_on(other.own, range(HOME.stop, BAR + 1))) > 1:
        still = f", but {counted(len(HOME) - len(me.home_points), 'home point')} still open" * (gap > 0)
        return (
            f"{rule} Each extra checker hit takes much of that away. With {spelt(hit)} back{still}, {here}."
        )
    if gap > _FAR_OFF:
        return f"{rule} But a close-out is still far off: {way_round(other)}, and {here}."
    is_closed, is_primed = me.kind is PositionType.CLOSEOUT, me.prime and me.prime.is_full
    more = {
        "the chance of getting away first": not is_closed and not is_primed,
        "accidents as the prime is rolled home": not is_closed and is_primed,
    }
    less = {
        "the risk of a second checker being hit": any(point in HOME for point in other.blots),
        f"{me.voice.possessive} {counted(me.own[OFF], 'checker')} off": me.own[OFF],
    }
    added, taken = ([words for words, holds in each.items() if holds] for each in (more, less))
    if abs(gap) <= _ALIKE:
        return rule
    if not (added if gap > 0 else taken):
        return f"{rule} Where the other checkers stand moves that by a few points: here {here}."
    steps = [f"{way} for {listed(words)}" for way, words in (("add", added), ("subtract", taken)) if words]
    return f"{rule} From there, {', and '.join(steps)}: {here}."


def containing(decision: Decision) -> Story:
    """The taker's board is spent, and a straggler or two must be stopped."""
    me, other = decision.roller, decision.roller.other
    assets = [
        facts.on_the_bar(me),
        facts.block(me),
        threats.threat(decision),
        facts.crashed(other),
        threats.shots(decision),
        facts.strong_board(me),
        facts.race_lead(me),
    ]
    hopes = [facts.once_free(other), *counterplay(decision, with_the_race=False), facts.unclosed(me)]
    can_close = other.back == 1 and not other.own[OFF] and features.buried(me.own) <= 4
    plan = (
        "With none off, a straggler wins only about 5% once it is closed out, so it must get away or hit "
        f"first. Count what is in its way: here {way_round(other)}, and {other.voice.pronoun} win "
        f"{percent(decision.taker.chances.win, 0)}."
    )
    return _ending(
        PositionType.CONTAINMENT.label,
        assets,
        hopes,
        plan * (can_close and not decision.plays_on),
    )


def straggler(decision: Decision) -> Story:
    """The roller's board is spent, and a checker or two have still to get round."""
    me, other = decision.roller, decision.roller.other
    outside = range(HOME.stop, BAR + 1)
    count = features.checkers_on(me.own, outside)
    which = "last checker" if count == 1 else "last two checkers"
    task = me.says(f"must still get {me.voice.possessive} {which} round", me.mark(outside, "straggler"))
    assets = [
        facts.off(me, 3),
        facts.once_free(me),
        threats.threat(decision),
        facts.on_the_bar(me),
        facts.crashed(other),
        facts.far_from_home(other) if decision.gammons_matter else None,
        facts.block(me),
    ]
    hopes = [
        facts.on_the_bar(other) or task,
        facts.anchor(other) if other.anchors != [BACK.start] else None,
        facts.block(other),
        facts.strong_board(other),
        facts.off(other, 3),
        threats.return_hits(decision),
        facts.crashed(me),
    ]
    return _ending("A straggler to bring round", assets, hopes, _getting_round(decision, count))


def _getting_round(decision: Decision, count: int) -> str:
    """Whichever of a close-out, a second job, the next shot and the race accounts for the wins."""
    me, other, win = decision.roller, decision.roller.other, decision.analysis.chances.win
    share, after = decision.hit_at_once
    if me.own[BAR] and len(other.home_points) >= 5 and count == 1 and me.own[OFF]:
        gap = win - _wins_closed_out()[me.own[OFF]]
        head_start = f", as the other side has {spelt(other.own[OFF])} off already" * bool(other.own[OFF])
        rule, here = _closed_out(me.own[OFF]), f"Here {me.voice.pronoun} win {percent(win, 0)}"
        if gap >= 0 and len(other.home_points) < len(HOME):
            return f"{rule} {here}, as the checker may yet get away."
        return f"{rule} {here}{head_start}." * bool(abs(gap) <= 2 * _ALIKE or (gap < 0 and head_start))
    if any(BAR - anchor in HOME for anchor in other.anchors):
        return (
            "There are two jobs here, and each can lose the game: the straggler must get round, and then the "
            "board must be cleared in front of an anchor."
        )
    if share * after >= (1 - win) / 2:
        return (
            "With a spent board, the game is the shots at the straggler and at any other blot. Here "
            f"{other.voice.pronoun} hit next turn about {round(36 * share)} times in 36, and then win "
            f"{percent(after, 0)}."
        )
    race = Race(me.board)
    if abs(race.win - win) < _FAR_OFF / 2:
        return (
            "With so many checkers deep, the plain pips say little. Count the race with wastage, here "
            f"{race.count.total} to {race.opponent_count.total}, and then the shots."
        )
    return (
        f"A straggler's lead is worth little until it gets round. If it is closed out, only the checkers off "
        f"count. {_closed_out(me.own[OFF])}"
    ) * (race.win > win and count == 1 and not features.has_crashed(other.own) and me.own[OFF] <= 9)


def bearing_off(decision: Decision) -> Story:
    """Past a checker or two that have no anchor."""
    me, other = decision.roller, decision.roller.other
    own, theirs = _rolls_to_finish(me.own), _rolls_to_finish(other.own)
    race = me.says(f"need about {counted(own, 'roll')} to bear off against {other.voice.possessive} {theirs}")
    assets = [
        None
        if decision.plays_on or own >= theirs
        else race
        if theirs < own + _RACE_IS_LOST
        else facts.race_lead(me),
        facts.off(me) if me.own[OFF] > other.own[OFF] else None,
        threats.kept_out(decision) if len(me.home_points) >= 4 else None,
        facts.far_from_home(other) if decision.gammons_matter else None,
        threats.safe_roll(decision),
        facts.crashed(other) if not other.own[OFF] else None,
    ]
    hopes = [
        facts.off(other) if other.own[OFF] >= me.own[OFF] else None,
        threats.bad_rolls(decision) or facts.to_clear(me),
        other.says(f"have a {facts.board_name(other)}", other.board_mark)
        if len(other.home_points) >= 4 and not features.has_crashed(other.own)
        else None,
    ]
    if decision.plays_on:
        method = risk_of_playing_on(decision)
    else:
        method = (
            _by_a_shot(decision) if theirs >= own + _RACE_IS_LOST else _race_and_shots(decision, own, theirs)
        )
    return _ending(PositionType.CONTACT_BEAROFF.label, assets, hopes, method, method)


def _rolls_to_finish(side: Side) -> int:
    """With no doubles and once it is moving, by its checkers or by its pips, whichever is more."""
    outside = sum(side[point] * (point - HOME[-1]) for point in range(HOME.stop, BAR + 1))
    return round(max(outside / _PLAIN_ROLL + (checkers_left(side) + 1) // 2, pips(side) / _PLAIN_ROLL + 1))


def _race_and_shots(decision: Decision, own: int, theirs: int) -> str:
    me, other, win = decision.roller, decision.roller.other, decision.analysis.chances.win
    they, misses = other.voice.pronoun, 36 - features.entering_rolls(me.own)
    is_waiting = bool(other.own[BAR] and misses >= DIRECT_SHOT)
    wait = f", and one more for the wait on the bar, where {misses} rolls in 36 stay out" * is_waiting
    shots, (share, after) = "Shots come as each rear point is cleared.", decision.hit_at_once
    if round(100 * share):
        shots = (
            f"This turn {they} hit a shot {percent(share, 0)} of the time, and then win {percent(after, 0)}; "
            "more may follow."
        )
    on_paper, slowed = (roll_race(rolls, theirs + is_waiting) for rolls in (own, own + 1))
    is_slowed = abs(slowed - win) < abs(on_paper - win - share * after)
    return (
        "Bearing off past a checker, count the race in rolls, then the shots. Barring doubles, "
        f"{me.voice.pronoun} need about {own} and roll first; {they} need {theirs}{wait}. "
        f"{'Misses and safe plays will cost the side on roll about one more. ' * is_slowed}{shots} In all "
        f"{me.voice.pronoun} win {percent(win, 0)}."
    )


def _by_a_shot(decision: Decision) -> str:
    me, wins, (share, after) = decision.roller, decision.taker.chances.win, decision.hit_at_once
    rule = "Once the race is lost, multiply the chance of a hit by the wins after one."
    if not decision.next_roll or share * after < wins / 3:
        return (
            f"{rule} Most shots are still to come: each point to clear, and each gap or odd checker in "
            f"front of the last one, may give one, and about a third are hit. {_closed_out(me.own[OFF])}"
        )
    rest = f" Later shots bring it to {percent(wins, 0)}." * (wins > share * after + 0.01)
    return (
        f"{rule} This turn {me.voice.other.pronoun} hit {percent(share, 0)} of the time and then win "
        f"{percent(after, 0)}, which makes {percent(share * after, 0)}.{rest}"
    )


def risk_of_playing_on(decision: Decision) -> str:
    """For a roller who is bearing in or off."""
    me, market, hit = decision.roller, decision.evidence.market, decision.hit_at_once
    if not market or not decision.next_roll:
        return ""
    after = [(ways(roll.dice), *roll.play.sides_after(me.board)) for roll in market.rolls]
    blots = sum(count for count, own, other in after if features.blots(own, other))
    if not blots:
        return (
            "Look at the next roll's risk each turn, and cash when it grows. Here no roll need leave a blot."
        )
    return (
        "Look at the next roll's risk each turn, and count losses, not blots. Here the best play leaves a "
        f"blot with {count_of(blots, 'roll')}. So this turn you are hit {percent(hit.share, 0)} of the "
        f"time, and then win {percent(1 - hit.win, 0)}."
    ) * (hit.share > 0)


def race_with_contact(decision: Decision) -> Story:
    me, other = decision.roller, decision.roller.other
    race = Race(me.board)
    lead = f"lead by {abs(race.lead)} with wastage"

    shot = threats.threat(decision) or threats.shots(decision)
    is_the_threat = shot and shot == threats.threat(decision)
    assets = [
        shot if is_the_threat else None,
        me.says(lead) if race.lead > _LEVEL else None,
        shot if not is_the_threat and decision.analysis.chances.win > race.win else None,
        facts.strong_board(me) if is_the_threat else None,
        facts.few_points(other) if me.blots else None,
    ]
    hopes = [
        other.says(lead) if race.lead < 0 else None,
        other.says("are about level in the race") if 0 <= race.lead <= _LEVEL else None,
        other.says("still have real racing chances") if race.lead > _LEVEL and race.win < 0.8 else None,
        threats.return_hits(decision) or threats.bad_rolls(decision) or facts.to_clear(me),
        facts.strong_board(other) if race.win > decision.analysis.chances.win + 0.04 else None,
    ]
    method = race_and_shots(decision)
    return _ending(PositionType.LATE_CONTACT.label, assets, hopes, method, method * (not shot))
