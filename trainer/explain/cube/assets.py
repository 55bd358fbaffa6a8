"""What one side has going for it on a board with contact."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from trainer.backgammon import features
from trainer.backgammon.features import BACK, BAR_POINT, FULL_ATTACK, HOME, MIDPOINT, ROLL, ZONE
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import AdjustedCount, crossovers
from trainer.english import listed
from trainer.explain.cube.arguments import POINT_NAMES, Argument, View
from trainer.explain.cube.coming_home import ENDINGS, easy_way_home
from trainer.explain.cube.counterplay import work_left
from trainer.explain.cube.themes import Theme
from trainer.explain.cube.timing import first_to_run, stuck, timing
from trainer.explain.cube.wording import counted, spelt

# How much a lead in the race matters in each kind of game. In the others it decides nothing.
_RACE_MATTERS = {
    PositionType.LATE_CONTACT: 3.0,
    PositionType.HOLDING: 2.0,
    PositionType.ONE_BACK: 1.2,
    PositionType.MIDDLEGAME: 1.0,
    PositionType.LOW_ANCHOR: 0.9,
    PositionType.CONTAINMENT: 0.8,
    PositionType.BLITZ: 0.7,
    PositionType.PRIME: 0.7,
}
OPEN_GAMES = (PositionType.MIDDLEGAME, PositionType.BLITZ, PositionType.PRIME, PositionType.ONE_BACK)
GAMMON_SOURCES = (
    Theme.LOOSE_BLOTS,
    Theme.ATTACK,
    Theme.ZONE,
    Theme.MANY_BACK,
    Theme.SHOTS,
    Theme.FAR_FROM_HOME,
)
MOSTLY_GAMMONS = 0.3
_CRASHED, _WASTED = 5, 4
_FAR = 6
"""In crossovers. One checker on the bar has four by itself."""
CLEAR_LEAD = 0.07
"""As a share of the leader's pips."""


def arguments_for(view: View, gammon_share: float = 0) -> Iterator[Argument]:
    """Where a large share of the wins are gammons, their sources move up."""
    sources = (
        *(_race, _on_the_bar, _board, _prime, _edge, _slots, _attack, _shots, _anchor, _escapes),
        *(
            _wasted_checkers,
            _weak_board,
            timing,
            first_to_run,
            stuck,
            _borne_off,
            easy_way_home,
            _development,
        ),
    )
    found = [each for source in sources for each in source(view)]
    gammonish = gammon_share >= MOSTLY_GAMMONS
    if not view.on_roll:
        found += work_left(view.other)
    elif gammonish or (gammon_share >= 0.05 and view.kind in ENDINGS):
        found += _far_from_home(view.other)
    if view.on_roll and gammon_share >= 0.1:
        found += _second_checker(view)
    for each in found:
        if gammonish and each.theme in GAMMON_SOURCES:
            yield replace(each, priority=each.priority + 1.5)
        elif gammonish and each.theme is Theme.RACE_LEAD:
            yield replace(each, priority=min(each.priority, 4.5))
        else:
            yield each


