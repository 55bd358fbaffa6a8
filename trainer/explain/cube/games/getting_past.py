"""A race in all but name: the leader has only to get past, or to bear off past a checker."""

from __future__ import annotations

from trainer.backgammon import features
from trainer.backgammon.checker_play import ways
from trainer.backgammon.position import BAR, OFF, Side, pips
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import checkers_left, roll_race
from trainer.english import count_of, percent
from trainer.explain.cube import threats
from trainer.explain.cube.board import facts
from trainer.explain.cube.board.running import Running
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.games.anchors import points_and_gaps
from trainer.explain.cube.games.close_outs import after_a_close_out
from trainer.explain.cube.games.fights import way_round
from trainer.explain.cube.games.story import Story, ending
from trainer.explain.cube.lessons.comparing import race_and_shots
from trainer.explain.cube.wording import counted, spelt

_RACE_IS_LOST = 4
"""In rolls behind."""
_NOT_THE_RACE = 0.12
"""In winning chance, above the table of rolls."""
_A_SHADE = 0.01
_LEVEL = 2
"""In pips."""
_PLAIN_ROLL = 7
"""The pips of an average roll that is not a double."""


def bearing_off(decision: Decision) -> Story:
    """Past a checker or two that have no anchor."""
    me, other = decision.roller, decision.roller.other
    own, theirs = _rolls_to_finish(me.own), _rolls_to_finish(other.own)
    against = f"against {other.voice.possessive} {spelt(theirs)}"
    race = me.says(f"need about {counted(own, 'roll')} to bear off {against}")
    assets = [
        None
        if decision.plays_on or own >= theirs
        else race
        if theirs < own + _RACE_IS_LOST
        else facts.race_lead(me),
        facts.off(me) if me.own[OFF] > other.own[OFF] else None,
        facts.block(me) if theirs <= own + 1 else None,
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
    return ending(PositionType.CONTACT_BEAROFF.label, assets, hopes, method, method)


def _rolls_to_finish(side: Side) -> int:
    """With no doubles and once it is moving, by its checkers or by its pips, whichever is more."""
    outside = features.pips_outside(side, BAR + 1)
    return round(max(outside / _PLAIN_ROLL + (checkers_left(side) + 1) // 2, pips(side) / _PLAIN_ROLL + 1))


def _race_and_shots(decision: Decision, own: int, theirs: int) -> str:
    me, other, win = decision.roller, decision.roller.other, decision.analysis.chances.win
    they, misses = other.voice.pronoun, 36 - features.entering_rolls(me.own)
    is_waiting = bool(other.own[BAR] and len(me.home_points) >= 5)
    wait = f", and one more for the wait on the bar, where {misses} rolls in 36 stay out" * is_waiting
    shots, (share, after) = "Shots come as each rear point is cleared.", decision.hit_at_once
    if round(100 * share):
        shots = (
            f"This turn {they} hit a shot {percent(share, 0)} of the time, and then win {percent(after, 0)}; "
            "more may follow."
        )
    on_paper, slowed = (roll_race(rolls, theirs + is_waiting) for rolls in (own, own + 1))
    if win > on_paper + _NOT_THE_RACE:
        return (
            f"Count the race in rolls, here about {own} to {theirs}, but it is that close only if the last "
            f"checker gets away at once. Until then it can be attacked: {way_round(other)}."
        )
    if slowed - share * after > win + _NOT_THE_RACE / 2:
        return ""
    least = win + share * after - _A_SHADE
    is_slowed = slowed > least
    rolls = slowed if is_slowed else on_paper
    alone = f"That race alone is worth about {percent(min(rolls, 0.99), 0)} to {me.voice.object}. " * (
        least < rolls < least + _NOT_THE_RACE / 2
    )
    slower = f" Playing safe will make {me.voice.possessive} count about {own + 1}." * is_slowed
    return (
        "Bearing off past a checker, count the race in rolls, then the shots. With the usual misses and no "
        f"doubles, {me.voice.pronoun} need about {own} and roll first; {they} need {theirs}{wait}.{slower} "
        f"{alone}{shots} In all {me.voice.pronoun} win {percent(win, 0)}."
    )


def _by_a_shot(decision: Decision) -> str:
    me, wins, (share, after) = decision.roller, decision.taker.chances.win, decision.hit_at_once
    if not decision.next_roll or share * after < wins / 3:
        return (
            "Once the race is lost, ask how many shots are coming and what a hit is worth. Shots come from "
            f"points to clear and from gaps, and here that is {points_and_gaps(me)}. About one shot in "
            f"three is hit. A hit and a close-out win {after_a_close_out(me.own[OFF])}, so the early shots "
            "count most."
        )
    rest = f" Later shots bring it to {percent(wins, 0)}." * (wins > share * after + 0.01)
    return (
        "Once the race is lost, multiply the chance of a hit by the wins after one. "
        f"This turn {me.voice.other.pronoun} hit {percent(share, 0)} of the time and then win "
        f"{percent(after, 0)}, which makes {percent(share * after, 0)}.{rest}"
    )


def risk_of_playing_on(decision: Decision) -> str:
    """For a roller who has only to come home and bear off."""
    me, market, hit = decision.roller, decision.evidence.market, decision.hit_at_once
    # Behind a full prime a blot may be left on purpose, to come round for a second checker.
    if not market or not decision.next_roll or (me.prime and me.prime.is_full and me.blots):
        return ""
    after = [(ways(roll.dice), *roll.play.sides_after(me.board)) for roll in market.rolls]
    blots = sum(count for count, own, other in after if features.blots(own, other))
    if not blots:
        return (
            "Look at the next roll's risk each turn, and cash when it grows. Here no roll need leave a blot."
        )
    # Further out, most blots are builders that are left by choice.
    left = f"the best play leaves a blot with {count_of(blots, 'roll')}. But this turn " * me.is_bearing_in
    return (
        f"Look at the next roll's risk each turn, and count losses, not blots. Here {left}you are hit only "
        f"{percent(hit.share, 0)} of the time, and then win {percent(1 - hit.win, 0)}."
    ) * (hit.share > 0)


def race_with_contact(decision: Decision) -> Story:
    me, other = decision.roller, decision.roller.other
    race, win = Running.of(me), decision.analysis.chances.win
    lead = f"lead by {counted(abs(race.lead), 'pip')}{race.allowing}"
    shot = threats.threat(decision) or threats.shots(decision)
    is_the_threat = shot and shot == threats.threat(decision)
    assets = [
        shot if is_the_threat else None,
        me.says(lead) if race.lead > _LEVEL else None,
        shot if not is_the_threat and (win > race.win + 3 * _A_SHADE or decision.plays_on) else None,
        facts.strong_board(me) if is_the_threat else None,
        facts.few_points(other) if me.blots else None,
    ]
    hopes = [
        other.says(lead) if race.lead < 0 else None,
        other.says(f"are about level in the race{race.allowing}") if 0 <= race.lead <= _LEVEL else None,
        other.says("are still in the race")
        if race.lead > _LEVEL and race.win < 0.8 and not decision.analysis.action.passes
        else None,
        threats.return_hits(decision)
        or threats.bad_rolls(decision)
        or (facts.to_clear(me) if race.win > win + 0.01 else None),
        facts.strong_board(other, 4 if race.win > win + 0.04 else 5)
        if other.back or race.win > win + 0.02
        else None,
    ]
    method = "" if decision.plays_on else race_and_shots(decision)
    return ending(PositionType.LATE_CONTACT.label, assets, hopes, method, method * (not shot))
