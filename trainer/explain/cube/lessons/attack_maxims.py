"""Principles of hitting: the two boards, a last checker, and where gammons come from."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.features import BAR_POINT, DIRECT_SHOT, FULL_ATTACK, HOME, MIDPOINT, ROLL
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import Race
from trainer.backgammon.reference import Series, references
from trainer.explain.cube.board.next_roll import Kind
from trainer.explain.cube.board.race_standing import CLEAR_LEAD
from trainer.explain.cube.board.themes import Maxim, Theme
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.taking import gammons_cost, points_to_the_reply
from trainer.explain.cube.wording import counted, spelt

_WAIT_ON_THE_BAR = {4: 7, 5: 19}
"""In pips, by the home points."""


def attack_maxims(decision: Decision) -> Iterator[Maxim]:
    for source in (_on_the_bar, _closing_out, _no_board_for_a_hit, _boards, _escaped, _gammons, _stripped):
        yield from source(decision)


def _on_the_bar(decision: Decision) -> Iterator[Maxim]:
    roller, made = decision.roller, len(decision.roller.home_points)
    if roller.other.own[BAR] == roller.other.back == 1 and not roller.back and made in _WAIT_ON_THE_BAR:
        race = Race(roller.board)
        lead = race.lead + _WAIT_ON_THE_BAR[made]
        estimate = race.win_with_lead(lead)
        if abs(estimate - decision.analysis.chances.win) <= 0.05 and points_to_the_reply(decision, estimate):
            words = (
                "Add the wait on the bar to the race: about 7 pips against four points, and 19 against five. "
                f"With wastage that makes it {race.count.total} to {race.count.total + lead}, or about "
                f"{estimate:.0%}."
            )
            yield Maxim(0.06 * (race.lead < ROLL), True, (Theme.ON_THE_BAR,), words)


def _closing_out(decision: Decision) -> Iterator[Maxim]:
    roller, other, roll = decision.roller, decision.roller.other, decision.next_roll
    is_closing = (
        len(roller.home_points) == 5 and roll and roll.played[Kind.POINT] >= 15 and not roller.own[OFF]
    )
    if (
        is_closing
        and other.own[BAR] == other.back == 1
        and not other.own[OFF]
        and decision.analysis.chances.win >= 0.8
    ):
        words = (
            "Closing out one checker wins about 95%, whatever the race. So count the rolls that close the "
            "board: until then, the checker on the bar enters 11 times in 36."
        )
        yield Maxim(0.05, True, (Theme.SLOT, Theme.NEXT_TURN), words)


def _no_board_for_a_hit(decision: Decision) -> Iterator[Maxim]:
    roller, other = decision.roller, decision.roller.other
    is_leading = not roller.back and pips(roller.own) + 2 * ROLL <= pips(other.own)
    is_exposed = is_leading and len(roller.home_points) >= len(other.home_points) + 2 and roller.outside_blots
    is_tempted = roller.shots(other.outside_blots) >= DIRECT_SHOT and not roller.prime and not other.own[BAR]
    hitter = other if is_exposed else roller
    if len(hitter.home_points) <= 2 and (is_exposed or (is_tempted and decision.analysis.chances.win < 0.6)):
        words = (
            "A shot is worth only what the board behind it can hold. Against "
            f"{counted(len(hitter.home_points), 'home point')}, a hit checker enters with "
            f"{features.entering_rolls(hitter.own)} rolls in 36."
        )
        yield Maxim(
            0.065 if is_exposed else 0.045, not hitter.on_roll, (Theme.WEAK_BOARD, Theme.OPEN_POINTS), words
        )


def _boards(decision: Decision) -> Iterator[Maxim]:
    """Where hits may be exchanged."""
    roller = decision.roller
    if not roller.other.back or roller.other.anchors or roller.own[OFF] or roller.other.own[OFF]:
        return
    strong, weak = sorted((roller, roller.other), key=lambda view: -len(view.home_points))
    made, fewer = len(strong.home_points), len(weak.home_points)
    is_crashing = strong.is_hemmed_in and strong.other.prime and strong.spare_moves <= 2 * ROLL
    if made - fewer >= 2 and made < len(HOME) and not is_crashing:
        words = (
            f"The better board wins an exchange of hits: {weak.voice.pronoun} would enter with "
            f"{features.entering_rolls(strong.own)} rolls in 36, and {strong.voice.pronoun} with "
            f"{features.entering_rolls(weak.own)}."
        )
        words += f" So {strong.voice.pronoun} can hit loose with little to fear." * (
            strong.on_roll and any(BAR - point in HOME for point in weak.blots)
        )
        yield Maxim(0.02 * (made - fewer), strong.on_roll, (Theme.BETTER_BOARD, Theme.WEAK_BOARD), words)
    elif (
        decision.next_roll
        and decision.next_roll.played[Kind.ATTACK] >= DIRECT_SHOT
        and len(roller.other.home_points) >= 4
        and not features.has_crashed(roller.other.own)
        and len(roller.home_points) < len(HOME)
    ):
        words = (
            "Look at the defender's board too: with four points or more, any return hit may win, so every "
            "loose hit is a gamble."
        )
        yield Maxim(0.045, False, (Theme.WAITING_BOARD, Theme.STRONG_BOARD), words)


def _escaped(decision: Decision) -> Iterator[Maxim]:
    roller, other = decision.roller, decision.roller.other
    if not other.back or roller.own[OFF] or other.own[OFF]:
        return
    lead, roll = roller.race_lead, decision.next_roll
    if other.anchors:
        if not roller.back and roller.kind is PositionType.MIDDLEGAME and lead >= 2 * CLEAR_LEAD:
            words = (
                "Getting both back checkers out, with a big race lead, is often a double by itself. The "
                "other side has nothing to attack or prime, and must wait for a shot."
            )
            yield Maxim(0.045, True, (Theme.ESCAPED, Theme.RACE_LEAD), words)
        return
    if (
        other.back == 1
        and roller.live_zone >= FULL_ATTACK
        and len(other.home_points) <= 4
        and not roller.prime
        and roll
        and roll.played[Kind.ATTACK] >= DIRECT_SHOT
    ):
        words = (
            "A lone checker can never anchor, so it can be hit again and again. With ten or more in the "
            "zone, that is a real attack."
        )
        yield Maxim(0.042, True, (Theme.ZONE, Theme.ATTACK), words)
    is_free = BAR_POINT < rearmost(roller.own) <= MIDPOINT + 1 and len(other.home_points) <= 4
    if is_free and lead >= 2 * CLEAR_LEAD and features.builders(roller.own, BAR - rearmost(other.own)) >= 2:
        words = (
            "A race leader who has escaped can win by attacking or just by coming home. The other side needs "
            "a hit, since getting out only leaves it behind in the race."
        )
        yield Maxim(0.055, True, (Theme.ESCAPED, Theme.RACE_LEAD), words)
    elif not roller.back and len(other.home_points) >= 5 and lead >= CLEAR_LEAD and roller.blots:
        words = (
            "Against a board of five points or more, one hit usually loses the game. So however big the "
            "lead, count the blots and awkward points that are still to be brought home."
        )
        yield Maxim(0.04, False, (Theme.WAITING_BOARD,), words)
    elif other.back == 1 and lead < CLEAR_LEAD and not roller.prime and not features.has_crashed(other.own):
        words = (
            "Against a last checker, ask who wins the race if it gets out. Without a clear lead the attacker "
            "must contain it, so one good escape puts it right back in the game."
        )
        yield Maxim(0.04, False, (Theme.LONE_CHECKER, Theme.CLOSE_RACE, Theme.RACE_LEAD), words)


def _gammons(decision: Decision) -> Iterator[Maxim]:
    roller, other, gammons = decision.roller, decision.roller.other, decision.analysis.chances.win_gammon
    if (
        not decision.gammons_matter
        or gammons < 0.18
        or (gammons_cost(decision) < 0.05 and not decision.plays_on)
    ):
        return
    is_sheltered = any(BAR - anchor in HOME for anchor in other.anchors)
    if other.back >= 3 and is_sheltered and other.own[BAR] and len(roller.home_points) >= 3:
        words = (
            f"An anchor stops a close-out, but not the gammon. There are {spelt(other.back)} checkers to "
            "bring round, and none can move while one waits on the bar against "
            f"{counted(len(roller.home_points), 'point')}."
        )
        yield Maxim(0.06, True, (Theme.MANY_BACK, Theme.ON_THE_BAR), words)
    elif other.back >= 3 and other.anchors and not is_sheltered and len(roller.home_points) >= 4:
        words = (
            "The bar point is no refuge. A checker behind it can still be closed out, and meanwhile the "
            "two on it cannot move, so gammons are common."
        )
        yield Maxim(0.065, True, (Theme.MANY_BACK, Theme.ON_THE_BAR, Theme.BETTER_BOARD), words)
    elif other.back >= 3 and is_sheltered and not other.prime and len(other.anchors) == 1:
        words = (
            f"Even with an anchor, count the checkers back: {spelt(other.back)} here. Each one beyond the "
            "usual two has the whole board to cross, and adds to the gammons."
        )
        yield Maxim(min(gammons / 5, 0.06), True, (Theme.MANY_BACK,), words)
    elif other.back >= 2 and not other.anchors and len(roller.home_points) >= 4 and gammons >= 0.35:
        closed_out = {
            each.analysis.position.board.opponent[BAR]: each.analysis.chances.win_gammon
            for each in references()
            if each.series is Series.ON_THE_BAR
        }
        words = (
            "The gammon depends on how many are closed out. With all the others home, one loses it about "
            f"5% of the time, two {closed_out[2]:.0%}, and three far more often."
        )
        yield Maxim(0.08, True, (Theme.ON_THE_BAR, Theme.MANY_BACK), words)


def _stripped(decision: Decision) -> Iterator[Maxim]:
    roller, roll = decision.roller, decision.next_roll
    is_an_attack = (
        roller.zone >= 9 and roller.other.back and not roller.other.anchors and not roller.is_bearing_in
    )
    if (
        is_an_attack
        and not roller.own[OFF]
        and not roller.prime
        and features.buried(roller.own) <= 4
        and roller.live_zone >= 8
        and roller.is_stripped
        and len(roller.home_points) <= 4
        and roll
        and roll.builds_little
    ):
        words = (
            f"Count builders, not just the zone. {roller.voice.pronoun.capitalize()} have no spare in "
            "range, so a new home point would cost an old one."
        )
        yield Maxim(0.06, False, (Theme.STRIPPED,), words)