def _race(me: View) -> Iterator[Argument]:
    own, other = pips(me.own), pips(me.other.own)
    matters, share = _RACE_MATTERS.get(me.kind, 0), (other - own) / min(own, other)
    # Buried checkers waste so many pips that the count flatters their side.
    is_flattered = (
        share < 0.1 and features.buried(me.own) - features.buried(me.other.own) >= 3 and matters < 3
    ) or (me.own[OFF] and me.back)
    if features.has_crashed(me.own):
        is_flattered = is_flattered or AdjustedCount.of(me.own, me.other.own).total + ROLL > other
    is_too_early = abs(share) < 0.05 and me.back >= 2 and me.other.back >= 2
    if not matters or is_flattered or is_too_early or me.other.is_at_a_shot:
        return
    is_held = me.other.prime or (me.own[BAR] and len(me.other.home_points) >= 4)
    if not me.on_roll and (is_held or (me.back and features.has_crashed(me.own))):
        if AdjustedCount.of(me.own, me.other.own).total + ROLL <= other:
            yield me.says(
                Theme.LONE_CHECKER if me.back == 1 else Theme.RACE_LEAD,
                2.6 + 1.5 * (me.back == 1) if is_held else 5.5,
                "would be ahead in the race once free",
            )
        elif share >= -0.05 and me.back == 1:
            yield me.says(Theme.CLOSE_RACE, 3.5, "would still be in the race once free")
    elif (
        matters >= 2 and abs((lead := _lead_with_wastage(me)) - (other - own)) >= _WASTED and not me.own[BAR]
    ):
        if -ROLL / 2 <= lead <= 2 and not me.on_roll:
            yield me.says(Theme.CLOSE_RACE, 2.5 * matters, "are about level after wastage")
        elif lead > 2:
            yield me.says(
                Theme.RACE_LEAD,
                matters * min(1.5 + 20 * lead / own, 5),
                f"are {counted(lead, 'pip')} ahead after wastage",
            )
    elif (share >= 0.04 or (share > 0 and matters >= 2)) if me.on_roll else other - own >= ROLL:
        priority = matters * min(1.5 + 20 * share, 5) + (not me.on_roll)
        yield me.says(
            Theme.RACE_LEAD,
            priority,
            f"{'narrowly ' * (share < CLEAR_LEAD and me.on_roll)}lead the race {own} to {other}",
        )
    elif (not me.on_roll or (matters > 2 and not me.is_at_a_shot)) and share >= -0.08:
        behind = (
            f"trail by only {counted(own - other, 'pip')}" if own > other else "are about level in the race"
        )
        yield me.says(Theme.CLOSE_RACE, 2.5 * matters, behind)


def _lead_with_wastage(me: View) -> int:
    """While there are back checkers only stacks count, since the boards have still to take shape."""
    own, other = (AdjustedCount.of(view.own, view.other.own) for view in (me, me.other))
    if me.kind is PositionType.LATE_CONTACT:
        return other.total - own.total
    return other.pips + other.stacks - own.pips - own.stacks


def _on_the_bar(me: View) -> Iterator[Argument]:
    made, other = len(me.home_points), me.other
    on_bar, waiting = other.own[BAR], other.mark([BAR], "on the bar")
    if on_bar and made == len(HOME):
        closed_out = "are closed out" + f" with {spelt(on_bar)} on the bar" * (on_bar > 1)
        yield other.says(Theme.CLOSED_OUT, 12, closed_out, me.stretch(HOME, "closed"), waiting)
    elif on_bar and made + on_bar + me.on_roll >= 3:
        where = "are on the bar" if on_bar == 1 else f"have {spelt(on_bar)} on the bar"
        where += f" against {me.voice.possessive} {spelt(made)}-point board" if made > 2 else ""
        priority = 1.5 * made + 2.5 * min(on_bar - 1, 2) + 1 + me.on_roll
        if rearmost(me.own) in HOME:
            # In a bear-off, a checker on the bar is as much a danger as an asset.
            priority = 2.5
        elif me.on_roll and other.back >= 2 and not other.anchors:
            where, priority = f"{where} with no anchor", priority + 2
        yield other.says(Theme.ON_THE_BAR, priority, where, waiting, me.board_mark)


