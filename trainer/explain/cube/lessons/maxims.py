"""The principle that a board illustrates best. Those here rest on a count that the player can repeat."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.analysis import Action
from trainer.backgammon.features import BAR_POINT, DIRECT_SHOT, FULL_ATTACK, HOME, MIDPOINT, ROLL
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.backgammon.position_types import PositionType, attacks
from trainer.backgammon.race import Race
from trainer.backgammon.reference import Series, references
from trainer.explain.cube.board.assets import GAMMON_SOURCES
from trainer.explain.cube.board.next_roll import Kind
from trainer.explain.cube.board.race_standing import CLEAR_LEAD
from trainer.explain.cube.board.themes import Maxim, Theme
from trainer.explain.cube.board.timing import timing
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.lessons.anchor_maxims import anchor_maxims
from trainer.explain.cube.lessons.priced_maxims import priced_maxims
from trainer.explain.cube.taking import gammons_cost, points_to_the_reply
from trainer.explain.cube.wording import YOU, counted, spelt

_WORTH_TEACHING = 0.03
_WAIT_ON_THE_BAR = {4: 7, 5: 19}
"""In pips, by the home points."""


def maxim_for(decision: Decision) -> Maxim | None:
    """One that argues for the right action: for a double or a pass, or for waiting or a take."""
    action = decision.analysis.action
    is_for = action.passes or (decision.doubler.voice == YOU and action is not Action.NO_DOUBLE_TAKE)
    sources = (
        priced_maxims,
        anchor_maxims,
        _lead_as_a_burden,
        _on_the_bar,
        _prime,
        _prime_to_keep,
        _board_to_keep,
        _closing_out,
        _containing,
        _no_board_for_a_hit,
        _boards,
        _escaped,
        _gammons,
        _stripped,
    )
    found = [each for source in sources for each in source(decision) if each.weight >= _WORTH_TEACHING]
    if decision.plays_on:
        found = [each for each in found if set(each.themes) & set(GAMMON_SOURCES)]
    fitting = [each for each in found if each.for_the_doubler == is_for]
    # A double that is taken has two sides to it.
    if not fitting and action is Action.DOUBLE_TAKE and (is_for or decision.money.action.doubles):
        why = "Why it is still a take" if is_for else "Why it is a double"
        fitting = [
            each._replace(weight=each.weight / 2, words=f"{why}: {each.words[0].lower()}{each.words[1:]}")
            for each in found
        ]
    return max(fitting, key=lambda each: each.weight, default=None)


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


def _prime(decision: Decision) -> Iterator[Maxim]:
    wall, trapped = decision.roller.prime, decision.roller.other
    if (
        not wall
        or decision.roller.kind is PositionType.LOW_ANCHOR
        or trapped.back > wall.trapped
        or trapped.has_high_anchor
    ):
        return
    themes, length = (Theme.PRIME, Theme.HOME_PRIME), len(wall.points)
    if (
        not decision.roller.back
        and pips(trapped.own) > 1.2 * pips(decision.roller.own)
        and length < len(HOME)
    ):
        return
    if wall.is_broken:
        words = (
            "Five points out of six block almost as well as five in a row. The only ways out are through "
            "the gap, where a checker can be attacked, and then past the rest."
        )
        yield Maxim(0.035, True, themes, words)
        return
    if length == len(HOME):
        words = (
            "Nothing gets past a full prime. The checkers behind it need a shot as it is rolled home, and "
            "a board that has lasted"
        )
        is_held_up = decision.roller.is_hemmed_in and len(trapped.blocks) >= 3
        words += (
            ", or for its owner to be held up at the other end."
            if is_held_up
            else f": this one has {counted(trapped.spare_moves, 'pip')} to spare."
        )
        yield Maxim(0.06, True, themes, words)
        return
    words = "Five in a row can be jumped only from the edge, with a 6."
    if length == 4:
        words = (
            "Four in a row can be jumped only with a 5 or a 6 from the edge, or a 6 from one point further "
            "back."
        )
    whose = trapped.voice.possessive.capitalize()
    each = f", and {spelt(wall.trapped)} have to get out" * (wall.trapped > 1)
    if (
        length == 4
        and not trapped.is_at_the_edge
        and trapped.own[BAR - wall.points[0] + 2]
        and wall.points[0] > 2
    ):
        return
    if not trapped.is_at_the_edge:
        yield Maxim(
            0.01 * length + 0.01,
            True,
            themes,
            f"{words} {whose} {'last checker is not' if wall.trapped == 1 else 'checkers are not'} at the "
            f"edge yet{each}.",
        )
    elif wall.trapped > 1:
        yield Maxim(
            0.01 * length,
            True,
            themes,
            f"{words} {trapped.voice.pronoun.capitalize()} are at the edge, but {spelt(wall.trapped)} have "
            "to get out.",
        )
    else:
        yield Maxim(
            0.01 * length, False, (Theme.EDGE,), f"{words} One that is already there has real chances."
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
    lead, roll = pips(other.own) / pips(roller.own) - 1, decision.next_roll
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


def _prime_to_keep(decision: Decision) -> Iterator[Maxim]:
    roller = decision.roller
    is_stuck = roller.is_hemmed_in and not roller.has_high_anchor and not roller.own[BAR]
    if (
        roller.prime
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
