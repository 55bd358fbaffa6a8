"""Principles of the games in which checkers are blocked or contained."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.features import HOME, ROLL, Prime
from trainer.backgammon.position import BAR, OFF, pips
from trainer.backgammon.position_types import PositionType, attacks
from trainer.explain.cube.board.arguments import View
from trainer.explain.cube.board.themes import Maxim, Theme
from trainer.explain.cube.board.timing import timing
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.wording import counted, spelt

_PRIMES = (Theme.PRIME, Theme.HOME_PRIME)
_JUMPS = {
    4: "Four in a row can be jumped only with a 5 or a 6 from the edge, or a 6 from one point further back.",
    5: "Five in a row can be jumped only from the edge, with a 6.",
}


def prime_maxims(decision: Decision) -> Iterator[Maxim]:
    for source in (_lead_as_a_burden, _prime, _prime_to_keep, _board_to_keep, _containing):
        yield from source(decision)


def _lead_as_a_burden(decision: Decision) -> Iterator[Maxim]:
    roller, other = decision.roller, decision.roller.other
    if (
        any(each.theme is Theme.CRASHING for each in timing(roller))
        and pips(roller.own) >= pips(other.own) + 2 * ROLL
    ):
        words = (
            f"For a side that is blocked, a race lead is a burden: it must still play about {ROLL} pips a "
            f"roll. {other.voice.pronoun.capitalize()} have {other.spare_moves} to spare, so time is on "
            f"{roller.voice.possessive} side."
        )
        yield Maxim(0.075 * (roller.spare_moves > other.spare_moves + ROLL), True, (Theme.CRASHING,), words)


def _prime(decision: Decision) -> Iterator[Maxim]:
    roller, wall, trapped = decision.roller, decision.roller.prime, decision.roller.other
    if (
        not wall
        or roller.kind is PositionType.LOW_ANCHOR
        or trapped.back > wall.trapped
        or trapped.has_high_anchor
    ):
        return
    if wall.is_full:
        if roller.is_hemmed_in and len(trapped.blocks) >= 3:
            hope = (
                "The trapped side wins mostly when the prime has to break before its owner gets out at the "
                f"other end: {roller.voice.pronoun} have {counted(roller.spare_moves, 'pip')} to spare."
            )
        else:
            rolls = round(trapped.spare_moves / ROLL)
            when = f"in about {counted(rolls, 'roll')}" if rolls else "at once"
            hope = (
                "The trapped side needs a late shot, and a board to hold the checker. This one starts to "
                f"break {when}."
            )
        yield Maxim(0.06, True, _PRIMES, f"Nothing gets past a full prime. {hope}")
    elif wall.is_broken:
        # Against a checker on the bar, a board this strong is the real obstacle.
        is_a_board = trapped.own[BAR] and len(roller.home_points) >= 4
        words = (
            "Five points out of six block almost as well as five in a row. The only ways out are through "
            "the gap, where a checker can be attacked, and then past the rest."
        )
        yield Maxim(0.035 * (not trapped.stays_for_a_shot and not is_a_board), True, _PRIMES, words)
    elif not trapped.stays_for_a_shot:
        yield from _jumping(trapped, wall)


def _jumping(trapped: View, wall: Prime) -> Iterator[Maxim]:
    length, edge = len(wall.points), BAR - wall.points[0] + 1
    rule, several = _JUMPS[length], f"{spelt(wall.trapped)} have to get out"
    if trapped.is_at_the_edge and wall.trapped == 1:
        yield Maxim(
            0.01 * length, False, (Theme.EDGE,), f"{rule} One that is already there has real chances."
        )
    elif trapped.is_at_the_edge:
        here = f"{trapped.voice.pronoun.capitalize()} are at the edge, but {several}."
        yield Maxim(0.01 * length, True, _PRIMES, f"{rule} {here}")
    elif length == 5 or edge + 1 >= BAR or not trapped.own[edge + 1]:
        who = "last checker is" if wall.trapped == 1 else "checkers are"
        here = f"{trapped.voice.possessive.capitalize()} {who} not at the edge yet"
        yield Maxim(
            0.01 * length + 0.01, True, _PRIMES, f"{rule} {here}{f', and {several}' * (wall.trapped > 1)}."
        )


def _prime_to_keep(decision: Decision) -> Iterator[Maxim]:
    roller = decision.roller
    is_stuck = roller.is_hemmed_in and not roller.has_high_anchor and not roller.own[BAR]
    if (
        roller.prime
        and not roller.other.prime
        and roller.back >= 2
        and len(roller.other.blocks) >= 3
        and is_stuck
        and roller.spare_moves <= 2 * ROLL
    ):
        words = (
            f"A prime lasts only while its owner has other moves, at about {ROLL} pips a roll. "
            f"{roller.voice.pronoun.capitalize()} have {counted(roller.spare_moves, 'pip')} to spare, so the "
            f"{spelt(roller.back)} back checkers must get going at once."
        )
        yield Maxim(0.055, False, (Theme.STILL_BACK, Theme.CRASHING), words)


def _board_to_keep(decision: Decision) -> Iterator[Maxim]:
    roller = decision.roller
    if (
        len(roller.home_points) == len(HOME)
        and roller.other.own[BAR]
        and roller.is_hemmed_in
        and len(roller.other.blocks) >= 3
    ):
        words = (
            "A close-out wins about 95% only once the closer's own checkers are free. The side on the bar "
            "keeps its block, so count the closer's spare moves: "
            f"{counted(features.spare_pips(roller.own), 'pip')} outside here."
        )
        yield Maxim(0.06, decision.analysis.action.passes, (Theme.STILL_BACK, Theme.STUCK), words)


def _containing(decision: Decision) -> Iterator[Maxim]:
    roller, other = decision.roller, decision.roller.other
    if roller.kind is not PositionType.CONTAINMENT or not attacks(roller.board) or other.own[OFF]:
        return
    words = (
        "A crashed board cannot punish a hit, so the other side is free to slot and hit loose, and need only "
        "stop the straggler getting round."
    )
    if len(other.home_points) > 3:
        words = (
            "With its high points gone, a board cannot hold a hit checker for long, and has no spares left "
            "to rebuild. So the other side can take risks to stop the straggler."
        )
    if features.has_crashed(other.own):
        yield Maxim(0.055, True, (Theme.BURIED,), words)
    if pips(other.own) + 2 * ROLL <= pips(roller.own) and not (roller.prime and len(roller.prime.points) > 4):
        words = (
            "A side with a broken board can still win by running. Until five points block it or "
            "the board is nearly closed, a straggler that leads the race gets home often."
        )
        yield Maxim(0.055, False, (Theme.LONE_CHECKER, Theme.RACE_LEAD), words)