def _board(me: View) -> Iterator[Argument]:
    """A home board matters only if a checker may yet be hit."""
    made, other = len(me.home_points), me.other
    lead, nothing_to_hit = made - len(other.home_points), not me.back and other.anchors and not other.blots
    nothing_to_hit = nothing_to_hit or (me.kind is PositionType.LATE_CONTACT and not other.blots)
    if (
        nothing_to_hit
        or me.own[OFF]
        or features.has_crashed(me.own)
        or rearmost(me.own) in HOME
        or HOME[-1] not in me.home_points
    ):
        return
    is_feared = not me.on_roll and bool(other.blots or (me.back and not me.anchors))
    strong = "have a closed board" if made == len(HOME) else f"have a {spelt(made)}-point board"
    if me.back and not other.back and made >= 4 and features.buried(me.own) <= _CRASHED:
        if features.rolls_of_time(me.own) < 2 and me.anchors and not me.can_run and not me.is_at_a_shot:
            return
        yield me.says(
            Theme.WAITING_BOARD, 1.15 * made + is_feared, f"{strong} ready for a hit", me.board_mark
        )
    elif made >= 4 and lead >= 0 and features.buried(me.own) <= _CRASHED + 2 * (made > 4):
        yield me.says(
            Theme.BETTER_BOARD if lead else Theme.STRONG_BOARD,
            made - 0.5 + 0.5 * lead + is_feared,
            strong,
            me.board_mark,
        )
    elif (
        lead >= 1
        and not other.own[BAR]
        and me.good_points >= other.good_points
        and (lead > 1 or not {1, 2} & set(me.home_points))
    ):
        better = f"have {spelt(made)} home points to {other.voice.possessive} {spelt(made - lead)}"
        yield me.says(Theme.BETTER_BOARD, 1 + 1.2 * lead, better, me.board_mark)


def _development(me: View) -> Iterator[Argument]:
    """Early on, a good point or two against split checkers can be the whole difference."""
    other = me.other
    if me.kind not in OPEN_GAMES or not other.back or len(me.home_points) > 2 or me.prime:
        return
    own, others = ([point for point in (5, 4, BAR_POINT) if side[point] >= 2] for side in (me.own, other.own))
    if len(own) > len(others):
        held = listed(me.point(point).split(maxsplit=1)[1] for point in own)
        against = f" while {other.voice.possessive} board is undeveloped" * (
            len(other.home_points) == 1 and not others
        )
        made = f"have made {me.voice.possessive} {held}{against}"
        yield me.says(Theme.BETTER_BOARD, 1.7 + 0.6 * len(own), made, me.mark(own, "made"))
    if me.on_roll and other.back >= 2 and not other.anchors and not other.own[BAR] and me.zone in (8, 9):
        split = f"have {spelt(other.back)} split back checkers to be attacked"
        yield other.says(Theme.NO_ANCHOR, 2.4, split, other.mark(BACK, "no anchor"))


def _prime(me: View) -> Iterator[Argument]:
    if (prime := me.prime) is None:
        yield from _blockade(me) if me.on_roll else ()
        return
    other, length = me.other, len(prime.points)
    behind = range(BAR - prime.points[0] + 1, BAR + 1)
    name = "a full prime" if length == 6 else f"a {'broken ' * prime.is_broken}{spelt(length)}-point prime"
    priority = (6 if prime.is_broken else {4: 4.5, 5: 8, 6: 11}[length]) + 0.5 * min(prime.trapped - 1, 2)
    priority += 2 * (me.kind is PositionType.PRIME_AGAINST_PRIME)
    # With a checker already past it, or a high anchor, the fight is elsewhere.
    priority -= 3.5 * (other.back > prime.trapped or (length == 4 and other.has_high_anchor))
    is_board = prime.points[-1] in HOME
    on_bar = f", {spelt(other.own[BAR])} on the bar," * bool(is_board and other.own[BAR])
    yield me.says(
        Theme.HOME_PRIME if is_board else Theme.PRIME,
        max(priority, 9 * bool(on_bar)),
        f"hold {spelt(prime.trapped)} of {other.voice.possessive} checkers{on_bar} behind {name}",
        me.stretch(prime.points, "prime"),
        other.mark(behind, "trapped"),
    )


def _blockade(me: View) -> Iterator[Argument]:
    """Four points among the six in front of the other side's last checker."""
    other, first = me.other, max(features.in_contact(me.own, me.other.own).start, 3)
    made = features.points_made(me.own, range(first, min(first + 6, MIDPOINT)))
    trapped = "last checker" if other.back == 1 else "back checkers"
    can_grow = features.checkers_on(me.own, range(first, BACK.start)) >= 11
    if len(made) >= 4 and can_grow and made[-1] not in HOME and not other.has_high_anchor:
        yield me.says(
            Theme.BLOCKADE,
            3.6,
            f"have four blocking points against {other.voice.possessive} {trapped}",
            me.mark(made, "blocking"),
        )


def _edge(me: View) -> Iterator[Argument]:
    wall = me.other.prime
    if (
        wall
        and me.is_at_the_edge
        and not me.own[BAR]
        and not me.other.is_at_the_edge
        and not (me.prime and me.prime.is_broken)
    ):
        edge = me.mark([BAR - wall.points[0] + 1], "at the edge")
        is_decisive = me.prime and len(wall.points) == 5
        # An anchor at the edge is argued as an anchor.
        if is_decisive or (not me.on_roll and me.own[edge.points[0]] == 1):
            who = "are" if me.back <= 2 else "have a checker"
            where = f"{who} at the edge of {me.voice.other.possessive} prime"
            yield me.says(Theme.EDGE, 8 if is_decisive else 6.5, where, edge)


def _slots(me: View) -> Iterator[Argument]:
    """A blot that, once covered, makes a long prime or a strong board."""
    if not me.on_roll or not me.other.back or me.kind is PositionType.CLOSEOUT:
        return
    for slot in (point for point in me.blots if 2 <= point <= BAR_POINT + 2):
        covered = tuple(count + (point == slot) for point, count in enumerate(me.own))
        wall, made = features.prime(covered, me.other.own), len(features.points_made(covered))
        # A cover from beyond the 8-point might come from the prime itself.
        is_prime = wall and not wall.is_broken and slot in wall.points and wall.points[-1] <= BAR_POINT + 1
        if wall and is_prime and len(wall.points) >= 5:
            prize, priority = "a full prime" if len(wall.points) == 6 else "a five-point prime", 6.5
        elif slot in HOME and made >= (4 if slot > 2 else 5):
            prize, priority = "a closed board" if made == 6 else f"a {spelt(made)}-point board", made
        else:
            continue
        if (rolls := features.covering_rolls(me.own, me.other.own, slot)) >= 15:
            cover = f"have {rolls} rolls to cover {me.point(slot)} for {prize}"
            yield me.says(Theme.SLOT, priority, cover, me.mark([slot], f"{rolls} covers"))


def _attack(me: View) -> Iterator[Argument]:
    other, made = me.other, len(me.home_points)
    # A player on the bar has only half a roll to attack with.
    if not me.on_roll or (me.own[BAR] and not other.own[BAR]):
        return
    targets = [point for point in other.blots if BAR - point in HOME and me.shots([point])]
    # A lone blot on the ace point is primed rather than attacked, and nobody hits loose while bearing off.
    if (targets == [BAR - 1] and made < 4 and not other.own[BAR]) or (me.own[OFF] and len(targets) < 2):
        targets = []
    blots = "a blot" if len(targets) == 1 else counted(len(targets), "blot")
    under_attack, blitzing = other.mark(targets, "under attack"), 2 * (me.kind is PositionType.BLITZ)
    # With nearly everything home, the zone counts checkers that have nothing left to do.
    is_spent = (
        me.own[OFF]
        or (me.prime and len(me.prime.points) == len(HOME))
        or me.is_stripped
        or features.buried(me.own) > 4
        or features.checkers_on(me.own, HOME) >= 12
    )
    has_builders = me.zone >= 9 and made <= 4 and not is_spent
    if has_builders and not other.anchors and (targets or (other.own[BAR] and me.zone >= 10)):
        dead = f" ({spelt(me.own[1])} dead on the ace point)" * (me.own[1] > 1)
        ready = f"{me.zone} checkers in the zone{dead}"
        attack = f"are attacking {blots} with {ready}" if targets else f"have {ready}"
        priority = min(me.zone - 6.5, 4.5) + blitzing - 2 * bool(me.prime and not blitzing)
        yield me.says(
            Theme.ZONE if me.zone >= 10 else Theme.ATTACK,
            priority,
            attack,
            me.stretch(ZONE, f"{me.zone} in the zone"),
            under_attack,
        )
    elif targets and not me.is_stripped and all(map(features.is_advanced, other.anchors)):
        where = f"the blot on {other.point(targets[0])}" if len(targets) == 1 else blots
        if made >= 3 or me.kind in ENDINGS:
            priority = max(made, 3) + 1.5 * len(targets) - 1
            yield me.says(Theme.ATTACK, priority, f"are attacking {where}", under_attack)
        else:
            yield me.says(Theme.ATTACK, 1.8 + 0.4 * len(targets), f"can attack {where}", under_attack)
    can_attack = (made >= 3 or me.zone >= FULL_ATTACK) and me.kind not in (
        *ENDINGS,
        PositionType.LATE_CONTACT,
    )
    if other.back == 1 and not other.own[BAR] and not me.prime and can_attack:
        lone = f"have a lone checker on {other.point(rearmost(other.own))}"
        yield other.says(Theme.LONE_TARGET, 0.8 * made + 0.7, lone, other.mark(BACK, "lone checker"))
    if other.back >= 2 and not other.anchors and not other.own[BAR] and can_attack:
        yield other.says(Theme.NO_ANCHOR, 3 + blitzing, "have no anchor", other.mark(BACK, "no anchor"))


def _shots(me: View) -> Iterator[Argument]:
    other, made = me.other, len(me.home_points)
    if not me.on_roll:
        return
    blots = [point for point in other.outside_blots if me.shots([point])]
    has_one_already = other.back and (other.own[BAR] or me.prime) and made >= 3
    if (shots := me.shots(blots)) >= 6:
        which = (
            f"the blot on {other.point(blots[0])}" if len(blots) == 1 else f"{spelt(len(blots))} loose blots"
        )
        theme = Theme.LAST_SHOT if me.is_at_a_shot else Theme.LOOSE_BLOTS if has_one_already else Theme.SHOTS
        priority = shots / 36 * (4 + 1.6 * made) + 6 * me.is_at_a_shot + 2.5 * bool(has_one_already)
        yield me.says(theme, priority, f"have {shots} shots at {which}", other.mark(blots, f"{shots} shots"))
    elif (loose := other.outside_blots) and has_one_already:
        lying = f"have {counted(len(loose), 'loose blot')} that could be picked up"
        yield other.says(
            Theme.LOOSE_BLOTS, 1.2 * min(len(loose), 3) + made - 2, lying, other.mark(loose, "loose")
        )


def _anchor(me: View) -> Iterator[Argument]:
    if not (anchors := me.anchors) or (
        me.on_roll and (me.other.own[OFF] or features.has_crashed(me.other.own))
    ):
        return
    inside = [anchor for anchor in anchors if BAR - anchor in HOME]
    if len(inside) >= 2:
        names = listed(me.point(anchor).split(maxsplit=1)[1] for anchor in reversed(inside))
        held = f"have anchors on {me.voice.other.possessive} {names}"
        yield me.says(Theme.TWO_ANCHORS, 3 if me.on_roll else 8, held, me.mark(inside, "anchors"))
        return
    depth = BAR - anchors[0]
    held, other = f"have an anchor on {me.point(anchors[0])}", me.other
    if features.is_advanced(anchors[0]):
        # A leader's anchor is no asset where it must be left first.
        priority = (
            7.0 - 2.2 * (depth == BAR_POINT and me.own[BAR] > 0)
            if not me.on_roll
            else 1.0
            if me.kind is PositionType.HOLDING
            else 2.9
        )
    elif me.on_roll or (depth == 1 and other.back and len(other.home_points) <= 2 and me.back == 2):
        # Everybody starts on the ace point, and nobody doubles for a low anchor.
        return
    elif me.kind is PositionType.LOW_ANCHOR:
        priority = 5.5
        if features.rolls_of_time(me.own) >= me.rolls_to_wait:
            held = f"can wait on {me.point(anchors[0])} for a late shot"
    else:
        is_attacked = me.own[BAR] or me.back >= 3 or len(other.home_points) >= 3
        priority = 5.5 if depth == 3 else 3.4 + 0.6 * depth if is_attacked else 1.5 * depth
    yield me.says(Theme.ANCHOR, priority, held, me.mark(anchors[:1], "anchor"))


def _escapes(me: View) -> Iterator[Argument]:
    other, last = me.other, rearmost(me.own)
    is_open = me.kind in OPEN_GAMES or (me.kind is PositionType.LOW_ANCHOR and last >= MIDPOINT)
    is_safe = me.on_roll or other.shots(me.outside_blots) < features.DIRECT_SHOT
    if (
        not me.back
        and other.back
        and is_open
        and not features.has_crashed(me.own)
        and is_safe
        and BAR_POINT + 2 < last <= MIDPOINT + 2
    ):
        priority = 5.5 if me.kind is PositionType.ONE_BACK else 4
        yield me.says(Theme.ESCAPED, priority, "have no back checkers left to free")
    if me.on_roll and other.back >= max(3, other.own[BAR] + 2) and not (me.prime and me.prime.trapped >= 3):
        many = f"have {spelt(other.back)} checkers back"
        yield other.says(Theme.MANY_BACK, other.back - 0.5, many, other.mark(BACK, f"{other.back} back"))
    if (
        not me.on_roll
        and me.back == 1
        and not me.own[BAR]
        and not other.prime
        and me.kind is PositionType.ONE_BACK
    ):
        yield me.says(Theme.LONE_CHECKER, 3.5, "have only one checker to free", me.mark(BACK, "last checker"))


def _wasted_checkers(me: View) -> Iterator[Argument]:
    """Checkers that the other side has buried or stacked can neither attack nor contain."""
    other, deep = me.other, features.buried(me.other.own)
    if other.own[OFF] or rearmost(other.own) in HOME:
        return
    tallest = max(range(HOME[-1], MIDPOINT + 1), key=other.own.__getitem__)
    if other.own[3] >= 5:
        tallest = 3
    if tallest == 3 or other.own[tallest] >= 7 - (tallest == MIDPOINT):
        stacked = f"have {spelt(other.own[tallest])} checkers stacked on {other.point(tallest)}"
        yield other.says(Theme.STACKED, 3.5, stacked, other.mark([tallest], "stacked"))
    if me.on_roll and features.has_crashed(other.own):
        gaps = features.open_high_points(other.own)
        crashed = f"have a crashed board ({spelt(deep)} checkers buried, with {other.points(gaps)} open)"
        yield other.says(Theme.BURIED, 7, crashed, other.stretch(gaps, "open"), other.mark((1, 2), "buried"))
    elif deep >= max(len(other.home_points) + 1, 4) and len(other.home_points) <= 4:
        where = "ace and deuce points" if all(other.own[1:3]) else POINT_NAMES[1 if other.own[1] else 2]
        buried = f"have {spelt(deep)} checkers buried on the {where}"
        priority = min(0.9 * deep, 7) if me.on_roll else 3.8
        yield other.says(Theme.BURIED, priority, buried, other.mark((1, 2), "buried"))
    elif (
        deep >= 2
        and len(features.open_high_points(other.own)) >= 2 - (other.own[1] >= 2)
        and len(other.home_points) <= 3 + (other.own[1] >= 3)
    ):
        point = 1 if other.own[1] >= other.own[2] else 2
        if other.own[point] >= 2 and not me.own[BAR] and (me.on_roll or point == 1):
            wasted = f"have {spelt(other.own[point])} checkers out of play on the {POINT_NAMES[point]}"
            priority = 4.2 - point + (deep >= 3 and me.on_roll) * len(features.open_high_points(other.own))
            yield other.says(Theme.BURIED, priority, wasted, other.mark([point], "out of play"))


def _weak_board(me: View) -> Iterator[Argument]:
    other, made = me.other, len(me.other.home_points)
    if not me.on_roll or made > 3 or other.own[OFF] or me.own[BAR] or me.kind in ENDINGS:
        return
    few = f"have {'only ' * bool(made)}{counted(made, 'home point')}"
    if me.kind is PositionType.LATE_CONTACT and len(me.outside_blots) >= 2 and made <= 2:
        yield other.says(Theme.WEAK_BOARD, 6, f"{few} to hold a hit checker", other.board_mark)
    elif not me.back and other.anchors and pips(me.own) < pips(other.own):
        # A board is judged as it will be when the shot comes.
        slots = sum(other.own[point] == 1 for point in HOME)
        can_build = features.spare_pips(other.own) >= 2 * ROLL and (
            features.buried(other.own) < 2 or slots >= 2
        )
        if can_build or other.good_points >= 4 or (made == 3 and not {1, 2} & set(other.home_points)):
            return
        few = (
            f"have only {counted(made - len({1, 2} & set(other.home_points)), 'good home point')}"
            if made == 3
            else few
        )
        yield other.says(Theme.WEAK_BOARD, 3 + 0.4 * slots, f"{few} to hold a hit checker", other.board_mark)
    elif len(me.home_points) - made >= 2 and (
        other.own[BAR] or me.shots(other.outside_blots) >= features.DIRECT_SHOT
    ):
        yield other.says(Theme.WEAK_BOARD, 5.5 - 0.6 * made, few, other.board_mark)


def _far_from_home(loser: View) -> Iterator[Argument]:
    is_ending, count = loser.kind in ENDINGS, crossovers(loser.own)
    is_shut_in = loser.own[BAR] and len(loser.other.home_points) >= 5 and not loser.anchors
    is_left_behind = not loser.other.back and features.spare_pips(loser.other.own) <= 3 * ROLL
    is_left_behind = is_left_behind and loser.kind is not PositionType.BACKGAME
    if not loser.own[OFF] and count >= _FAR and (is_ending or is_shut_in or is_left_behind):
        far = f"are {counted(count, 'crossover')} from getting home"
        yield loser.says(
            Theme.FAR_FROM_HOME,
            5.5 if is_ending else 3.2,
            far,
            loser.mark(range(HOME.stop, BAR), "not yet home"),
        )


def _second_checker(me: View) -> Iterator[Argument]:
    """Behind a full prime a hit costs nothing, and sends a checker round to pick up another."""
    other = me.other
    loose = [point for point in HOME if other.own[point] == 1]
    if me.prime and len(me.prime.points) == len(HOME) and other.back == 1 and loose:
        blot = f"have a blot on {other.point(loose[0])} that a recirculated checker can pick up"
        yield other.says(Theme.LOOSE_BLOTS, 8, blot, other.mark(loose[:1], "loose"))


def _borne_off(me: View) -> Iterator[Argument]:
    if off := me.own[OFF]:
        # Five off is where a close-out stops being a pass. Unless hit, a few off decide nothing.
        priority = (
            9
            if off >= 5
            else 5.5
            if off >= 3 and (me.back or me.other.own[OFF])
            else 1.9 + 1.7 * bool(me.back)
        )
        yield me.says(
            Theme.OFF, priority, f"have {counted(off, 'checker')} off", me.mark([OFF], f"{off} off")
        )
